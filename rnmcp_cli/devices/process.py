"""Running a device program: an argument list, closed stdin, a time limit, and an end on cancel."""

import asyncio
import contextlib
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.devices.programs import find_program, require_program
from rnmcp_cli.errors import RnmcpError

SECONDS = 20.0
# For what moves a file or waits for an app.
LONG_SECONDS = 120.0
SWITCH = "RNMCP_DEVICES"

_COMPLAINT_CHARS = 400
_IF_HUNG = {
    "adb": "Unlock or replug the device, or run `adb kill-server`.",
    "idb": "Run `idb kill`, and try again.",
    "xcrun": "Restart the simulator.",
}


@dataclass(frozen=True)
class Output:
    code: int
    data: bytes
    stderr: str

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace").replace("\r\n", "\n")

    @property
    def both(self) -> str:
        return f"{self.text}\n{self.stderr}"

    @property
    def complaint(self) -> str:
        """What the program said, on one line, without the frames of a Java or Python stack."""
        said = self.stderr.strip() or self.text[: 20 * _COMPLAINT_CHARS]
        lines = [line for line in said.splitlines() if line and not line.startswith(("\t", "  ", "* daemon"))]
        return (
            " ".join(" ".join(lines).split())[:_COMPLAINT_CHARS] or f"exit code {self.code}, and no message"
        )


def are_devices_on() -> bool:
    return os.environ.get(SWITCH, "").strip().lower() not in ("off", "0", "false", "no")


def is_available(program: str) -> bool:
    return are_devices_on() and find_program(program) is not None


def locate(program: str) -> Path:
    if not are_devices_on():
        raise RnmcpError(f"This needs {program}, but {SWITCH} is off. Unset it.")
    return require_program(program)


async def run(program: str, *arguments: str, seconds: float = SECONDS) -> Output:
    """A failing exit code is the caller's to judge: these programs also fail with 0."""
    try:
        process = await asyncio.create_subprocess_exec(
            locate(program), *arguments, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise RnmcpError(f"Cannot run {program}: {error}.") from error
    try:
        async with asyncio.timeout(seconds):
            data, stderr = await process.communicate()
    except BaseException as error:
        await _end(process)
        if isinstance(error, TimeoutError):
            raise RnmcpError(
                f"{program} did not finish within {seconds:g} s and was ended; outcome unknown. "
                + _IF_HUNG[program]
            ) from error
        raise
    return Output(await process.wait(), data, stderr.decode(errors="replace"))


async def _end(process: Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            # The whole group: xcrun and Homebrew's idb only start the program that does the work.
            os.killpg(process.pid, signal.SIGKILL)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(process.wait(), 1)
