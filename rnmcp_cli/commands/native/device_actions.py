"""What each action of `device` does."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from rnmcp_cli.commands.native.device_choice import app_id_on, folder_for, only_app_id, own_app_ids
from rnmcp_cli.commands.native.orientation import report_screen
from rnmcp_cli.commands.native.outside_input import with_effects
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.android.reverse import restore_reverse
from rnmcp_cli.devices.device import Device
from rnmcp_cli.devices.geometry import ORIENTATIONS, Orientation
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS, CallLost
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project.footprint import has_footer
from rnmcp_cli.screen.quoting import count_of, one_line, quote

# How long an app is waited for: one that was connected before, and one that was not.
RETURN_SECONDS = 60.0
ARRIVAL_SECONDS = 15.0
_IF_ABSENT = "take_screenshot shows what is on the device, and `logs` a crash."
_TURN_SECONDS = 3.0
_SIZES = range(200, 3001)
_LONGEST_URL = 3_000

# For each action that needs a value: its form, and that in words.
VALUES = {
    "open": (
        rf"[A-Za-z][\w+.-]*:[^\x00-\x1f]{{0,{_LONGEST_URL}}}",
        f"a URL with a scheme, of up to {_LONGEST_URL:,} characters",
    ),
    "key": (r"[\w-]+", "a key, such as back, home or enter"),
    "rotate": (
        f"(?i)auto|landscape|{'|'.join(ORIENTATIONS)}",
        f"landscape, {', '.join(ORIENTATIONS)} or auto",
    ),
    "resize": (r"(?i)\d{1,5} ?[x×] ?\d{1,5}", "a size in points, such as 375x667"),
    "appearance": ("(?i)light|dark", "light or dark"),
    "location": (r"-?\d{1,3}(\.\d+)? ?, ?-?\d{1,3}(\.\d+)?", "LATITUDE,LONGITUDE, such as 37.5665,126.9780"),
    **dict.fromkeys(("grant", "revoke"), (r"[A-Za-z][\w.-]*", "a permission, such as camera")),
    **dict.fromkeys(("push_file", "add_media"), (r"[^\x00]+", "a file")),
    "stop_video": (r"(?i)[^\x00]+\.mp4", "the .mp4 file to write"),
}

# For these the value is the app's id.
ON_AN_APP = ("launch", "stop", "reload", "clear_data")


@dataclass(frozen=True)
class Order:
    session: Session
    device: Device
    app: App | None
    action: str
    value: str
    app_id: str | None
    to: str | None

    async def named_app(self) -> str:
        return await app_id_on(self.session, self.device, self.app, self.app_id)

    async def is_own(self, app_id: str) -> bool:
        return app_id in (await own_app_ids(self.session, self.device, self.app))[0]

    def done(self, did: str) -> str:
        caveat = self.device.caveats.get(self.action)
        return f"{did} ({caveat})" if caveat else did


async def _apps(order: Order) -> Result:
    own, installed = await own_app_ids(order.session, order.device, order.app)
    lines = (f"\n  {one_line(each)}" + " (this project)" * (each in own) for each in installed)
    return Message(f"{count_of(len(installed), 'app')} on {order.device.info.id}{''.join(lines)}")


async def _launch(order: Order) -> Result:
    app_id = await order.named_app()

    async def launch() -> str:
        await order.device.launch(app_id)
        return f"launched {app_id or 'the app'}"

    if order.app or not await order.is_own(app_id):
        return await with_effects(order.session, order.app, launch)
    return await _until_back(order, launch)


async def _stop(order: Order) -> Result:
    await order.device.stop(app_id := await order.named_app())
    return Message(f"stopped {app_id} on {order.device.info.id}")


async def _reload(order: Order) -> Result:
    async def reload() -> str:
        if order.app and not order.app_id and await _answers(order.app):
            await order.device.reload()
            return "reloaded"
        await order.device.stop(app_id := await order.named_app())
        await order.device.launch(app_id)
        return f"restarted {app_id}"

    if order.app_id and not await order.is_own(await order.named_app()):
        return Message(await reload())
    return await _until_back(order, reload)


async def _answers(app: App) -> bool:
    """An app whose JavaScript is stuck cannot reload itself."""
    try:
        await app.call("isBehind", seconds=BRIEF_CALL_SECONDS)
    except CallLost:
        return False
    return True


async def _clear_data(order: Order) -> Result:
    if order.device.has_app_ids and not order.app_id:
        own, _ = await own_app_ids(order.session, order.device, order.app)
        example = own[0] if own else "com.example.app"
        raise UsageError(
            f"clear_data cannot be undone, so it needs the app's id: device clear_data {example}"
        )
    app_id = await order.named_app()

    async def clear() -> str:
        await order.device.clear_data(app_id)
        return order.done(f"erased the data of {app_id or 'the app'} on {order.device.info.id}")

    return Message(await clear()) if app_id else await _until_back(order, clear)


async def _until_back(order: Order, start: Callable[[], Awaitable[str]]) -> Result:
    """Only a new run of the app's JavaScript shows that it has started."""
    session, old, started = order.session, order.app and order.app.info, time.monotonic()
    runs = {app.run for app in session.hub.apps}
    project, host = (old.project, old.host) if old else (session.project, "")

    def is_new_run(app: AppInfo) -> bool:
        is_kin = (app.project, app.host, app.platform) == (project, host, order.device.info.platform)
        return is_kin and app.run not in runs

    await restore_reverse(session.settings.port)
    did = await start()
    if not (old or (session.app_dir and has_footer(session.app_dir))):
        return Message(did)
    new = await session.hub.wait_for_app(is_new_run, seconds := RETURN_SECONDS if old else ARRIVAL_SECONDS)
    if new is None:
        absence = f"{did}, but the app has not connected within {seconds:g} s. {_IF_ABSENT}"
        # One that was not connected before may be a release build, or be waiting for Metro's first bundle.
        if old:
            raise RnmcpError(absence)
        return Message(absence)
    if not await App(session.hub, new, session.secrets.learn).call("awaitFirstScreen"):
        raise RnmcpError(f"{did}, but the app has drawn nothing. `logs` shows an error that stopped it.")
    return Message(f"{did}; connected as {new.id} after {time.monotonic() - started:.1f} s")


