"""`rnmcp serve`: the server on stdin and stdout."""

import asyncio
import signal
from pathlib import Path

from mcp.server.stdio import stdio_server

from rnmcp_cli.frontends.mcp.server import build_server


def run_serve(project: Path | None) -> None:
    # The SDK reads stdin in a thread, which would outlast a KeyboardInterrupt until the next line.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(_serve(project))


async def _serve(project: Path | None) -> None:
    server = build_server(project)
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())
