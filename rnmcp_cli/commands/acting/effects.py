"""An action from end to end: wait for its target, act, wait for what it started, and report all of it."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from rnmcp_cli.commands.debugging.logs import problems_since
from rnmcp_cli.commands.debugging.state_changes import merged, read_history
from rnmcp_cli.commands.freshness import await_refresh, staleness
from rnmcp_cli.commands.history.trail import Sight
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.network import requests_since
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import CALL_SECONDS
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.diff import differences, is_new_screen
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import BEHIND, unobstructed
from rnmcp_cli.screen.outline import Outline
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.screen.targets import Target

SETTLE_MS = 5_000
_MAX_LINES = 12
# What a render that is under way may put right.
_PASSING_OBSTACLES = {
    "no match",
    "hidden",
    "disabled",
    "covered",
    "transparent",
    "no size",
    "off screen",
    "untouchable",
}
# A store of a kind that is not watched, or an object changed in place, may have changed all the same.
_NOTHING = "nothing happened on screen or on the network, and no hook or known store has a new value"
_PREPARATIONS = {"scroll": "scrolling to it", "keyboard": "closing the keyboard"}

_T = TypeVar("_T")


@dataclass
class Action:
    """Begun in the app, which is now noting what follows."""

    session: Session
    app: App
    answer: Json
    started: float

    @property
    def element(self) -> Element:
        return Element.read(self.answer["element"], self.session.secrets)


@dataclass
class Effects(Result):
    how_to_narrow = "use `describe_ui` with a target, `logs` or `network`"

    did: str
    ms: int
    # What was not finished when the wait gave up.
    running: list[str] = field(default_factory=list)
    route: str | None = None
    network: list[str] = field(default_factory=list)
    state: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The whole screen where `is_new_screen`, and otherwise what changed on it.
    screen: list[str] = field(default_factory=list)
    is_new_screen: bool = False
    # A system dialog or another app has come in front.
    is_behind: bool = False
    notes: list[str] = field(default_factory=list)
    failure: str | None = None

    def text(self) -> str:
        outcome = f"still busy after {self.ms:,} ms" if self.running else f"settled in {self.ms:,} ms"
        rows = [
            *_rows("running", self.running),
            *_rows("route", [self.route] if self.route else []),
            *_rows("network", self.network, "network"),
            *_rows("state", self.state, "state --changes"),
            *_rows("error", self.errors, "logs"),
            *_rows("warning", self.warnings, "logs"),
        ]
        if self.is_new_screen:
            screen = ["screen", *(f"  {line}" for line in self.screen)]
        else:
            screen = [f"{'' if number else 'screen':<8} {line}" for number, line in enumerate(self.screen)]
        nothing = [] if rows or screen else [_NOTHING]
        if self.is_behind:
            nothing = _rows("note", [BEHIND])
        headline = [*filter(None, [self.failure]), f"{self.did}, {outcome}"]
        return "\n".join([*headline, *rows, *nothing, *_rows("note", self.notes), *screen])

    def has_failed(self) -> bool:
        return self.failure is not None


def _rows(label: str, lines: list[str], rest_in: str = "") -> list[str]:
    counted = [line if count == 1 else f"{line} ×{count}" for line, count in Counter(lines).items()]
    if len(counted) > _MAX_LINES:
        where = f"; `{rest_in}` has them" if rest_in else ""
        counted[_MAX_LINES:] = [f"… {len(counted) - _MAX_LINES:,} more{where}"]
    return [f"{label:<8} {line}" for line in counted]


async def begin_action(
    session: Session,
    method: str,
    target: Target | None,
    refusal_for: Callable[[Json], RnmcpError | None] = lambda _: None,
    busy_ms: int = 0,
    **params: object,
) -> Action:
    """Calls a method that acts, again at each commit while its target may be on its way."""
    await await_refresh(session)
    app = await session.app()
    deadline = time.monotonic() + session.target_wait_ms / 1000
    while True:
        started = time.monotonic()
        answer = await app.call(
            method, seconds=CALL_SECONDS + busy_ms / 1000, target=target and target.wire, **params
        )
        left = deadline - time.monotonic()
        if answer.get("obstacle") not in _PASSING_OBSTACLES or left <= 0:
            break
        # Layout and native animations change the screen with no commit, so look again now and then.
        await app.call("awaitEvent", kinds=["commit"], ms=min(left * 1000, 100))
    if "obstacle" in answer and (refusal := refusal_for(answer)):
        raise refusal
    return Action(session, app, await unobstructed(answer, target, app, session.secrets), started)


async def finish_action(action: Action, did: str, settle_ms: int = SETTLE_MS) -> Effects:
    session, secrets = action.session, action.session.secrets
    seconds = CALL_SECONDS + settle_ms / 1000
    settled, stale = await _together(
        action.app.call(
            "settle",
            seconds=seconds,
            action=action.answer["action"],
            ms=settle_ms,
            native=action.answer.get("native"),
        ),
        staleness(session),
    )
    ms = round((time.monotonic() - action.started) * 1000)
    session.note_action(action.app, settled["since"])
    session.trail.sight = Sight.of(action.answer, settled)
    if prepared := [_PREPARATIONS[each] for each in action.answer["preparations"]]:
        did = f"{did} after {' and '.join(prepared)}"
    effects = Effects(did, ms, running=[secrets.mask(_job_name(job)) for job in settled["running"]])
    effects.is_behind = settled["isBehind"]
    await _add_events(effects, session, settled["since"], settled["until"], settled["kinds"])
    before, after = Outline.read(settled["before"], secrets), Outline.read(settled["after"], secrets)
    _add_screen(effects, before, after)
    if not effects.screen:
        effects.screen = _outside_the_lines(before, after, action.answer)
    effects.notes += [
        *(
            f"{secrets.mask(_job_name(job))} keeps repeating, and was not waited for"
            for job in settled["repeating"]
        ),
        *(f"a timer of {delay / 1000:g} s was started and not waited for" for delay in settled["longTimers"]),
        *(
            f"the app called {one_line(name, 80)}, which the headless host does not have"
            for name in settled["missingNative"]
        ),
        *stale,
    ]
    return effects


async def _together(first: Awaitable[_T], second: Awaitable[list[str]]) -> tuple[_T, list[str]]:
    """The first one's failure is the one to report, since it says what became of the action."""
    outcomes = await asyncio.gather(first, second, return_exceptions=True)
    if isinstance(outcomes[0], BaseException):
        raise outcomes[0]
    if isinstance(outcomes[1], BaseException):
        raise outcomes[1]
    return outcomes[0], outcomes[1]


