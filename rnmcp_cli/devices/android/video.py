"""screenrecord, left running on the device between two commands."""

import contextlib
from pathlib import Path

from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.process import LONG_SECONDS
from rnmcp_cli.errors import RnmcpError

_STEM = "/data/local/tmp/rnmcp-video"
_FILE, _PID, _LOG = f"{_STEM}.mp4", f"{_STEM}.pid", f"{_STEM}.log"
# The first is the most that Android 13 and older allow.
_SHORT_LIMIT, _LONG_LIMIT = 180, 1800
# The number may have gone to another process since the recording ended.
_IS_RECORDING = f'grep -qs {_FILE} "/proc/$(cat {_PID} 2>/dev/null)/cmdline"'


async def start(adb: Adb) -> int:
    if (await adb.attempt("shell", _IS_RECORDING)).code == 0:
        raise RnmcpError(f"{adb.serial} is already recording. `device stop_video` saves that video.")
    usage = (await adb.attempt("shell", "screenrecord --help")).both
    seconds = _LONG_LIMIT if "remove the time limit" in " ".join(usage.split()) else _SHORT_LIMIT
    script = (
        f"rm -f {_FILE}; nohup screenrecord --time-limit {seconds} {_FILE} </dev/null >{_LOG} 2>&1 & "
        f"echo $! >{_PID}; while [ ! -e {_FILE} ] && kill -0 $! 2>/dev/null; do sleep 0.1; done; "
        f"{_IS_RECORDING} || {{ cat {_LOG} >&2; rm -f {_STEM}.*; false; }}"
    )
    adb.checked("screenrecord", await adb.attempt("shell", script))
    return seconds


async def stop(adb: Adb, file: Path) -> None:
    # Any other signal, or a copy made before it has ended, leaves a file that cannot be played.
    script = (
        f"if {_IS_RECORDING}; then kill -INT $(cat {_PID}); fi; "
        f"while {_IS_RECORDING}; do sleep 0.1; done; [ -e {_FILE} ]"
    )
    if (await adb.attempt("shell", script)).code:
        raise RnmcpError(f"{adb.serial} is not recording. `device start_video` starts that.")
    await adb.run("pull", _FILE, str(file), seconds=LONG_SECONDS)
    with contextlib.suppress(RnmcpError):
        await adb.shell("rm", "-f", _FILE, _PID, _LOG)