async def _open(order: Order) -> Result:
    session, device = order.session, order.device
    app_id = await order.named_app() if order.app_id else await only_app_id(session, device, order.app)

    async def open_link() -> str:
        await device.open_link(order.value, app_id)
        return f"opened {one_line(session.secrets.mask(order.value), 200)} on {device.info.id}"

    if order.app is None and app_id and await order.is_own(app_id):
        return await _until_back(order, open_link)
    return await with_effects(session, order.app, open_link)


async def _key(order: Order) -> str:
    await order.device.press_key(order.value)
    return f"pressed {order.value.lower()}"


async def _rotate(order: Order) -> str:
    device, value = order.device, order.value.lower()
    if value == "auto":
        await device.rotate(None)
        return "the device turns by itself again"
    wanted = cast(Orientation, "landscape-left" if value == "landscape" else value)
    await device.rotate(wanted)
    deadline, is_wide = time.monotonic() + _TURN_SECONDS, wanted.startswith("landscape")
    while True:
        screen = await report_screen(device)
        # The app's window follows the display a moment later.
        if (screen.turned, screen.width > screen.height) == (wanted, is_wide) or time.monotonic() > deadline:
            break
        await asyncio.sleep(0.1)
    if (screen.orientation == "landscape") != is_wide:
        raise RnmcpError(
            order.done(f"The device was turned, but the screen is still {screen.orientation}")
            + ". The app in front is locked to that."
        )
    return order.done(f"rotated: {screen.text()}")


async def _resize(order: Order) -> str:
    width, height = map(int, re.findall(r"\d+", order.value))
    if width not in _SIZES or height not in _SIZES:
        raise UsageError(f"Each side must be from {_SIZES[0]} to {_SIZES[-1]} points.")
    await order.device.resize(width, height)
    return f"resized: {(await report_screen(order.device)).text()}"


async def _appearance(order: Order) -> str:
    await order.device.set_appearance(order.value.lower() == "dark")
    return f"switched to {order.value.lower()}"


async def _location(order: Order) -> str:
    latitude, longitude = map(float, order.value.split(","))
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise UsageError("The latitude comes first and is within ±90; the longitude is within ±180.")
    await order.device.set_location(latitude, longitude)
    return f"moved to latitude {latitude}, longitude {longitude}"


async def _permission(order: Order) -> Result:
    app_id, is_grant = await order.named_app(), order.action == "grant"
    await order.device.set_permission(app_id, "grant" if is_grant else "revoke", order.value)
    return Message(order.done(f"{'granted' if is_grant else 'revoked'} {order.value} for {app_id}"))


def _file_to_send(name: str) -> Path:
    if not (file := Path(name).expanduser().absolute()).is_file():
        raise RnmcpError(f"{quote(str(file), 300)} is not a file.")
    return file


async def _push_file(order: Order) -> Result:
    file = _file_to_send(order.value)
    app_id = (
        await order.named_app() if order.app_id else await only_app_id(order.session, order.device, order.app)
    )
    return Message(f"copied to {one_line(await order.device.push_file(file, order.to, app_id))}")


async def _add_media(order: Order) -> Result:
    await order.device.add_media(file := _file_to_send(order.value))
    return Message(f"added {one_line(file.name)} to the photo library")


async def _start_video(order: Order) -> Result:
    seconds = await order.device.start_video(folder_for(order.session, order.device))
    return Message(f"recording, for at most {seconds // 60} minutes; `device stop_video FILE.mp4` saves it")


async def _stop_video(order: Order) -> Result:
    file = Path(order.value).expanduser().absolute()
    if file.exists() and file.stat().st_size:
        raise RnmcpError(f"{file} exists. The recording is kept: name another file.")
    file.parent.mkdir(parents=True, exist_ok=True)
    await order.device.stop_video(folder_for(order.session, order.device), file)
    return Message(f"saved {file} ({file.stat().st_size:,} bytes)")


def _watched(do: Callable[[Order], Awaitable[str]]) -> Callable[[Order], Awaitable[Result]]:
    return lambda order: with_effects(order.session, order.app, lambda: do(order))


ACTIONS: dict[str, Callable[[Order], Awaitable[Result]]] = {
    "apps": _apps,
    "launch": _launch,
    "stop": _stop,
    "reload": _reload,
    "clear_data": _clear_data,
    "open": _open,
    "key": _watched(_key),
    "rotate": _watched(_rotate),
    "resize": _watched(_resize),
    "appearance": _watched(_appearance),
    "location": _watched(_location),
    "grant": _permission,
    "revoke": _permission,
    "push_file": _push_file,
    "add_media": _add_media,
    "start_video": _start_video,
    "stop_video": _stop_video,
}
