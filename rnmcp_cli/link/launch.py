"""Starting the hub. Whoever finds none starts one; of several, the one that binds the port stays."""

import asyncio
import subprocess
import sys
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.credentials import load_secret, using_state
from rnmcp_cli.link.handshake import is_listening

START_SECONDS = 20
_PROBE_SECONDS = 0.01

# The hub must outlive its starter, and miss the Ctrl-C that is meant for the starter's terminal.
if sys.platform == "win32":
    # A virtual environment's python.exe starts the real one, which opens a window if it inherits no console.
    _DETACHED = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _DETACHED = 0


async def ensure_hub(home: Path, port: int, lan: bool) -> None:
    """Returns once something listens on the port. Connecting tells whether that is a hub."""
    if await is_listening(port):
        return
    load_secret(home)
    log_path = home / f"hub-{port}.log"
    with using_state(log_path):
        log = log_path.open("w")
    with log:
        hub = subprocess.Popen(
            [sys.executable, "-P", "-m", "rnmcp_cli.link.hub", home.resolve(), str(port), *["lan"] * lan],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=home,
            start_new_session=True,
            creationflags=_DETACHED,
        )
    deadline = asyncio.get_running_loop().time() + START_SECONDS
    while True:
        ended = hub.poll() is not None
        if await is_listening(port):
            return
        if ended or asyncio.get_running_loop().time() > deadline:
            cause = log_path.read_text(errors="replace").strip() or "it did not start listening"
            raise RnmcpError(f"Cannot start the hub on port {port}: {cause}. RNMCP_PORT picks another port.")
        await asyncio.sleep(_PROBE_SECONDS)
