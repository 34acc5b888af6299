"""Starting the headless host, and hearing what it reports."""

import asyncio
import json
import os
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.assets import RUNTIME_JS
from rnmcp_cli.devices.headless.metro import Metro
from rnmcp_cli.devices.headless.packages import installed_packages
from rnmcp_cli.devices.headless.processes import NodeProcess, run_node
from rnmcp_cli.errors import RnmcpError, UsageError

PLATFORMS = ("ios", "android")
# It covers Metro's first build of a large app on a slow machine.
BOOT_TIMEOUT_S = 900
_HOST = RUNTIME_JS / "headless"


@dataclass(frozen=True)
class HostEvent:
    kind: str
    """A console level (debug, log, warn, error), or ready, reloading, missing or failed."""
    text: str


def _hermes_from_environment() -> Path | None:
    named = os.environ.get("RNMCP_HERMES")
    return Path(named) if named else None


@dataclass(frozen=True)
class HostOptions:
    platform: str = "ios"
    port: int | None = None
    """The hub's port, over the one in the app's pairing."""
    private: bool = False
    """Started for a test or a preview, so never a candidate for other callers."""
    engine: Path | None = field(default_factory=_hermes_from_environment)
    """The Hermes program to run the app on; None runs it on Node."""
    stand_ins: tuple[Path, ...] = ()
    offline: bool = False
    """Every connection fails, but those to Metro's own routes and to the hub at `port`."""
    on_event: Callable[[HostEvent], None] = lambda event: None
    on_secret: Callable[[str, str], None] | None = None
    """For a caller that shows the console: hears a possible secret's name and value before it is logged."""
    id: str | None = None
    """For a caller that sets mock rules for a private host before it starts."""


@dataclass(frozen=True)
class Host:
    id: str
    _process: NodeProcess

    @property
    def pid(self) -> int:
        return self._process.pid

    async def wait(self) -> int:
        """The exit code, once the host has ended."""
        return await asyncio.shield(self._process.exit_code)

    def last_words(self) -> str:
        return self._process.last_words()


@asynccontextmanager
async def run_host(app_dir: Path, metro: Metro, options: HostOptions) -> AsyncIterator[Host]:
    """Runs the app for the length of the block, which starts once it has rendered."""
    host_id = options.id or uuid.uuid4().hex[:12]
    command_line = await asyncio.to_thread(_command_line, host_id, app_dir, metro, options)
    outcome: asyncio.Future[HostEvent] = asyncio.get_running_loop().create_future()

    def takes_line(line: str) -> bool:
        try:
            event = HostEvent(**json.loads(line))
        except (ValueError, TypeError):
            return False
        if event.kind == "secret" and options.on_secret:
            options.on_secret(*json.loads(event.text))
            return True
        ends_boot = event.kind in ("ready", "failed") and not outcome.done()
        if ends_boot:
            outcome.set_result(event)
        # A failure to boot is raised instead.
        if not (ends_boot and event.kind == "failed"):
            options.on_event(event)
        return True

    async with run_node([_HOST / "host" / "main.js", command_line], app_dir, takes_line) as process:
        ends: list[asyncio.Future[HostEvent] | asyncio.Task[int]] = [outcome, process.exit_code]
        await asyncio.wait(ends, timeout=BOOT_TIMEOUT_S, return_when=asyncio.FIRST_COMPLETED)
        if not outcome.done():
            code = process.exit_code
            what = f"ended with code {code.result()}" if code.done() else f"ran for {BOOT_TIMEOUT_S} s"
            raise RnmcpError(f"The headless host {what} before the app rendered.\n{process.last_words()}")
        if outcome.result().kind == "failed":
            raise RnmcpError(outcome.result().text)
        yield Host(host_id, process)


def check_platform(platform: str) -> None:
    if platform not in PLATFORMS:
        raise UsageError(f"The platform is {platform!r}, but must be {' or '.join(PLATFORMS)}.")


def _command_line(host_id: str, app_dir: Path, metro: Metro, options: HostOptions) -> str:
    check_platform(options.platform)
    if options.engine and not options.engine.is_file():
        raise RnmcpError(
            f"There is no Hermes at {options.engine}. Set RNMCP_HERMES to the hermes program "
            "of npm's hermes-engine-cli, or unset it to run on Node."
        )
    return json.dumps(
        {
            "id": host_id,
            "platform": options.platform,
            "port": options.port,
            "private": options.private,
            "offline": options.offline,
            "tellsSecrets": options.on_secret is not None,
            "loopbackOnly": os.environ.get("RNMCP_LOOPBACK_ONLY", "") not in ("", "0"),
            "hermes": options.engine and str(options.engine.resolve()),
            "standIns": [str(path.resolve()) for path in options.stand_ins],
            "appDir": str(app_dir.resolve()),
            "packagesDir": str(installed_packages(_HOST, "the headless host")),
            "bundleUrl": metro.bundle_url(options.platform),
        }
    )
