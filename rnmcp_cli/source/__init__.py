"""The app's source code, and Metro's view of it."""
