"""The project's Metro: the one that is running, or a new one on loopback."""

import asyncio
import hashlib
import http.client
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlencode

from rnmcp_cli.assets import RUNTIME_JS
from rnmcp_cli.devices.headless.packages import cache_folder
from rnmcp_cli.devices.headless.processes import NodeProcess, run_node
from rnmcp_cli.errors import RnmcpError

# React Native's and Expo's CLIs offer the next port when 8081 is taken.
USUAL_PORTS = (8081, 8082, 8083)
START_TIMEOUT_S = 180
_PROBE_TIMEOUT_S = 2
_POLL_S = 0.05


@dataclass(frozen=True)
class Metro:
    port: int
    pid: int | None = None
    """None for a Metro that was already running."""
    host: str = "127.0.0.1"

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def bundle_url(self, platform: str) -> str:
        # The profile for Hermes keeps classes, which Hermes 0.12 lacks. Node takes this one too, to share the cache.
        query = {
            "platform": platform,
            "dev": "true",
            "minify": "false",
            "unstable_transformProfile": "default",
        }
        return f"{self.url}/index.bundle?{urlencode(query)}"


@asynccontextmanager
async def metro_for(app_dir: Path, *, reuse: bool = True) -> AsyncIterator[Metro]:
    """A Metro that serves this app. One that is started here stops with the block."""
    app_dir = app_dir.resolve()
    if reuse and (running := await asyncio.to_thread(_running_metro, app_dir)):
        yield running
        return
    if not any((folder / "node_modules" / "react-native").is_dir() for folder in (app_dir, *app_dir.parents)):
        raise RnmcpError(f"react-native is not installed in {app_dir}. Install the app's packages first.")
    port = _free_port()
    async with run_node([RUNTIME_JS / "headless" / "metro.js", str(port)], app_dir) as process:
        metro = Metro(port, process.pid)
        await _await_start(metro, process, app_dir)
        note = _port_note(app_dir)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(str(port))
        try:
            yield metro
        finally:
            note.unlink(missing_ok=True)


async def _await_start(metro: Metro, process: NodeProcess, app_dir: Path) -> None:
    try:
        async with asyncio.timeout(START_TIMEOUT_S):
            while not await asyncio.to_thread(_serves, metro, app_dir):
                if process.exit_code.done():
                    raise RnmcpError(f"Metro could not start in {app_dir}:\n{process.last_words()}")
                await asyncio.sleep(_POLL_S)
    except TimeoutError:
        raise RnmcpError(f"Metro did not start within {START_TIMEOUT_S} s:\n{process.last_words()}") from None


def _running_metro(app_dir: Path) -> Metro | None:
    named = os.environ.get("RCT_METRO_PORT", "").strip()
    ports = [int(named)] if named.isdecimal() and int(named) < 65536 else list(USUAL_PORTS)
    with suppress(OSError, ValueError):
        ports.insert(0, int(_port_note(app_dir).read_text()))
    # A Metro that listens on localhost may have taken only the IPv6 address.
    candidates = (Metro(port, host=host) for port in ports for host in ("127.0.0.1", "localhost"))
    return next((metro for metro in candidates if _serves(metro, app_dir)), None)


def _serves(metro: Metro, app_dir: Path) -> bool:
    try:
        with closing(
            http.client.HTTPConnection(metro.host, metro.port, timeout=_PROBE_TIMEOUT_S)
        ) as connection:
            connection.request("GET", "/status")
            root = connection.getresponse().getheader("X-React-Native-Project-Root")
    except (OSError, http.client.HTTPException):
        return False
    return root is not None and app_dir in (Path(root).resolve(), Path(unquote(root)).resolve())


def _port_note(app_dir: Path) -> Path:
    """Where a Metro started by rnmcp leaves its port, for other rnmcp processes."""
    return cache_folder() / "metro" / hashlib.sha256(os.fsencode(app_dir)).hexdigest()[:16]


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
