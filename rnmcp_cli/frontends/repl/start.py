"""`rnmcp repl` and `rnmcp demo`: a session, and a terminal or piped lines to drive it."""

import asyncio
import sys
from pathlib import Path

from rnmcp_cli.commands.session import Session
from rnmcp_cli.frontends.presence import refresh_runtime


def run_repl() -> int:
    return asyncio.run(_repl())


def run_demo(platform: str) -> int:
    return asyncio.run(_demo(platform))


async def _repl() -> int:
    async with Session.started_in(Path.cwd()) as session:
        refresh_runtime(session)
        return await _drive(session, ())


async def _demo(platform: str) -> int:
    raise NotImplementedError


async def _drive(session: Session, suggestions: tuple[str, ...]) -> int:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from rnmcp_cli.frontends.repl.terminal import Terminal

        await Terminal(session).run(suggestions)
        return 0
    from rnmcp_cli.frontends.repl.piped import run_piped

    return await run_piped(session)
