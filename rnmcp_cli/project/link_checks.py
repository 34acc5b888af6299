"""The doctor's checks of the live link: the hub's port, the devices, and the app itself."""

from pathlib import Path

from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.devices.process import SWITCH, are_devices_on
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.link.credentials import project_id
from rnmcp_cli.link.handshake import NoHub
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project.findings import Finding, Verdict
from rnmcp_cli.project.settings import SETTINGS_FILE, Settings

PORT, DEVICES, APP = "Port", "Devices", "Connected app"

_REFUSALS = {"pairing": "an old pairing", "protocol": "the runtime of another rnmcp release"}


async def check_port(client: HubClient, settings: Settings, start_hub: bool) -> Finding:
    try:
        await client.connect(start=start_hub)
    except NoHub:
        return Finding(Verdict.OK, PORT, f"{settings.port} is free for the hub")
    assert client.hub
    seen = f"the hub listens on {settings.port}"
    restart = f"End it (process {client.hub.pid}); the next command starts it with this project's settings."
    if settings.lan and not client.hub.lan:
        return Finding(Verdict.FAILED, PORT, f"{seen}, but not to the LAN, as {SETTINGS_FILE} asks", restart)
    if client.hub.lan and not settings.lan:
        return Finding(
            Verdict.NOTE, PORT, f"{seen}, to the LAN too, which another project asked for", restart
        )
    return Finding(Verdict.OK, PORT, f"{seen}, for apps on the LAN too" if settings.lan else seen)


async def check_devices() -> list[Finding]:
    """Never a failure: an app can connect from a device that no program here lists, or from none."""
    if not are_devices_on():
        return [Finding(Verdict.NOTE, DEVICES, f"not listed, because {SWITCH} is off")]
    try:
        devices = await list_devices()
    except RnmcpError as error:
        return [Finding(Verdict.NOTE, DEVICES, str(error))]
    ready = [Finding(Verdict.OK, DEVICES, str(device)) for device in devices if device.is_ready]
    # A Mac has dozens of simulators that are merely not running.
    troubled = [
        Finding(Verdict.NOTE, DEVICES, f"{device} is {device.state}", device.advice)
        for device in devices
        if not device.is_ready and device.kind != "simulator"
    ]
    fix = "Start a simulator or emulator, or attach a phone. `rnmcp headless` needs none."
    return [*ready, *troubled] or [Finding(Verdict.NOTE, DEVICES, "none is running", fix)]


async def connected_apps(client: HubClient, app_dir: Path) -> list[AppInfo]:
    """This project's, once a hub that has only just started has had time to meet them."""
    project = project_id(app_dir)

    def is_own(app: AppInfo) -> bool:
        return app.project == project and not app.private

    if client.hub:
        await client.wait_for_app(is_own, client.arrival_seconds(project))
    return list(filter(is_own, client.apps))


def check_apps(client: HubClient, app_dir: Path, settings: Settings, apps: list[AppInfo]) -> list[Finding]:
    if apps:
        return [_check_app(app) for app in apps]
    if refusal := _REFUSALS.get(client.turned_away.get(project_id(app_dir), "")):
        return [Finding(Verdict.FAILED, APP, f"the hub refused it: it runs {refusal}", "Reload the app.")]
    others = sum(not app.private for app in client.apps)
    seen = f"none of this project; {others} of another" if others else "none"
    fix = "Open or reload a development build of the app, or run `rnmcp headless`."
    if not settings.lan:
        fix += f" A phone on Wi-Fi needs `lan = true` in {SETTINGS_FILE}."
    return [Finding(Verdict.FAILED, APP, seen, fix)]


def _check_app(app: AppInfo) -> Finding:
    if not app.fabric:
        fix = "Turn the New Architecture on (`newArchEnabled`), and build the app again."
        return Finding(Verdict.FAILED, APP, f"{app.id} runs the old architecture", fix)
    return Finding(Verdict.OK, APP, f"{app.id}, React Native {app.react_native}")
