"""Selectors, elements, and the text that describes them."""
