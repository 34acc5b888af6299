"""Screenshots, and what is drawn on them or compared with them."""
