"""Asking the app about a target."""

from typing import Any

from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import BEHIND, unobstructed
from rnmcp_cli.screen.outline import Outline
from rnmcp_cli.screen.targets import parse_target


async def ask_about(session: Session, method: str, target: str | None, **params: Any) -> Json:
    """Raises Obstructed where the target does not name exactly one element that the method can use."""
    parsed = None if target is None else parse_target(target)
    app = await session.app()
    answer = await app.call(method, target=parsed and parsed.wire, **params)
    if answer.get("isBehind"):
        session.notify(BEHIND)
    return await unobstructed(answer, parsed, app, session.secrets)


async def locate(session: Session, target: str) -> Element:
    """The one match, which a person can see, with its bounds."""
    return Element.read((await ask_about(session, "locate", target))["element"], session.secrets)


async def read_outline(session: Session, target: str | None = None) -> Outline:
    return Outline.read(await ask_about(session, "describe", target), session.secrets)
