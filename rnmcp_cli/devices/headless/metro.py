"""The project's Metro: the one that is running, or a new one on loopback."""

import asyncio
import hashlib
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from rnmcp_cli.assets import RUNTIME_JS
from rnmcp_cli.devices.headless.packages import cache_folder
from rnmcp_cli.devices.headless.processes import NodeProcess, run_node
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.source.metro import find_metro, metro_on

START_TIMEOUT_S = 180
_POLL_S = 0.05


@dataclass(frozen=True)
class Metro:
    url: str
    pid: int | None = None
    """None for a Metro that was already running."""

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 80

    def bundle_url(self, platform: str) -> str:
        # The usual profile keeps classes, which Hermes 0.12 lacks. Node shares this one, and its cache.
        query = {
            "platform": platform,
            "dev": "true",
            "minify": "false",
            "unstable_transformProfile": "default",
        }
        return f"{self.url}/index.bundle?{urlencode(query)}"


@asynccontextmanager
async def metro_for(app_dir: Path, *, reuse: bool = True, port: int = 0) -> AsyncIterator[Metro]:
    """A Metro that serves this app. One that is started here, on `port` or any, stops with the block."""
    app_dir = app_dir.resolve()
    if reuse and (running := await _running_metro(app_dir)):
        yield Metro(running)
        return
    if not any((folder / "node_modules" / "react-native").is_dir() for folder in (app_dir, *app_dir.parents)):
        raise RnmcpError(f"react-native is not installed in {app_dir}. Install the app's packages first.")
    port = await _free_port(port)
    async with run_node([RUNTIME_JS / "headless" / "metro.js", str(port)], app_dir) as process:
        metro = Metro(await _await_start(port, process, app_dir), process.pid)
        note = _port_note(app_dir)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(str(port))
        try:
            yield metro
        finally:
            note.unlink(missing_ok=True)


async def _await_start(port: int, process: NodeProcess, app_dir: Path) -> str:
    try:
        async with asyncio.timeout(START_TIMEOUT_S):
            while not (url := await _serving_on(port, app_dir)):
                if process.exit_code.done():
                    raise RnmcpError(f"Metro could not start in {app_dir}:\n{process.last_words()}")
                await asyncio.sleep(_POLL_S)
            return url
    except TimeoutError:
        raise RnmcpError(f"Metro did not start within {START_TIMEOUT_S} s:\n{process.last_words()}") from None


async def _running_metro(app_dir: Path) -> str | None:
    with suppress(OSError, ValueError):
        if url := await _serving_on(int(_port_note(app_dir).read_text()), app_dir):
            return url
    return await find_metro(app_dir)


async def _serving_on(port: int, app_dir: Path) -> str | None:
    found = await metro_on(port)
    return found.url if found and found.serves(app_dir) else None


def _port_note(app_dir: Path) -> Path:
    """Where a Metro started by rnmcp leaves its port, for other rnmcp processes."""
    return cache_folder() / "metro" / hashlib.sha256(os.fsencode(app_dir)).hexdigest()[:16]


async def _free_port(wanted: int) -> int:
    # On macOS and Windows, loopback can be bound beside a Metro that listens on every address.
    if wanted and await metro_on(wanted):
        why = "another project's Metro has it"
    else:
        try:
            with socket.create_server(("127.0.0.1", wanted)) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            why = os.strerror(error.errno or 0)
    raise RnmcpError(f"Metro cannot start on port {wanted}: {why}. Change RCT_METRO_PORT, or unset it.")
