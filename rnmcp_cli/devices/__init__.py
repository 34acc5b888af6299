"""What an app runs on."""
