"""Making through the operating system the input that the app has checked and aimed."""

import contextlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from rnmcp_cli.commands.acting.effects import Action
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.geometry import Point
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS, AppGone, CallLost
from rnmcp_cli.screen.targets import is_native_ref, parse_target

if TYPE_CHECKING:
    from rnmcp_cli.devices.device import Device

# Slow enough to be a drag, which stops where it ends, and quick enough to be no long press.
STROKE_MS = 400
_WHY_NATIVE = {
    "gesture": "This element's gesture is recognised by native code.",
    "view": "This is a native view, which takes no touches from JavaScript.",
    "alert": "An Alert is a native dialog.",
}


async def abandon(action: Action) -> None:
    with contextlib.suppress(RnmcpError):
        await action.app.call("abandon", seconds=BRIEF_CALL_SECONDS, action=action.answer["action"])


async def _device_of(session: Session, app: App) -> "Device":
    # Most actions need no device, and the code for each kind takes long to import.
    from rnmcp_cli.commands.native.device_choice import device_of

    return await device_of(session, app)


@contextlib.asynccontextmanager
async def _device_for(action: Action) -> AsyncIterator["Device"]:
    try:
        yield await _device_of(action.session, action.app)
    except RnmcpError as error:
        await abandon(action)
        why = _WHY_NATIVE.get(action.answer["native"])
        raise RnmcpError(f"{why} {error}" if why else str(error)) from error


async def tap_through_device(action: Action, hold_ms: int, count: int) -> str:
    """Makes the touch if the app has left it to the device. Returns the words that say so."""
    if not action.answer.get("native"):
        return ""
    async with _device_for(action) as device:
        if button := action.answer.get("alertButton"):
            await device.press_alert_button(button["index"], button["text"])
        else:
            await device.check_placement()
            await device.tap(Point(**action.answer["point"]), hold_ms, count)
    return f" through {device.input_route}"


async def swipe_through_device(action: Action) -> str:
    if not action.answer.get("native"):
        return ""
    async with _device_for(action) as device:
        await device.check_placement()
        await device.swipe(Point(**action.answer["from"]), Point(**action.answer["to"]), STROKE_MS)
    return f" through {device.input_route}"


async def check_typable(session: Session, text: str) -> None:
    """Before the field is emptied."""
    (await _device_of(session, await session.app())).check_typable(text)


async def type_through_device(action: Action, submit: bool) -> str:
    if not action.answer.get("native"):
        return ""
    async with _device_for(action) as device:
        await device.type_text(action.answer["entered"])
        if submit:
            await device.press_key("enter")
    return f" through {device.input_route}"


async def is_outside_app(session: Session, target: str | None, native: bool) -> bool:
    """Whether a target belongs to the system's screen, of which the app's tree knows nothing."""
    if target is not None:
        return is_native_ref(target) or (native and parse_target(target).point is not None)
    return native and not await is_app_in_front(session)


async def is_app_in_front(session: Session) -> bool:
    return bool(await session.candidates()) and await is_in_front(await session.app())


async def is_in_front(app: App) -> bool:
    try:
        return not await app.call("isBehind", seconds=BRIEF_CALL_SECONDS)
    except (AppGone, CallLost):
        return False
