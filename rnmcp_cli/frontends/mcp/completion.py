"""Completing the argument of a resource template or a prompt, from the source and the running app."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import mcp_types as types

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.mcp.tools import Context

if TYPE_CHECKING:
    from rnmcp_cli.commands.session import Session

# The protocol's own limit.
MAX_VALUES = 100
_APP_SECONDS = 2


async def complete(context: Context, params: types.CompleteRequestParams) -> types.CompleteResult:
    from rnmcp_cli.screen.quoting import printable

    words: list[str] = []
    # Reading the resource says what is wrong; a person who is typing gets no suggestions.
    with suppress(RnmcpError, TimeoutError):
        words = await _words_for(await context.lifespan_context.session(), params.argument.name)
    typed = params.argument.value.casefold()
    fitting = [
        word for word in dict.fromkeys(words) if word.casefold().startswith(typed) and word == printable(word)
    ]
    return types.CompleteResult(
        completion=types.Completion(
            values=fitting[:MAX_VALUES], total=len(fitting), has_more=len(fitting) > MAX_VALUES
        )
    )


async def _words_for(session: "Session", variable: str) -> list[str]:
    from rnmcp_cli.commands.components.choice import app_and_sources
    from rnmcp_cli.commands.registry import find_command

    if variable == "level":
        return list(find_command("logs").parameter("level").choices)
    if variable == "name":
        _, sources = await app_and_sources(session)
        return sorted(each.name for each in await asyncio.to_thread(sources.components))
    async with asyncio.timeout(_APP_SECONDS):
        return await _words_of_app(session, variable)


async def _words_of_app(session: "Session", variable: str) -> list[str]:
    from rnmcp_cli.commands.locating import read_outline
    from rnmcp_cli.commands.traffic.network import requests_since

    match variable:
        case "component":
            holders = await (await session.app()).call("surveyState")
            return [each["name"] for each in (*holders["components"], *holders["stores"])]
        case "ref":
            return [line.element.ref for line in (await read_outline(session)).lines if line.element.ref]
        case "selector":
            words = await (await session.app()).call("vocabulary")
            return [*sorted(f"#{each}" for each in words["testIds"]), *sorted(words["names"])]
        case "id":
            return [str(request.id) for request in reversed(await requests_since(session, 0))]
    return []
