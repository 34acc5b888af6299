"""The hub, and how apps and controllers talk through it."""
