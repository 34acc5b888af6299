"""`rnmcp headless`, and the running example app behind `rnmcp demo`."""

import asyncio
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import HostEvent, HostOptions, cache_folder, copy_app, metro_for, run_host
from rnmcp_cli.devices.headless.host import check_platform
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import footprint
from rnmcp_cli.project.locate import find_app, require_apps
from rnmcp_cli.project.settings import load_settings
from rnmcp_cli.screen.quoting import printable
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.source.metro import candidate_ports

_STYLES = {"debug": "dim", "warn": "yellow", "error": "red", "failed": "red", "missing": "yellow"}
_WORDING = {
    "ready": "The app is running. Native code is not: stand-ins answer for it. Ctrl-C stops it.",
    "reloading": "Reloading",
    "missing": "{} is native code with no stand-in. Supply one: stand_ins under [headless] in rnmcp.toml.",
}
_LABEL_WIDTH = 10


@dataclass(frozen=True)
class DemoApp:
    app_dir: Path
    host_id: str


def run_headless(platform: str) -> int:
    """Runs the app around the current folder until it is stopped."""
    check_platform(platform)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run_in_foreground(the_app(), platform))
    return 0


@asynccontextmanager
async def demo_app(platform: str = "ios") -> AsyncIterator[DemoApp]:
    """A fresh copy of the example app, set up and running, for the length of the block."""
    check_platform(platform)
    console = Console(stderr=True)
    copies = cache_folder() / "demo"
    copies.mkdir(parents=True, exist_ok=True)
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(dir=copies, ignore_cleanup_errors=True))
        app_dir = copy_app(TEMPLATES / "example", Path(scratch).resolve() / "example")
        settings = load_settings(app_dir)
        footprint.set_up(app_dir, settings)
        _say(console, "Starting the example app. Metro's first build can take a minute.")
        metro = await stack.enter_async_context(metro_for(app_dir, reuse=False))
        host = await stack.enter_async_context(run_host(app_dir, metro, HostOptions(platform, settings.port)))
        yield DemoApp(app_dir, host.id)


def the_app() -> Path:
    here = Path.cwd()
    if app_dir := find_app(here):
        return app_dir
    apps = require_apps(None, here)
    if len(apps) > 1:
        raise RnmcpError(f"Found {len(apps)} apps. Run this in one of them: {', '.join(map(str, apps))}")
    return apps[0]


def cancel_on_sigterm() -> None:
    if task := asyncio.current_task():
        # Windows has no signal handlers in its event loop.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _run_in_foreground(app_dir: Path, platform: str) -> None:
    cancel_on_sigterm()
    console, settings = Console(), load_settings(app_dir)
    secrets = Secrets(settings.mask_secrets)
    if not footprint.has_footer(app_dir):
        _say(console, "This app is not set up, so it will run but no command can reach it. Run: rnmcp init")
    notices = footprint.refresh(app_dir, settings)

    # There is only one where RCT_METRO_PORT names it. The usual ones are left to the project's own Metro.
    ports = candidate_ports(app_dir)
    async with metro_for(app_dir, port=ports[0] if len(ports) == 1 else 0) as metro:
        _say(console, f"{'Started' if metro.pid else 'Using the running'} Metro at {metro.url}")
        # The notices ask for a restart of Metro, which one that has only just started does not need.
        for notice in () if metro.pid else notices:
            _say(console, notice)
        options = HostOptions(
            platform,
            settings.port,
            stand_ins=settings.stand_ins,
            on_event=lambda event: _show(console, replace(event, text=secrets.mask(event.text))),
            on_secret=secrets.learn,
        )
        _say(
            console,
            f"Building {app_dir.name} for {platform}, to run on {'Hermes' if options.engine else 'Node'}",
        )
        async with run_host(app_dir, metro, options) as host:
            code = await host.wait()
            raise RnmcpError(f"The headless host stopped with exit code {code}. {host.last_words()}")


def _say(console: Console, text: str) -> None:
    _show(console, HostEvent("rnmcp", text))


def _show(console: Console, event: HostEvent) -> None:
    text = _WORDING.get(event.kind, "{}").format(event.text)
    text = printable(text).replace("\n", "\n" + " " * _LABEL_WIDTH)
    label = (event.kind.ljust(_LABEL_WIDTH), _STYLES.get(event.kind, "cyan"))
    console.print(Text.assemble(label, text), soft_wrap=True)
