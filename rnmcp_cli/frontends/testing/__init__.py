"""`rnmcp test`."""
