"""What a person would look at after a step has failed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rnmcp_cli.commands.debugging.logs import errors_so_far
from rnmcp_cli.commands.dispatch import run_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.network import requests_since
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.outcomes import Evidence

_MAX_ERRORS = 5
_MAX_REQUESTS = 8
_MAX_SCREEN_LINES = 150
_PART_SECONDS = 15


async def gather_evidence(session: Session, with_screenshot: bool) -> Evidence:
    evidence = Evidence()
    if not session.connected():
        # It raises where the app left none, and the step has already said that there is no app.
        with suppress(RnmcpError):
            evidence.errors = (await run_command(session, "logs", {"level": "error"})).text().split("\n")
        return evidence
    async with _part(evidence, "screen"):
        lines = (await run_command(session, "describe_ui", {})).text().split("\n")
        rest = [f"… {len(lines) - _MAX_SCREEN_LINES:,} more lines"] if lines[_MAX_SCREEN_LINES:] else []
        evidence.screen = [*lines[:_MAX_SCREEN_LINES], *rest]
    # An app that gave no screen would keep the rest waiting just as long.
    if evidence.screen:
        async with _part(evidence, "errors and requests"):
            since = await session.first_moment()
            errors = await errors_so_far(session)
            evidence.errors = [each.line() for each in errors[-_MAX_ERRORS:]]
            evidence.requests = [
                each.line() for each in (await requests_since(session, since))[-_MAX_REQUESTS:]
            ]
    if with_screenshot:
        async with _part(evidence, "screenshot"):
            evidence.pngs = [*(await run_command(session, "take_screenshot", {})).images()]
    return evidence


@asynccontextmanager
async def _part(evidence: Evidence, name: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PART_SECONDS):
            yield
    except (RnmcpError, TimeoutError) as error:
        reason = str(error).partition("\n")[0] or f"there was no answer within {_PART_SECONDS} s"
        evidence.notes.append(f"no {name}: {reason}")
