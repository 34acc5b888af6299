"""Commands for the app's state, logs and JavaScript."""
