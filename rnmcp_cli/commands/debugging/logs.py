"""`logs`: console output and errors, also of an app that has reloaded or died."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from rnmcp_cli.commands.budget import listing_heading, newest_that_fit
from rnmcp_cli.commands.debugging.kept_errors import RECENT_SECONDS, earlier_errors, errors_before_reloads
from rnmcp_cli.commands.debugging.log_entries import LogEntry, entries_from, message_of
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.scope import app_or_scope
from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import CallLost
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of
from rnmcp_cli.source.symbolicate import Running

# How long Metro may take over source lines: in the reply to an action, and in `logs`.
ACTION_METRO_SECONDS = 1.0
METRO_SECONDS = 10.0
MAX_EARLIER_ERRORS = 5

Level = Literal["debug", "log", "info", "warn", "error"]
_METHODS: dict[str | None, list[str]] = {
    "debug": ["debug", "trace"],
    "log": ["log", "table"],
    "info": ["info"],
    "warn": ["warn", "error"],
    "error": ["error"],
}


@dataclass
class Logs(Result):
    how_to_narrow: ClassVar[str] = "narrow it with `level`, `grep` or `limit`"

    entries: list[LogEntry] = field(default_factory=list)
    # How many entries match, and how many errors are among those that `limit` left out.
    total: int = 0
    errors_left_out: int = 0
    # Lines that the app no longer keeps.
    dropped: int = 0
    # The last errors of a run that has ended.
    earlier: list[LogEntry] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    # Why the app itself could not be asked.
    absence: str = ""

    def text(self) -> str:
        lines = [self.absence.partition("\n")[0]] if self.absence else []
        lines += self.crashes
        if self.earlier:
            lines.append("Its last errors:" if self.absence else "Errors from before the app reloaded:")
            lines += [f"  {line}" for entry in self.earlier for line in entry.lines(300, bool(self.absence))]
        if not self.absence:
            lines += self._current_lines("\n".join(lines))
        return "\n".join(lines)

    def _current_lines(self, beside: str) -> list[str]:
        limit = 4_000 if len(self.entries) <= 3 else 400
        blocks = newest_that_fit(
            self.entries, lambda entry: "\n".join(entry.lines(limit, entry.level != "warn")), beside
        )
        unshown = self.entries[: len(self.entries) - len(blocks)]
        errors = self.errors_left_out + sum(entry.level == "error" for entry in unshown)
        heading = listing_heading(len(blocks), self.total, "entry", "entries")
        heading += " since then" * bool(self.earlier)
        if errors:
            heading += f"; {count_of(errors, 'error')} among the rest, which level=error shows"
        if self.dropped:
            heading += f"; {count_of(self.dropped, 'older line')} dropped"
        return [heading, *blocks]


@command("logs", "logs warn", "logs --grep login --limit 5", read_only=True)
async def logs(
    session: Session,
    level: Annotated[Level | None, "warn includes error"] = None,
    grep: Annotated[str | None, "text or regex"] = None,
    limit: Annotated[int, Between(1, 1400)] = 30,
) -> Logs:
    """Console output, uncaught errors and rejections, with source lines. Also after a crash or reload.

    The newest `limit` entries are shown, oldest first, with repeats folded into a count. `grep` ignores
    letter case. Long messages are shown whole once three entries or fewer match.
    """
    is_wanted = _filter(session, grep)
    app, scope, absence = await app_or_scope(session)
    result = Logs()
    if app:
        try:
            answer = await app.call("logs", levels=_METHODS.get(level), limit=None if grep else limit)
            result = await _current_logs(session, app, answer, level, is_wanted, limit)
        except CallLost as lost:
            absence = lost
    earlier = await earlier_errors(session, scope, None if absence else app)
    if absence or "error" in _METHODS.get(level, ["error"]):
        from rnmcp_cli.commands.debugging.native_crashes import crash_reports

        crashes = await crash_reports(session, app, RECENT_SECONDS)
        result.crashes = [report for report in crashes if is_wanted({"args": [report]})]
    if absence and not earlier and not result.crashes:
        raise absence
    if absence or "error" in _METHODS.get(level, ["error"]):
        wanted = [raw for raw in earlier if is_wanted(raw)][-(limit if absence else MAX_EARLIER_ERRORS) :]
        folder = app.folder if app else session.app_dir
        described = [(Running(raw["run"], None), raw) for raw in wanted]
        result.earlier = await entries_from(described, session.secrets, folder, METRO_SECONDS)
    result.absence = str(absence or "")
    return result


async def problems_since(
    session: Session, since: int, metro_seconds: float = ACTION_METRO_SECONDS
) -> list[LogEntry]:
    """Warnings and errors after a moment of the app's journal, oldest first."""
    return (await _entries_since(session, metro_seconds, since=since, levels=_METHODS["warn"]))[0]


async def errors_so_far(session: Session) -> list[LogEntry]:
    """Since the flow that is running began, across its reloads; with no flow, since the app started."""
    app, started = await session.app(), session.flow_start
    copies = [] if started is None else await errors_before_reloads(session, app, started)
    described = [(Running(copy["run"], None), copy) for copy in copies]
    earlier = await entries_from(described, session.secrets, app.folder, ACTION_METRO_SECONDS)
    problems = await problems_since(session, await session.first_moment())
    return [*earlier, *(each for each in problems if each.level == "error")]


async def lines_since(session: Session, since: int, until: int | None = None, limit: int = 200) -> list[str]:
    entries, total = await _entries_since(session, since=since, until=until, limit=limit)
    skipped = [f"… {total - limit:,} earlier entries, which `logs` has"] if total > limit else []
    return [*skipped, *(f"{entry.level} {entry.line(1_000)}" for entry in entries)]


async def _entries_since(
    session: Session, metro_seconds: float = ACTION_METRO_SECONDS, **query: Any
) -> tuple[list[LogEntry], int]:
    app = await session.app()
    answer = await app.call("logs", **query)
    described = [(Running(app.info.run, answer["edits"]), raw) for raw in answer["entries"]]
    return await entries_from(described, session.secrets, app.folder, metro_seconds), answer["total"]


def _filter(session: Session, grep: str | None) -> Callable[[Json], bool]:
    """Searches the masked text, so that it cannot be used to guess a secret."""
    if not grep:
        return lambda raw: True
    try:
        pattern = re.compile(f"(?:{grep})|{re.escape(grep)}", re.IGNORECASE)
    except (re.error, OverflowError, RecursionError):
        pattern = re.compile(re.escape(grep), re.IGNORECASE)
    return lambda raw: bool(pattern.search(message_of(raw["args"], session.secrets)))


async def _current_logs(
    session: Session, app: App, answer: Json, level: str | None, is_wanted: Callable[[Json], bool], limit: int
) -> Logs:
    found = list(filter(is_wanted, answer["entries"]))
    described = [(Running(app.info.run, answer["edits"]), raw) for raw in found[-limit:]]
    return Logs(
        await entries_from(described, session.secrets, app.folder, METRO_SECONDS),
        total=answer["total"] - len(answer["entries"]) + len(found),
        errors_left_out=answer["earlierErrors"] + sum(raw["level"] == "error" for raw in found[:-limit]),
        dropped=sum(
            count for name, count in answer["dropped"].items() if name in _METHODS.get(level, [name])
        ),
    )
