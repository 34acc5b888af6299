"""`tap`, `type_text` and `swipe`."""

from typing import Annotated, Literal

from rnmcp_cli.commands.acting.effects import Action, Effects, begin_action, finish_action
from rnmcp_cli.commands.native import native_input
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import explain
from rnmcp_cli.screen.quoting import quote
from rnmcp_cli.screen.targets import Target, parse_target

MAX_TEXT_LENGTH = 100_000
SEARCH_MS = 30_000

Direction = Literal["up", "down", "left", "right"]
Native = Annotated[bool, "through the OS"]


@command("tap \"Button[title='로그인']\"", "tap e7 --hold-ms 600", "tap 120,340 --count 2")
async def tap(
    session: Session,
    target: str,
    hold_ms: Annotated[int, "600 for a long press", Between(0, 10_000)] = 0,
    count: Annotated[int, Between(1, 20)] = 1,
    native: Native = False,
    webview: Annotated[str | None, "target is then CSS"] = None,
) -> Result:
    """Tap like a finger, wait for what that starts, and report every effect: screen, route, requests,
    state, errors.

    The target must match one element that is on the active screen, enabled and on top. It is scrolled into
    view, and the keyboard is closed if it is in the way. See [acting](acting.md).
    """
    if webview is not None:
        from rnmcp_cli.commands.native.webviews import tap_in_page

        return await tap_in_page(session, webview, target, hold_ms, count, native)
    if await native_input.is_outside_app(session, target, native):
        from rnmcp_cli.commands.native.outside_input import tap_outside

        return await tap_outside(session, target, hold_ms, count)
    busy_ms = count * (hold_ms + 100)
    action = await begin_action(
        session, "tap", parse_target(target), busy_ms=busy_ms, holdMs=hold_ms, count=count, native=native
    )
    route = await native_input.tap_through_device(action, hold_ms, count)
    taps = action.answer.get("taps", count)
    did = f"{'held' if hold_ms else 'tapped'} {action.element.name()}{f' {taps} times' * (taps > 1)}"
    effects = await finish_action(action, did + route)
    if taps < count:
        effects.notes.append(f"it was gone after {taps} of the {count} taps")
    if action.answer.get("declined"):
        effects.failure = f"{action.element.name()} declined the touch, as a disabled control does."
    elif action.answer.get("unheard"):
        effects.notes.append("nothing there handles a touch")
    return effects


@command("type_text #email demo@example.com", 'type_text #search "소금빵" --submit', positionals=2)
async def type_text(
    session: Session, target: str, text: str, submit: bool = False, native: Native = False
) -> Result:
    """Replace a field's text (any script), optionally press return, and report the effects.

    The field is focused first. Its `maxLength` applies, and where the app then changes the text, the reply
    says what the field holds. An empty text clears it. A field that has the focus need not be visible.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise UsageError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
    if await native_input.is_outside_app(session, target, native):
        from rnmcp_cli.commands.native.outside_input import type_outside

        return await type_outside(session, target, text, submit)
    if native:
        await native_input.check_typable(session, text)
    action = await begin_action(
        session, "typeText", parse_target(target), _unseen_field, text=text, submit=submit, native=native
    )
    route = await native_input.type_through_device(action, submit)
    field, entered = action.element, action.answer["entered"]
    effects = await finish_action(
        action, f"typed into {field.ref} {field.tag}".strip() + " and submitted" * submit + route
    )
    if "cutAt" in action.answer:
        effects.notes.append(f"maxLength cut the text to {action.answer['cutAt']} characters")
    held = await action.app.call("fieldText", ref=action.answer["fieldRef"])
    if held is not None and held != entered and not (submit and not held):
        shown = session.secrets.mask_secure(held) if action.answer["secure"] else session.secrets.mask(held)
        effects.notes.append(f"the app changed the text: the field holds {quote(shown, 200)}")
    return effects


def _unseen_field(answer: Json) -> RnmcpError | None:
    if answer["obstacle"] not in ("transparent", "no size"):
        return None
    return RnmcpError("That field cannot be seen. Tap what gives it the focus, and then type into it.")


@command(
    "swipe --direction up", "swipe #feed --direction down", "swipe #feed --until ':text(\"감자 수프 5\")'"
)
async def swipe(
    session: Session,
    target: Annotated[str | None, "default: the main list"] = None,
    direction: Annotated[Direction | None, "of the finger: up shows what is below"] = None,
    until: Annotated[str | None, "selector to scroll into view"] = None,
    distance: Annotated[float | None, "points", Between(1, 1e7)] = None,
    native: Native = False,
) -> Result:
    """Scroll, drag, or pull to refresh (down at the top), and report the effects.

    One swipe moves most of a page. `until` also reaches a row that is not mounted yet: it searches in
    `direction` first and then the other way, lets the list load further pages, and gives up after 30
    seconds.
    """
    sought = None if until is None else parse_target(until)
    if sought and sought.point:
        raise UsageError("until takes a selector or a ref, not a point.")
    is_outside = await native_input.is_outside_app(session, target, native)
    if sought and (native or is_outside):
        raise UsageError(
            "until searches from inside the app, so it goes with neither `native` nor a native ref."
        )
    direction = direction or (None if sought else "up")
    if direction and is_outside:
        from rnmcp_cli.commands.native.outside_input import swipe_outside

        return await swipe_outside(session, target, direction, distance)
    action = await begin_action(
        session,
        "swipe",
        None if target is None else parse_target(target),
        lambda answer: (
            RnmcpError(f"{sought} is gone. A selector also finds a row that is no longer mounted.")
            if answer["obstacle"] == "until gone"
            else None
        ),
        busy_ms=SEARCH_MS + 10_000 if sought else 0,
        direction=direction,
        until=sought and sought.wire,
        distance=distance,
        native=native,
        ms=SEARCH_MS,
    )
    if sought:
        return await _finish_search(action, sought)
    moved, name = action.answer.get("moved"), _swiped(action)
    match action.answer["did"]:
        case "refresh":
            return await finish_action(action, f"pulled {name} to refresh")
        case "refreshing":
            effects = await finish_action(action, f"pulled {name}")
            effects.notes.append("it is still refreshing, so a pull starts nothing")
            return effects
        case "scroll":
            effects = await finish_action(action, f"swiped {name} {direction} by {round(moved or 0)} points")
            if not moved:
                effects.notes.append("it is at its end; `direction` is the finger's")
            elif distance and moved < distance - 1:
                effects.notes.append("that was the end of what it had laid out; `until` also goes past that")
            return effects
    route = await native_input.swipe_through_device(action)
    return await finish_action(action, f"dragged {name} {direction}{route}")


def _swiped(action: Action) -> str:
    if not action.answer.get("element"):
        return "the screen"
    return f"{action.element.ref} {action.element.tag}".strip()


async def _finish_search(action: Action, sought: Target) -> Effects:
    answer, secrets = action.answer, action.session.secrets
    if not answer.get("found"):
        effects = await finish_action(action, f"searched {_swiped(action)}")
        extent = (
            f"in {SEARCH_MS // 1000} s of scrolling; repeat to go on"
            if answer.get("gaveUp")
            else "from end to end"
        )
        effects.failure = f"Nothing matches {sought} {extent}."
        return effects
    effects = await finish_action(action, f"scrolled to {Element.read(answer['found'], secrets).name()}")
    if answer.get("unseen"):
        effects.failure = await explain(answer["unseen"], sought, action.app, secrets)
    return effects
