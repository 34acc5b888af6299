"""Flows: reading, running, saving and reporting them."""
