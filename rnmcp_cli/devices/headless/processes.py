"""Node processes that never outlive the one that started them."""

import asyncio
import subprocess
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.devices.programs import environment_for, require_program

_REAPER = Path(__file__).with_name("reaper.py")
_KEPT_LINES = 20
# A console line of the app is one line of output, however long.
_MAX_LINE_BYTES = 1 << 30
# Out of reach of the terminal's Ctrl-C, so that the parent decides what stops.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


@dataclass(frozen=True)
class NodeProcess:
    pid: int
    exit_code: asyncio.Task[int]
    last_lines: deque[str]

    def last_words(self) -> str:
        return "\n".join(self.last_lines).strip() or "It printed nothing."


@asynccontextmanager
async def run_node(
    arguments: Sequence[str | Path], cwd: Path, takes_line: Callable[[str], bool] = lambda line: False
) -> AsyncIterator[NodeProcess]:
    """Runs Node for the length of the block. Output that `takes_line` declines is kept for error messages."""
    node = require_program("node")
    last_lines = deque[str](maxlen=_KEPT_LINES)
    with subprocess.Popen(
        [sys.executable, "-I", "-S", _REAPER],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
        creationflags=_OWN_GROUP,
    ) as reaper:
        lifeline = reaper.stdin
        assert lifeline is not None
        process = await asyncio.create_subprocess_exec(
            node,
            *arguments,
            cwd=cwd,
            env=environment_for(node),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            limit=_MAX_LINE_BYTES,
            start_new_session=True,
            creationflags=_OWN_GROUP,
        )
        lifeline.write(str(process.pid).encode())

        async def follow() -> int:
            assert process.stdout is not None
            try:
                async for raw in process.stdout:
                    line = raw.decode(errors="replace").rstrip()
                    if not takes_line(line):
                        last_lines.append(line)
                return await process.wait()
            finally:
                # Its children go with it, and at once: later its id could belong to another process.
                lifeline.close()

        following = asyncio.create_task(follow())
        try:
            yield NodeProcess(process.pid, following, last_lines)
        finally:
            lifeline.close()
            await asyncio.wait([following])
