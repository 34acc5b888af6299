"""The shell with no terminal: it runs each line as it arrives, and goes on after one that fails."""

import asyncio
import contextlib
import re
import sys
import threading
from collections.abc import AsyncIterator
from functools import partial

from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import UsageError
from rnmcp_cli.frontends.presence import in_background, stay_connected
from rnmcp_cli.frontends.repl.lines import Leave, run_line
from rnmcp_cli.frontends.replies import print_reply

# What a byte that is not UTF-8 is read as, and the zero bytes of UTF-16.
_NOT_TEXT = re.compile("[\udc80-\udcff\x00]")


async def run_piped(session: Session) -> int:
    """Returns the exit code of the first line that failed."""
    exit_code = number = 0
    async with in_background(stay_connected(session)):
        async for line in _input_lines():
            number += 1
            if _NOT_TEXT.search(line):
                raise UsageError(f"line {number}: This is not UTF-8 text. Save the input as UTF-8.")
            try:
                outcome = await run_line(session, line, partial(print_reply, error_prefix=f"line {number}: "))
            except Leave:
                break
            exit_code = exit_code or outcome
    return exit_code


async def _input_lines() -> AsyncIterator[str]:
    """Reads in a daemon thread: the hub is attended to meanwhile, and an open pipe delays no exit."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        with (
            # The shell may have ended, and its loop with it.
            contextlib.suppress(RuntimeError),
            open(sys.stdin.fileno(), encoding="utf-8-sig", errors="surrogateescape", closefd=False) as file,
        ):
            try:
                for line in file:
                    loop.call_soon_threadsafe(lines.put_nowait, line.removesuffix("\n"))
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
