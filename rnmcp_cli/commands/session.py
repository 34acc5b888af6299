"""What one server, shell or call remembers between commands, and which app they go to."""

from pathlib import Path
from types import TracebackType
from typing import Self

from rnmcp_cli.commands.history.trail import Trail
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.link.credentials import project_folder_of, project_id
from rnmcp_cli.link.protocol import APP_ARRIVAL_SECONDS, AppInfo
from rnmcp_cli.project.locate import find_app
from rnmcp_cli.project.settings import Settings, load_settings
from rnmcp_cli.screen.secrets import Secrets

TARGET_WAIT_MS = 1_500
_HOST_ARRIVAL_SECONDS = 60


class NoApp(RnmcpError):
    """The message starts with "no app", and says why and what to do."""


class Session:
    def __init__(self, app_dir: Path | None, settings: Settings) -> None:
        # The caller's own project, if it was started in one.
        self.app_dir = app_dir
        self.project = project_id(app_dir) if app_dir else None
        self.settings = settings
        self.hub = HubClient(settings.home, settings.port, settings.lan)
        self.secrets = Secrets(settings.mask_secrets)
        # How long an action waits for a target that is not there, or not ready, yet.
        self.target_wait_ms = TARGET_WAIT_MS
        self.trail = Trail()
        # The client shows pictures in a panel, where a person can point at their elements.
        self.has_panel = False
        # A private headless host that is about to start. Mock rules set now are for it.
        self.awaited_host: str | None = None
        # While a flow's file runs: the moment that each earlier run of the app had reached when it began.
        self.flow_start: dict[str, int] | None = None
        self._last_action: tuple[App, int] | None = None
        self._chosen: AppInfo | None = None
        self._current: App | None = None
        self._notices: list[str] = []

    @classmethod
    def started_in(cls, folder: Path) -> Self:
        app_dir = find_app(folder)
        return cls(app_dir, load_settings(app_dir))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type | None, error: object, trace: TracebackType | None) -> None:
        await self.hub.close()

    def notify(self, *notices: str) -> None:
        """Adds lines to the next reply, once."""
        self._notices += [notice for notice in notices if notice not in self._notices]

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def note_action(self, app: App, moment: int) -> None:
        self._last_action = (app, moment)

    async def last_action_moment(self) -> int:
        """This caller's last action or, as for each `rnmcp call`, anyone's. 0 is the app's start."""
        app = await self.app()
        if self._last_action and self._last_action[0] is app:
            return self._last_action[1]
        return int((await app.call("status"))["lastAction"])

    async def first_moment(self) -> int:
        """That of the flow that is running, or else 0, the app's start."""
        return (self.flow_start or {}).get((await self.app()).info.run, 0)

    async def app(self) -> App:
        """The app that commands go to. Waits only while a reload or a new hub explains its absence."""
        candidates = await self.candidates()
        if not candidates:
            from rnmcp_cli.commands.absence import explain_absence

            raise NoApp(await explain_absence(self))
        if len(candidates) > 1:
            raise RnmcpError(
                f"{len(candidates)} apps are connected. Choose one with `app`:{self._list(candidates)}"
            )
        return self._attach(candidates[0])

    async def candidates(self) -> list[AppInfo]:
        await self.hub.connect()
        if not any(map(self._is_preferred, self.hub.apps)):
            project = self._chosen.project if self._chosen else self.project
            seconds = max(self.hub.arrival_seconds(project), await self._reach_phones())
            await self.hub.wait_for_app(self._is_preferred, seconds)
        return self.connected()

    async def _reach_phones(self) -> float:
        """How long an app may need to arrive, if a phone on USB had no way to the hub until now."""
        from rnmcp_cli.devices.android.reverse import restore_reverse

        return APP_ARRIVAL_SECONDS if await restore_reverse(self.settings.port) else 0

    def connected(self) -> list[AppInfo]:
        """The candidates at this moment, with no waiting."""
        preferred = list(filter(self._is_preferred, self.hub.apps))
        same_run = [app for app in preferred if self._chosen and app.run == self._chosen.run]
        # Once this caller has worked with its own app, that app's absence is no reason to drive another.
        if preferred or self._chosen or (self._current and self._current.info.project == self.project):
            return same_run or preferred
        return [app for app in self.hub.apps if not app.private]

    @property
    def has_met_app(self) -> bool:
        return self._current is not None

    @property
    def chosen(self) -> AppInfo | None:
        return self._chosen

    async def choose(self, name: str, seconds: float | None = None) -> App:
        """Remembers an app by its id, its headless host's id or, where that is clear, its platform."""

        def is_named(app: AppInfo) -> bool:
            return name in (app.id, app.host)

        await self.hub.connect()
        await self.hub.wait_for_app(is_named, self.hub.arrival_seconds(None) if seconds is None else seconds)
        public = [app for app in self.hub.apps if not app.private]
        found = list(filter(is_named, self.hub.apps)) or [
            app for app in public if app.platform == name.lower()
        ]
        if len(found) != 1:
            listed = (
                f"Choose one of:{self._list(public)}" if public else "No app is connected; `status` says why."
            )
            raise RnmcpError(
                f"{'Several apps go' if found else 'No app goes'} by the name {name!r:.60}. {listed}"
            )
        self._chosen = found[0]
        return self._attach(found[0])

    async def choose_host(self, host_id: str) -> App:
        """The app of a headless host that has just started."""
        await self.hub.connect()
        if not await self.hub.wait_for_app(lambda app: app.host == host_id, _HOST_ARRIVAL_SECONDS):
            raise RnmcpError("The app runs, but has not connected. `rnmcp doctor` finds the broken link.")
        self.awaited_host = None
        return await self.choose(host_id)

    def describe(self, app: AppInfo) -> str:
        folder = project_folder_of(self.settings.home, app.project)
        device = "headless" if app.host else f"{app.model} {app.os_version}".strip()
        return f"{app.id} ({app.platform}, {device}) {folder or ''}".rstrip()

    def _list(self, apps: list[AppInfo]) -> str:
        return "".join(f"\n  {self.describe(app)}" for app in apps)

    def _is_preferred(self, app: AppInfo) -> bool:
        if chosen := self._chosen:
            # A reload changes the run and may change the id, but not the device.
            same = ("project", "host", "platform", "model", "os_version")
            return all(getattr(app, detail) == getattr(chosen, detail) for detail in same)
        return not app.private and self.project in (None, app.project)

    def _attach(self, info: AppInfo) -> App:
        if not info.fabric:
            raise RnmcpError(
                "This app runs on React Native's old architecture, which rnmcp does not support. Turn the "
                "New Architecture on (newArchEnabled=true; RCT_NEW_ARCH_ENABLED=1 for pods) and rebuild."
            )
        if self._current is None or self._current.info != info:
            self._current = App(self.hub, info, self.secrets.learn)
            if self.project not in (None, info.project) and not self._chosen:
                self.notify(f"No app of this project is connected. This is {self.describe(info)}.")
        return self._current
