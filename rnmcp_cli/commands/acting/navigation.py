"""`navigate`."""

import re
from typing import Annotated, Any

from rnmcp_cli.commands.acting.conditions import route_is
from rnmcp_cli.commands.acting.effects import begin_action, finish_action
from rnmcp_cli.commands.native.native_input import is_app_in_front
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError, did_you_mean
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import name_or_quote, one_line

_LINK = re.compile(r"[A-Za-z][\w+.-]*:/")
_REFUSALS = {
    "no navigator": "No React Navigation or Expo Router navigator is mounted. Tap the app's controls. If a "
    "failed render has emptied the screen, `device reload` restarts the app.",
    "no history": "There is no screen to go back to.",
    "modal stays": "The open Modal has no onRequestClose, so back does not close it. Tap its controls.",
    "no links": "The app does not listen for links: nothing has subscribed to Linking's url event.",
    "no paths": "This app has no `linking` prefixes, so it has no paths. Pass a route's name.",
    "no path": "No Expo Router route has this path.",
    "no linked path": "No screen in the app's `linking` has this path.",
    "deep params": "A path carries only texts, numbers and booleans as params. Pass a route's name.",
}


@command("navigate back", """navigate Detail --params '{"id": 3}'""", "navigate morningfeed://posts/3")
async def navigate(
    session: Session,
    to: Annotated[str, "back, route name, /path or deep link"],
    params: dict[str, Any] | None = None,
) -> Result:
    """Go straight to a screen and report the effects. It skips the UI, so it proves nothing about the way
    there.

    `back` closes an open Modal first. A route inside a navigator that is not mounted yet is written
    `Outer/Inner`. A path needs Expo Router, or React Navigation's `linking`. A deep link goes through the
    device where the app is closed or not in front; `device open` always sends it that way.
    """
    to = "back" if to.strip().lower() == "back" else to.strip()
    is_link = bool(_LINK.match(to))
    if params is not None and (is_link or to == "back"):
        raise UsageError("params go with a route name or a path. A deep link carries its own, in its query.")
    if is_link and not await is_app_in_front(session):
        from rnmcp_cli.commands.native.device import carry_out

        return await carry_out(session, "open", to)
    shown = one_line(session.secrets.mask(to), 200)
    action = await begin_action(
        session,
        "navigate",
        None,
        lambda answer: _refusal(answer, shown),
        to=to,
        params=params,
        isLink=is_link,
    )
    effects = await finish_action(
        action, "went back" if to == "back" else f"jumped to {shown}, skipping the UI"
    )
    # A navigator that was not mounted yet opens its first screen in place of one that it does not have.
    if not is_link and "/" in to and not to.startswith("/"):
        arrival = await route_is(session, to).check()
        effects.failure = (
            None if arrival.holds else f"That did not lead to {shown}: {await arrival.describe()}."
        )
    return effects


def _refusal(answer: Json, to: str) -> RnmcpError | None:
    if answer["obstacle"] == "no route":
        routes = answer["routes"]
        return RnmcpError(
            f"No mounted navigator has a route {to}.{did_you_mean(to, routes)} The routes now: "
            f"{', '.join(map(name_or_quote, routes[:60]))}. One further inside is written Outer/Inner."
        )
    return RnmcpError(_REFUSALS[answer["obstacle"]]) if answer["obstacle"] in _REFUSALS else None
