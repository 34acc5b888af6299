"""The baseline listens on every interface and obeys anyone, so the benchmark runs with loopback only."""

import os
import shutil
import subprocess
import sys
from typing import NoReturn

from rnmcp_cli.errors import RnmcpError

_UNSHARE = ("unshare", "--map-root-user", "--net")
# Holds the process id, which exec keeps, so that an inherited value counts for nothing.
_MARK = "RNMCP_BENCH_ISOLATED"


def is_isolated() -> bool:
    return os.environ.get(_MARK) == str(os.getpid())


def restart_isolated() -> NoReturn:
    ip = shutil.which("ip", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (ip and shutil.which(_UNSHARE[0])) or subprocess.run([*_UNSHARE, "true"]).returncode:
        raise RnmcpError("The benchmark needs Linux, with unshare, iproute2 and user namespaces allowed.")
    start = ["sh", "-c", '"$0" link set lo up && exec "$@"', ip, sys.executable, "-m", "bench", *sys.argv[1:]]
    os.execvpe(_UNSHARE[0], [*_UNSHARE, *start], {**os.environ, _MARK: str(os.getpid())})
