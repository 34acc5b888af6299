"""Noting each command that changes or checks the app on its session's trail."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict

from rnmcp_cli.commands.history.stable_selectors import BACK_BUTTON, stable_selector
from rnmcp_cli.commands.history.trail import Sight, Taken, target_names
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import NoApp, Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.client import CallLost
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.targets import is_ref

ENDING_A_RUN = ("reload", "stop", "clear_data")
_ALWAYS = ("tap", "type_text", "swipe", "navigate", "set_state", "expect", "evaluate")
_KEPT_RUNS = 3
# An app that no longer answers must not hold up the reload that cures it.
_STUCK_SECONDS = 2


async def recorded(
    session: Session, name: str, arguments: Json, run: Callable[[], Awaitable[Result]]
) -> Result:
    trail = session.trail
    if not (trail.is_on and _is_a_step(name, arguments)):
        return await run()
    stable = dict(arguments)
    # Now, since the step may remove the element.
    for key in (key for key in target_names(arguments) if is_ref(arguments[key])):
        stable[key] = await _selector_for(
            session, arguments[key], name == "set_state" or "state" in arguments
        )
    if stable.get("target") == BACK_BUTTON and is_ref(arguments["target"]):
        name, stable = ("navigate", {"to": "back"}) if name == "tap" else (name, dict(arguments))
    if name == "device" and arguments["action"] in ENDING_A_RUN and trail.steps and session.connected():
        with suppress(RnmcpError, TimeoutError):
            async with asyncio.timeout(_STUCK_SECONDS):
                await keep_requests(session)
    before = session.connected()
    # `expect` may run beside an action, and must leave alone what that sees.
    if name != "expect":
        trail.sight = None
    began = time.time()
    result = await run()
    sight = None if name == "expect" else trail.sight
    if not result.has_failed():
        apps = (before if name == "device" else None) or session.connected()
        trail.add(Taken(name, stable, apps[0].run if apps else None, began, sight))
        if trail.is_in_app and apps and apps == session.connected():
            with suppress(RnmcpError):
                await (await session.app()).call(
                    "keepStep", seconds=_STUCK_SECONDS, step=asdict(trail.steps[-1])
                )
    return result


async def recall_steps(session: Session) -> None:
    """Puts on the trail what the app holds of it."""
    kept = await (await session.app()).call("keptSteps")
    session.trail.dropped = kept["dropped"]
    session.trail.steps.clear()
    session.trail.steps.extend(
        Taken(**{**each, "sight": each["sight"] and Sight(**each["sight"])}) for each in kept["steps"]
    )


async def _selector_for(session: Session, ref: str, exact: bool) -> str:
    """Keeping a record is never the reason that a command fails."""
    try:
        return await stable_selector(session, ref, exact) or ref
    except (CallLost, NoApp):
        raise
    except RnmcpError:
        return ref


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
