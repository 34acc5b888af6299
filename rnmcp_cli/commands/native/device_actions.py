"""What each action of `device` does."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import cast

from rnmcp_cli.commands.acting.effects import Effects
from rnmcp_cli.commands.native import app_actions
from rnmcp_cli.commands.native.device_choice import folder_for
from rnmcp_cli.commands.native.order import Order
from rnmcp_cli.commands.native.orientation import report_screen
from rnmcp_cli.commands.native.outside_input import with_effects
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.devices.geometry import ORIENTATIONS, Orientation
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.screen.quoting import one_line, quote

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


async def _key(order: Order) -> str:
    await order.device.press_key(order.value)
    return f"pressed {order.value.lower()}"


async def _rotate(order: Order) -> str:
    device, value = order.device, order.value.lower()
    if value == "auto":
        await device.rotate(None)
        return "the orientation is no longer fixed; a device with no sensor is in portrait"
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
    app_id = await order.app_if_known()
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


def _redrawn(do: Callable[[Order], Awaitable[str]]) -> Callable[[Order], Awaitable[Result]]:
    """For a change of layout or colours. An outline holds neither, and would say that nothing happened."""

    async def act(order: Order) -> Result:
        result = await _watched(do)(order)
        if isinstance(result, Effects) and replace(result, notes=[]) == Effects(result.did, result.ms):
            order.session.notify(*result.notes)
            return Message(result.did)
        return result

    return act


ACTIONS: dict[str, Callable[[Order], Awaitable[Result]]] = {
    "apps": app_actions.list_apps,
    "launch": app_actions.launch_app,
    "stop": app_actions.stop_app,
    "reload": app_actions.reload_app,
    "clear_data": app_actions.clear_data,
    "open": app_actions.open_url,
    "key": _watched(_key),
    "rotate": _redrawn(_rotate),
    "resize": _redrawn(_resize),
    "appearance": _redrawn(_appearance),
    "location": _watched(_location),
    "grant": _permission,
    "revoke": _permission,
    "push_file": _push_file,
    "add_media": _add_media,
    "start_video": _start_video,
    "stop_video": _stop_video,
}
