"""The ways in: MCP, the REPL and the shell."""
