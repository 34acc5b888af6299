"""The copies of errors that the hub keeps, from runs of an app that has reloaded or died."""

import json
import time

from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json

# Beside a running app, an earlier run's errors are worth showing for this long.
RECENT_SECONDS = 600


async def ended_runs(session: Session, scope: str) -> dict[str, int]:
    """The moment of the last error of each run that has reloaded or died."""
    copies = _of_ended_runs(session, await _copies_of_errors(session, scope))
    return {copy["run"]: copy["at"] for copy in sorted(copies, key=lambda copy: copy["at"])}


async def errors_before_reloads(session: Session, app: App, started: dict[str, int]) -> list[Json]:
    """Those of the app's ended runs, after each run's moment in `started`."""
    return [
        copy
        for copy in _of_ended_runs(session, await _copies_of_errors(session, app.info.scope))
        if copy["platform"] == app.info.platform and copy["at"] > started.get(copy["run"], 0)
    ]


async def _copies_of_errors(session: Session, scope: str) -> list[Json]:
    copies = [json.loads(body) for body in await session.hub.ask(scope, "last_errors")]
    for copy in copies:
        for _, name, value in copy["secrets"]:
            session.secrets.learn(name, value)
    return copies


def _of_ended_runs(session: Session, copies: list[Json]) -> list[Json]:
    live = {app.run for app in session.hub.apps}
    return [copy for copy in copies if copy["run"] not in live]


async def earlier_errors(session: Session, scope: str, running: App | None) -> list[Json]:
    """Those of the latest run that sent any to the hub, other than a run that can still be asked."""
    copies = await _copies_of_errors(session, scope)
    if running:
        copies = [
            copy
            for copy in _of_ended_runs(session, copies)
            if copy["platform"] == running.info.platform
            and time.time() - copy["time"] / 1000 < RECENT_SECONDS
        ]
    latest = {
        json.dumps([copy["origin"], copy["args"]]): copy
        for copy in copies
        if copy["run"] == copies[-1]["run"]
    }
    return sorted(latest.values(), key=lambda copy: copy["at"])
