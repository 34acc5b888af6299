"""Native crashes, from logcat's crash buffer. It holds those of every app since the device started."""

import re
import time
from collections.abc import Container

from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.device import Crash

_LINE = re.compile(r"^ *(\d+\.\d+) +(\d+) +\d+ [A-Z] [^:\n]*: ?(.*)$", re.MULTILINE)
_STARTS = ("FATAL EXCEPTION", "*** *** ***")
_PROCESS = re.compile(r"^Process: ([\w.]+)|>>> ([\w.]+)\S* <<<", re.MULTILINE)


async def read_crashes(adb: Adb, app_ids: Container[str], seconds: float) -> list[Crash]:
    # Through the shell: `adb logcat` waits for ever for a device that has gone.
    output = await adb.shell_each(
        ["date", "+%s"], ["logcat", "-b", "crash", "-d", "-v", "epoch", "-t", "4000"]
    )
    clock, _, log = output.text.partition("\n")
    if not clock.strip().isdecimal():
        raise adb.failure("date", output)
    # An emulator's clock falls behind while the computer sleeps.
    behind = time.time() - int(clock)
    crashes = [
        _crash(at + behind, lines)
        for at, lines in _reports(log)
        if (named := _PROCESS.search("\n".join(lines))) and (named[1] or named[2]) in app_ids
    ]
    return [crash for crash in crashes if crash.time >= time.time() - seconds]


def _reports(log: str) -> list[tuple[float, list[str]]]:
    reports: list[tuple[float, list[str]]] = []
    open_by_process: dict[str, list[str]] = {}
    for at, process, message in _LINE.findall(log):
        if message.startswith(_STARTS):
            open_by_process[process] = []
            reports.append((float(at), open_by_process[process]))
        elif process in open_by_process:
            open_by_process[process].append(message.strip())
    return reports


def _crash(at: float, lines: list[str]) -> Crash:
    if lines[0].startswith("Process: "):
        summary, *stack = lines[1:] or lines
        # The root cause comes last, after frames that say little.
        causes = [line for line in stack if line.startswith("Caused by: ")]
        return Crash(at, " ".join([summary, *causes[-1:]]), stack)
    reasons = [line for line in lines if line.startswith(("signal ", "Abort message", "Cause: "))]
    return Crash(
        at, "; ".join(reasons) or "native crash", [line for line in lines if re.match(r"#\d+ pc ", line)]
    )
