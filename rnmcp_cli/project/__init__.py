"""The user's project: finding it, setting it up, checking it."""
