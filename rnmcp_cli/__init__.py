"""Eyes and hands inside a running React Native app."""

__version__ = "0.1.0"
