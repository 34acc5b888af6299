"""Commands that act on the app, and what they wait for and report."""
