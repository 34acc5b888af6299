"""Acting on what the app cannot see: a system dialog, a bare point, or the device itself."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable

from rnmcp_cli.commands.acting.effects import Action, Effects, finish_action
from rnmcp_cli.commands.native.device_choice import current_device
from rnmcp_cli.commands.native.native_input import STROKE_MS, abandon, is_in_front
from rnmcp_cli.commands.native.outline import NativeScreen
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device, NativeElement, Unsupported
from rnmcp_cli.devices.geometry import Box, Point
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS, AppGone, CallLost
from rnmcp_cli.screen.quoting import quote
from rnmcp_cli.screen.secrets import SECURE_FIELD
from rnmcp_cli.screen.targets import is_native_ref, parse_target

_STROKE_SHARE = 0.6
_RETURN_SECONDS = 1.0
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


async def with_effects(session: Session, app: App | None, do: Callable[[], Awaitable[str]]) -> Result:
    """Does something to the device and, if an app is there to tell, reports what followed in it.

    `do` returns what it did, in words.
    """
    started, action = time.monotonic(), None
    if app and app.info in session.connected():
        with contextlib.suppress(AppGone, CallLost):
            action = Action(session, app, await app.call("begin", seconds=BRIEF_CALL_SECONDS), started)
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
        while action.answer["isBehind"] and time.monotonic() < deadline and not await is_in_front(action.app):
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
