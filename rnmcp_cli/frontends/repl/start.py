"""`rnmcp repl` and `rnmcp demo`: a session, and a terminal or piped lines to drive it."""

import asyncio
import signal
import sys
from pathlib import Path

from rnmcp_cli.commands.dispatch import run_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.presence import refresh_runtime

_DEMO_SUGGESTIONS = (
    "describe_ui",
    "type_text #email demo@example.com",
    "type_text #password password123",
    "tap #login",
    "state FeedScreen",
)


def run_repl() -> int:
    return asyncio.run(_repl())


def run_demo(platform: str) -> int:
    # Closing the terminal ends the demo as Ctrl-C does, so that its copy of the app is removed.
    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    return asyncio.run(_demo(platform))


async def _repl() -> int:
    async with Session.started_in(Path.cwd()) as session:
        refresh_runtime(session)
        return await _drive(session, ())


async def _demo(platform: str) -> int:
    from rnmcp_cli.frontends.headless import demo_app
    from rnmcp_cli.project.settings import load_settings

    async with Session(None, load_settings(None)) as early:
        # A port that is taken is better heard of before Metro's first build than after it.
        await early.hub.connect()
        async with demo_app(platform) as demo, Session.started_in(demo.app_dir) as session:
            await session.choose_host(demo.host_id)
            # The first commit holds only the navigator, which has yet to read the opening link.
            drawn = await run_command(session, "expect", {"target": "#email", "timeout_ms": 30_000})
            if drawn.has_failed():
                raise RnmcpError(f"The example app did not draw its first screen.\n{drawn.text()}")
            return await _drive(session, _DEMO_SUGGESTIONS)


async def _drive(session: Session, suggestions: tuple[str, ...]) -> int:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from rnmcp_cli.frontends.repl.terminal import Terminal

        await Terminal(session).run(suggestions)
        return 0
    from rnmcp_cli.frontends.repl.piped import run_piped

    return await run_piped(session)
