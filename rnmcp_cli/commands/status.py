"""`status`."""

from dataclasses import dataclass, field

from rnmcp_cli import __version__
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.screen.outline import Route
from rnmcp_cli.screen.quoting import one_line

# `status` is how a caller learns that an app is stuck, so it does not wait as long as other commands.
_ANSWER_SECONDS = 3


@dataclass
class Status(Result):
    connected: bool
    headline: str
    # Label and text.
    rows: list[tuple[str, str]] = field(default_factory=list)

    def text(self) -> str:
        return "\n".join([self.headline, *(f"{label:<8} {one_line(text)}" for label, text in self.rows)])


@command("status", read_only=True, positionals=0)
async def status(session: Session) -> Result:
    """Connected apps, route, mocks, and whether the running code matches the disk. With no app: why."""
    try:
        candidates = await session.candidates()
    except RnmcpError as error:
        return Status(False, f"no app can connect. {error}")
    others = [
        ("also", session.describe(app))
        for app in session.hub.apps
        if not app.private and app not in candidates
    ]
    if not candidates:
        from rnmcp_cli.commands.absence import explain_absence

        return Status(False, await explain_absence(session), [*others, *await _rows_of_devices()])
    if len(candidates) > 1:
        headline = f"connected: {len(candidates)} apps. Choose one with `app`."
        return Status(True, headline, [*(("app", session.describe(app)) for app in candidates), *others])
    try:
        rows = await _rows_of_app(session)
    except RnmcpError as error:
        rows = [("problem", str(error))]
    return Status(True, one_line(f"connected: {session.describe(candidates[0])}"), [*rows, *others])


async def _rows_of_devices() -> list[tuple[str, str]]:
    from rnmcp_cli.devices.discovery import list_devices

    try:
        return [("device", each.with_state()) for each in await list_devices(start_adb=False)]
    except RnmcpError as error:
        return [("device", str(error))]


async def _device_of(session: Session, app: App) -> str:
    from rnmcp_cli.commands.native.device_choice import device_of

    try:
        return (await device_of(session, app)).describe()
    except RnmcpError as error:
        return str(error)


async def _rows_of_app(session: Session) -> list[tuple[str, str]]:
    from rnmcp_cli.commands.freshness import staleness_after_refresh
    from rnmcp_cli.commands.traffic.mocks import mock_lines

    app = await session.app()
    facts = await app.call("status", seconds=_ANSWER_SECONDS)
    route = Route.read(facts.get("route"), session.secrets)
    missing = ", ".join(dict.fromkeys(facts["missingNative"]))
    rows = {
        "versions": [f"React Native {app.info.react_native} on {facts['engine']}, rnmcp {__version__}"],
        "native": ["not running: the headless host stands in for it"] if app.info.host else [],
        "device": [] if app.info.host else [await _device_of(session, app)],
        "missing": [f"{missing}. A stand-in goes in rnmcp.toml, under [headless] stand_ins."]
        if missing
        else [],
        "app": [
            *([] if facts["hasRendered"] else ["shows nothing; if a render failed, `logs` has the error"]),
            *(["is in the background"] if facts.get("appState") == "background" else []),
        ],
        "route": [str(route)] if route else [],
        "mock": await mock_lines(session),
        "code": await staleness_after_refresh(session)
        or ["matches the disk" if app.folder else "not compared: the app's folder is unknown"],
    }
    return [(label, text) for label, texts in rows.items() for text in texts]