def _job_name(job: Json) -> str:
    if job["kind"] == "rejection":
        return "a promise was rejected and nothing has handled it yet"
    return one_line(f"{job['kind']} {job['label']}".strip(), 200)


async def _add_events(effects: Effects, session: Session, since: int, until: int, kinds: list[str]) -> None:
    if "request" in kinds:
        effects.network = [
            each.line() for each in await requests_since(session, since, until) if not each.background
        ]
    if "state" in kinds:
        history = await read_history(session, None, 200, since, until)
        effects.state = [
            each.line() for each in merged([each for each in history.changes if not each.background])
        ]
    if "problem" in kinds:
        problems = await problems_since(session, since)
        effects.errors = [each.line() for each in problems if each.level == "error"]
        effects.warnings = [each.line() for each in problems if each.level != "error"]


def _add_screen(effects: Effects, before: Outline, after: Outline) -> None:
    has_moved = before.route != after.route
    if has_moved:
        effects.route = f"{before.route or 'none'} → {after.route or 'none'}"
    effects.is_new_screen = is_new_screen(before, after)
    effects.screen = after.body() if effects.is_new_screen else differences(before, after)


def _outside_the_lines(before: Outline, after: Outline, answer: Json) -> list[str]:
    """What a person would have seen happen, though each line of the screen reads as it did."""
    was_open, is_open = before.keyboard_top is not None, after.keyboard_top is not None
    if is_open and not was_open:
        return ["+ keyboard"]
    if was_open and not is_open and "keyboard" not in answer["preparations"]:
        return ["- keyboard"]
    return ["the same elements are in view"] if answer.get("moved") else []
