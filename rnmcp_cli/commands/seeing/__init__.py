"""Commands that read the screen."""
