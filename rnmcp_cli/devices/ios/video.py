"""`simctl io recordVideo`, which runs on this computer and so needs a process that outlives the command.

The two sides speak through files in one folder, so that no stale process number is ever signalled.
"""

import asyncio
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from rnmcp_cli.devices.process import SECONDS, locate
from rnmcp_cli.errors import RnmcpError

LIMIT_SECONDS = 1800
_POLL_SECONDS = 0.05
# The recorder touches its file at each poll, so one that is older was left by a recorder that was killed.
_STALE_SECONDS = 5.0
_VIDEO, _LOG, _ALIVE, _STOP = "video.mp4", "video.log", "video.alive", "video.stop"


async def start(udid: str, folder: Path) -> int:
    if _is_recording(folder):
        raise RnmcpError(f"{udid} is already recording. `device stop_video` saves that video.")
    xcrun = locate("xcrun")
    for name in (_VIDEO, _STOP):
        (folder / name).unlink(missing_ok=True)
    (folder / _ALIVE).touch()
    with (folder / _LOG).open("w") as log:
        recorder = [sys.executable, "-P", "-m", __name__, str(xcrun), udid, str(folder)]
        subprocess.Popen(recorder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)

    def has_started() -> bool:
        return "Recording started" in _said(folder)

    await _until(lambda: has_started() or not _is_recording(folder))
    if not has_started():
        (folder / _STOP).touch()
        raise RnmcpError(f"simctl did not start recording on {udid}: {_said(folder) or 'it said nothing'}")
    return LIMIT_SECONDS


async def stop(udid: str, folder: Path, file: Path) -> None:
    if not _is_recording(folder) and not (folder / _VIDEO).exists():
        raise RnmcpError(f"{udid} is not recording. `device start_video` starts that.")
    (folder / _STOP).touch()
    await _until(lambda: not _is_recording(folder))
    # An empty file is of a simctl that was cut off.
    if _is_recording(folder) or not (folder / _VIDEO).exists() or not (folder / _VIDEO).stat().st_size:
        raise RnmcpError(f"simctl has not finished the video: {_said(folder)}")
    try:
        shutil.move(folder / _VIDEO, file)
    except OSError as error:
        raise RnmcpError(f"Cannot write {file}: {error.strerror}. The recording is kept.") from error


def _said(folder: Path) -> str:
    return " ".join((folder / _LOG).read_text(errors="replace").split())[-400:]


def _is_recording(folder: Path) -> bool:
    try:
        return time.time() - (folder / _ALIVE).stat().st_mtime < _STALE_SECONDS
    except FileNotFoundError:
        return False


async def _until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SECONDS
    while not holds() and time.monotonic() < deadline:
        await asyncio.sleep(_POLL_SECONDS)


def _record(xcrun: str, udid: str, folder: Path) -> None:
    # A process started in the background inherits an ignored SIGINT, and would pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # H.264, because browsers do not play the default, HEVC.
    simctl = subprocess.Popen(
        [xcrun, "simctl", "io", udid, "recordVideo", "--codec=h264", "--force", folder / _VIDEO]
    )

    def run_until(is_due: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while simctl.poll() is None and not is_due() and time.monotonic() < deadline:
            (folder / _ALIVE).touch()
            time.sleep(_POLL_SECONDS)

    try:
        run_until((folder / _STOP).exists, LIMIT_SECONDS)
        # Only this signal makes it finish the file.
        simctl.send_signal(signal.SIGINT)
        run_until(lambda: False, 3 * SECONDS)
    finally:
        simctl.kill()
        (folder / _ALIVE).unlink(missing_ok=True)


if __name__ == "__main__":
    _record(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
