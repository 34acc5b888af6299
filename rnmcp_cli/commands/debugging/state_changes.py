"""The history of state, as lines."""

from dataclasses import dataclass
from itertools import groupby

from rnmcp_cli.commands.locating import ask_about
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import name_or_quote
from rnmcp_cli.screen.secrets import MASK, Secrets
from rnmcp_cli.screen.values import inline, masked_under, write_path

_VALUE_WIDTH = 80
_MAX_STEPS_SHOWN = 3


@dataclass
class StateChange:
    # Such as LoginScreen.error.
    name: str
    # Tells apart components of one name.
    instance: int
    # Each value in turn, from the one before the first change.
    values: list[str]
    ms_ago: int
    # Made by a poll or a clock, while an action was under way.
    background: bool

    def line(self) -> str:
        shown = (
            self.values if len(self.values) <= _MAX_STEPS_SHOWN else [self.values[0], "…", self.values[-1]]
        )
        return f"{self.name}: {' → '.join(shown)}"


@dataclass
class StateHistory(Result):
    how_to_narrow = "pass a `target` or a `path`"

    changes: list[StateChange]
    older: int

    def text(self) -> str:
        older = [f"… {self.older:,} older changes are not shown."] if self.older else []
        lines = [f"{change.ms_ago / 1000:.1f}s ago  {change.line()}" for change in self.changes]
        return "\n".join([*older, *lines]) or "No state has changed."


async def read_history(
    session: Session, target: str | None, limit: int, since: int | None = None, until: int | None = None
) -> StateHistory:
    answer = await ask_about(
        session, "stateChanges", target, name=target, limit=limit, since=since, until=until
    )
    # A variable that follows a password field has also held its first letters, and its slips.
    typed_into = {
        _variable(change)
        for change in answer["changes"]
        if any(
            isinstance(value, str) and session.secrets.is_partly_typed(value) for value in change["values"]
        )
    }
    changes = [_read(each, session.secrets, _variable(each) in typed_into) for each in answer["changes"]]
    return StateHistory(changes, answer["omitted"] + answer["dropped"])


def merged(changes: list[StateChange]) -> list[StateChange]:
    """One entry for each variable, in the order in which they first changed."""
    firsts: dict[tuple[str, int], int] = {}
    for change in changes:
        firsts.setdefault((change.name, change.instance), len(firsts))
    in_order = sorted(changes, key=lambda change: firsts[change.name, change.instance])
    runs = (list(run) for _, run in groupby(in_order, key=lambda change: (change.name, change.instance)))
    return [
        StateChange(
            run[0].name,
            run[0].instance,
            [run[0].values[0], *(each.values[1] for each in run)],
            run[-1].ms_ago,
            False,
        )
        for run in runs
    ]


def _variable(change: Json) -> tuple[object, ...]:
    return change["owner"], change["instance"], *change["path"]


def _read(change: Json, secrets: Secrets, is_typed_into: bool) -> StateChange:
    values = [MASK if is_typed_into and each and isinstance(each, str) else each for each in change["values"]]
    path = write_path([*map(secrets.mask_key, change["path"])])
    return StateChange(
        name=name_or_quote(change["owner"]) + ("." if path[:1] not in "[" else "") + path,
        instance=change["instance"],
        values=[inline(masked_under(change["path"], value, secrets), _VALUE_WIDTH) for value in values],
        ms_ago=change["ago"],
        background=change["background"],
    )
