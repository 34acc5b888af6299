"""`python -m rnmcp_cli`, for where the `rnmcp` script is not on the PATH."""

from rnmcp_cli.main import run

run()
