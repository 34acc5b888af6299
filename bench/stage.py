"""One app in three builds: bare, with rnmcp, and with the baseline. Each has its own Metro."""

import asyncio
import compileall
import os
import shutil
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bench.remote import Arrivals, RunningApp, listening
from rnmcp_cli.assets import RUNTIME_JS, TEMPLATES
from rnmcp_cli.devices.headless import HostOptions, Metro, cache_folder, copy_app, metro_for, run_host
from rnmcp_cli.devices.headless.packages import installed_packages
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.project import footprint
from rnmcp_cli.project.settings import Settings
from tests.support.lab import HERMES

Build = Literal["bare", "rnmcp", "baseline"]

BENCH = Path(__file__).parent
BASELINE_PACKAGE = "@ohah/react-native-mcp-server"
# The baseline has the usual port, and no way to take another.
_HUB_PORT = 12500
_BASELINE_BABEL = f"""module.exports = {{
  presets: ['module:@react-native/babel-preset', '{BASELINE_PACKAGE}/babel-preset'],
}};
"""


def baseline_folder() -> Path:
    return installed_packages(BENCH / "baseline", "the baseline") / "node_modules" / BASELINE_PACKAGE


def install_packages() -> None:
    """Whatever needs the network, before the benchmark leaves it."""
    baseline_folder()
    installed_packages(TEMPLATES / "example", "the example app")
    installed_packages(RUNTIME_JS / "headless", "the headless host")


def compile_sources() -> None:
    """As pip does for an installed copy. PYTHONDONTWRITEBYTECODE would leave it to every start."""
    compileall.compile_dir(BENCH.parent / "rnmcp_cli", quiet=1)


@dataclass
class Stage:
    top: Path
    settings: Settings
    hub_pid: int
    _arrivals: Arrivals
    _resources: AsyncExitStack
    _metros: dict[Build, Metro] = field(default_factory=dict)

    async def folder(self, build: Build) -> Path:
        """Made on first use, and served by a Metro from then on."""
        folder = self.top / build
        if build not in self._metros:
            self._make(build, folder)
            self._metros[build] = await self._resources.enter_async_context(metro_for(folder, reuse=False))
        return folder

    @asynccontextmanager
    async def app(self, build: Build) -> AsyncIterator[RunningApp]:
        folder = await self.folder(build)
        options = HostOptions(port=self.settings.port, engine=HERMES)
        async with run_host(folder, self._metros[build], options) as host:
            yield RunningApp(host, await self._arrivals[host.id])

    def _make(self, build: Build, folder: Path) -> None:
        copy_app(TEMPLATES / "example", folder)
        shutil.copytree(BENCH / "app", folder, dirs_exist_ok=True)
        if build == "rnmcp":
            footprint.set_up(folder, self.settings)
        elif build == "baseline":
            shutil.copytree(baseline_folder(), folder / "node_modules" / BASELINE_PACKAGE)
            (folder / "babel.config.js").write_text(_BASELINE_BABEL)


@asynccontextmanager
async def open_stage() -> AsyncIterator[Stage]:
    async with AsyncExitStack() as resources:
        # Beside the packages, since the copies are hard links to them.
        top = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="bench-", dir=cache_folder())))
        settings = Settings(home=top / "home", port=_HUB_PORT)
        os.environ.update(
            RNMCP_HOME=str(settings.home),
            RNMCP_PORT=str(settings.port),
            RNMCP_DEVICES="off",
            RNMCP_HERMES=str(HERMES),
        )
        hub = HubClient(settings.home, settings.port)
        await hub.connect()
        assert hub.hub is not None
        resources.callback(os.kill, hub.hub.pid, signal.SIGTERM)
        resources.push_async_callback(hub.close)
        if task := asyncio.current_task():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        arrivals = await resources.enter_async_context(listening())
        yield Stage(top, settings, hub.hub.pid, arrivals, resources)
