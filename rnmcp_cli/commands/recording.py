"""Noting each command that changes or checks the app on its session's trail."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.trail import Taken, is_ref, target_names
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.protocol import Json

ENDING_A_RUN = ("reload", "stop", "clear_data")
_ALWAYS = ("tap", "type_text", "swipe", "navigate", "set_state", "expect", "evaluate")
_KEPT_RUNS = 3
# A reload is also the cure for an app that no longer answers.
_BEFORE_RELOAD_SECONDS = 2


async def recorded(
    session: Session, name: str, arguments: Json, run: Callable[[], Awaitable[Result]]
) -> Result:
    trail = session.trail
    if not (trail.is_on and _is_a_step(name, arguments)):
        return await run()
    stable = dict(arguments)
    # Now, since the step may remove the element.
    for key in (key for key in target_names(arguments) if is_ref(arguments[key])):
        from rnmcp_cli.commands.stable_selectors import stable_selector

        is_about_state = name == "set_state" or "state" in arguments
        stable[key] = await stable_selector(session, arguments[key], is_about_state) or arguments[key]
    if name == "device" and arguments["action"] in ENDING_A_RUN and trail.steps and session.connected():
        with suppress(RnmcpError, TimeoutError):
            async with asyncio.timeout(_BEFORE_RELOAD_SECONDS):
                await keep_requests(session)
    before = session.connected()
    result = await run()
    # `expect` may run beside an action, and must not take what that saw.
    sight, trail.sight = (None, trail.sight) if name == "expect" else (trail.sight, None)
    if not result.has_failed():
        apps = (before if name == "device" else None) or session.connected()
        trail.add(Taken(name, stable, apps[0].run if apps else None, sight))
    return result


async def keep_requests(session: Session) -> None:
    """The app holds them only until it reloads."""
    app, kept = await session.app(), session.trail.requests
    listed = (await app.call("requests"))["requests"]
    opened = [await app.call("request", id=summary["id"]) for summary in listed]
    kept[app.info.run] = [each for each in opened if "summary" in each]
    for run in [*kept][:-_KEPT_RUNS]:
        del kept[run]


def _is_a_step(name: str, arguments: Json) -> bool:
    match name:
        case "network_mock":
            return bool(arguments)
        case "device":
            return arguments.get("action", "list") not in ("list", "use", "apps", "start_video", "stop_video")
        case "take_screenshot":
            return "baseline" in arguments
    return name in _ALWAYS
