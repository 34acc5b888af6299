"""Run as a script: reads a process id, and ends that process's group when its own input closes.

The system closes the input however the parent dies, even by SIGKILL, which no handler would see.
"""

import contextlib
import os
import signal
import sys


def reap() -> None:
    leader = sys.stdin.read().strip()
    if not leader:
        return
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", leader], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(int(leader), signal.SIGKILL)


if __name__ == "__main__":
    reap()
