"""Which device a command goes to, and which of the apps installed on it."""

import contextlib
import hashlib
import json
from pathlib import Path

from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices import process
from rnmcp_cli.devices.device import Device, DeviceInfo
from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.devices.headless.device import HeadlessDevice
from rnmcp_cli.devices.pairing import device_under, listed, open_device
from rnmcp_cli.devices.programs import install_command
from rnmcp_cli.errors import RnmcpError, did_you_mean
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project.app_ids import read_app_ids

_SHOWN_APPS = 30


async def current_device(session: Session) -> tuple[Device, App | None]:
    """The connected app's device; with no app, the only device or the chosen one."""
    # A headless app that has closed is no reason to drive a phone.
    needs_app = await session.candidates() or (session.chosen and session.chosen.host)
    app = await session.app() if needs_app else None
    return await device_of(session, app), app


async def device_of(session: Session, app: App | None) -> Device:
    if app is None:
        devices = await list_devices(session.chosen.platform if session.chosen else None)
        return open_device(_among(devices, _read_choice(session).get("device")))
    if app.info.host:
        return HeadlessDevice(app)
    return await device_under(
        app, _choice_for(session, app.info), read_app_ids(app.folder, app.info.platform)
    )


async def named_device(session: Session, name: str) -> tuple[Device, App | None]:
    """By id or by name, with the connected app that runs on it."""
    for info in await session.candidates():
        app = App(session.hub, info, session.secrets.learn)
        device = await device_of(session, app)
        if _is_named(device.info, name):
            return device, app
    devices = await list_devices()
    found = [each for each in devices if _is_named(each, name)]
    if len(found) != 1:
        among = f"Give one of these ids:{listed(devices)}" if devices else why_no_device()
        raise RnmcpError(f"{len(found) or 'No'} device{'s' * bool(found)} by the name {name!r:.80}. {among}")
    return open_device(found[0]), None


def _is_named(device: DeviceInfo, name: str) -> bool:
    return name.lower() in (device.id.lower(), device.name.lower() or None)


def _among(devices: list[DeviceInfo], chosen: str | None) -> DeviceInfo:
    ready = [each for each in devices if each.is_ready]
    candidates = [each for each in devices if each.id == chosen] or ready or devices
    if len(candidates) == 1:
        return candidates[0]
    if len(ready) > 1:
        raise RnmcpError(f"{len(ready)} devices are attached. Choose with `device use ID`:{listed(devices)}")
    raise RnmcpError(
        f"No device can be used:{listed(devices)}" if devices else f"no app is connected. {why_no_device()}"
    )


def why_no_device() -> str:
    if not process.are_devices_on():
        return f"Devices are not looked for, since {process.SWITCH} is off. `rnmcp headless` needs none."
    adb = "" if process.is_available("adb") else f" Android needs adb: {install_command('adb')}"
    return f"No simulator, emulator or phone was found. Start one, or run `rnmcp headless`.{adb}"


async def own_app_ids(session: Session, device: Device, app: App | None) -> tuple[list[str], list[str]]:
    """Of the installed apps, those that may be the project's, and then all."""
    installed = await device.installed_apps()
    own = read_app_ids(app.folder if app else session.app_dir, device.info.platform)
    return [each for each in installed if each in own], installed


async def only_app_id(session: Session, device: Device, app: App | None) -> str | None:
    """For what can also be done without knowing the app."""
    own = (await own_app_ids(session, device, app))[0] if device.has_app_ids else []
    return own[0] if len(own) == 1 else None


async def app_id_on(session: Session, device: Device, app: App | None, named: str | None) -> str:
    """An app that is installed: Android reports success for stopping one that is not."""
    if not device.has_app_ids:
        if named:
            raise device.cannot(
                f"act on {named!r:.80}", "It runs one app. Leave the name out, or give a device's `id`."
            )
        return ""
    own, installed = await own_app_ids(session, device, app)
    if named in installed or (named is None and len(own) == 1):
        return named or own[0]
    offered = ", ".join((installed if named else own or installed)[:_SHOWN_APPS]) or "none"
    if named:
        hint = did_you_mean(named, installed)
        raise RnmcpError(f"{named!r:.80} is not installed on {device.info.id}.{hint} Installed: {offered}.")
    doubt = "Several installed apps may be this project's" if own else "The project names no installed app"
    raise RnmcpError(f"{doubt}. Give `app_id`, one of: {offered}.")


def folder_for(session: Session, device: Device) -> Path:
    """For what must last from one `rnmcp call` to the next."""
    return _folder(session, hashlib.sha256(device.info.id.encode()).hexdigest()[:16])


def _folder(session: Session, name: str) -> Path:
    folder = session.settings.home / "devices" / name
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder


def remember_choice(session: Session, device: Device) -> None:
    apps = session.connected()
    choice = {"device": device.info.id, "run": apps[0].run if len(apps) == 1 else None}
    _choice_file(session).write_text(json.dumps(choice))


def _choice_file(session: Session) -> Path:
    return _folder(session, "choices") / f"{session.project}.json"


def _read_choice(session: Session) -> dict[str, str]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_choice_file(session).read_text()))
    return {}


def _choice_for(session: Session, app: AppInfo) -> str | None:
    """With twin apps on twin devices, a choice holds only for the run that it was made for."""
    choice = _read_choice(session)
    likeness = ("project", "platform", "model", "os_version", "host")
    twins = [
        other
        for other in session.hub.apps
        if all(getattr(other, key) == getattr(app, key) for key in likeness)
    ]
    return choice.get("device") if len(twins) <= 1 or choice.get("run") == app.run else None
