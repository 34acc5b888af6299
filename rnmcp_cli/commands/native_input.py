"""Input through the operating system: where the app has aimed, and on what it cannot see."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from rnmcp_cli.commands.device_choice import current_device, device_of
from rnmcp_cli.commands.effects import Action, Effects, finish_action
from rnmcp_cli.commands.native_outline import NativeScreen, is_native_ref
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device, NativeElement, Unsupported
from rnmcp_cli.devices.geometry import Box, Point
from rnmcp_cli.devices.window import ANSWER_SECONDS
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import AppGone, CallLost
from rnmcp_cli.screen.quoting import quote
from rnmcp_cli.screen.secrets import SECURE_FIELD
from rnmcp_cli.screen.targets import parse_target

# Slow enough to be a drag, which stops where it ends, and quick enough to be no long press.
STROKE_MS = 400
_STROKE_SHARE = 0.6
_RETURN_SECONDS = 1.0
_WHY_NATIVE = {
    "gesture": "This element's gesture is recognised by native code.",
    "view": "This is a native view, which takes no touches from JavaScript.",
    "alert": "An Alert is a native dialog.",
}
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


async def abandon(action: Action) -> None:
    with contextlib.suppress(RnmcpError):
        await action.app.call("abandon", seconds=ANSWER_SECONDS, action=action.answer["action"])


@contextlib.asynccontextmanager
async def _device_for(action: Action) -> AsyncIterator[Device]:
    try:
        yield await device_of(action.session, action.app)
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
    (await device_of(session, await session.app())).check_typable(text)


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
    return bool(await session.candidates()) and await _is_in_front(await session.app())


async def _is_in_front(app: App) -> bool:
    try:
        return not await app.call("isBehind", seconds=ANSWER_SECONDS)
    except (AppGone, CallLost):
        return False


async def with_effects(session: Session, app: App | None, do: Callable[[], Awaitable[str]]) -> Result:
    """Does something to the device and, if an app is there to tell, reports what followed in it.

    `do` returns what it did, in words.
    """
    started, action = time.monotonic(), None
    if app and app.info in session.connected():
        with contextlib.suppress(AppGone, CallLost):
            action = Action(session, app, await app.call("begin", seconds=ANSWER_SECONDS), started)
    try:
        did = await do()
    except RnmcpError:
        if action:
            await abandon(action)
        raise
    if action is None:
        return Message(did)
    try:
        # A dialog takes a moment to close, and only then do the app's timers run again.
        deadline = time.monotonic() + _RETURN_SECONDS
        while (
            action.answer["isBehind"] and time.monotonic() < deadline and not await _is_in_front(action.app)
        ):
            await asyncio.sleep(0.05)
        return await finish_action(action, did)
    except (AppGone, CallLost):
        return Message(f"{did}; the app then closed, reloaded or stopped answering")


async def tap_outside(session: Session, target: str, hold_ms: int, count: int) -> Result:
    device, app = await current_device(session)
    box, name, _ = await _place_of(session, device, target)

    async def touch() -> str:
        await device.tap(box.centre, hold_ms, count)
        return f"{'held' if hold_ms else 'tapped'} {name} through {device.input_route}"

    return await _with_system_screen(session, device, await with_effects(session, app, touch))


async def swipe_outside(
    session: Session, target: str | None, direction: str, distance: float | None
) -> Result:
    device, app = await current_device(session)
    display = (await device.screen()).box
    box, name, element = await _place_of(session, device, target) if target else (display, "the screen", None)
    across, down = _DIRECTIONS[direction]
    extent = box if element else display
    length = distance or _STROKE_SHARE * (extent.width if across else extent.height)
    # Across a box, or from a point.
    lead = length / 2 if box.width and distance is None else 0
    start = Point(box.centre.x - across * lead, box.centre.y - down * lead)

    async def stroke() -> str:
        await device.swipe(start, Point(start.x + across * length, start.y + down * length), STROKE_MS)
        return f"dragged {name} {direction} through {device.input_route}"

    return await _with_system_screen(session, device, await with_effects(session, app, stroke))


async def type_outside(session: Session, ref: str, text: str, submit: bool) -> Result:
    device, app = await current_device(session)
    device.check_typable(text)
    box, _, field = await _place_of(session, device, ref)
    if field is None or field.role != "textbox":
        raise RnmcpError(f"{ref} is not the ref of a text field. `describe_ui` with `native` gives those.")
    if "secure" in field.states:
        session.secrets.learn(SECURE_FIELD, text)

    async def enter() -> str:
        await device.tap(box.centre)
        await device.type_text(text, erase=len(field.value))
        if submit:
            await device.press_key("enter")
        return f"typed into {ref}{' and submitted' * submit} through {device.input_route}"

    return await _with_system_screen(session, device, await with_effects(session, app, enter))


async def _place_of(session: Session, device: Device, target: str) -> tuple[Box, str, NativeElement | None]:
    if not is_native_ref(target):
        point = Point(*parse_target(target).point or ())
        return Box(*point, 0, 0), str(point), None
    element = (await NativeScreen.read(session, device)).find(target)
    name = f"{target} {quote(session.secrets.mask(element.label), 40)}" if element.label else target
    if "disabled" in element.states:
        raise RnmcpError(f"{name} is disabled.")
    if not (seen := element.box.within((await device.screen()).box)):
        raise RnmcpError(f"{name} is off screen. Swipe it into view.")
    return seen, name, element


async def _with_system_screen(session: Session, device: Device, result: Result) -> Result:
    """Where the app has nothing to show for a touch, what the system shows now is the answer."""
    if isinstance(result, Effects) and result.screen and not result.is_behind:
        return result
    try:
        lines = (await NativeScreen.read(session, device)).lines()
    except Unsupported:
        return result
    except RnmcpError as error:
        lines = [f"(unknown: {error})"]
    if isinstance(result, Effects):
        result.screen, result.is_new_screen, result.is_behind = lines, True, False
        return result
    return Message("\n".join([result.text(), "screen", *(f"  {line}" for line in lines)]))
