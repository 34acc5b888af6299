"""`expect`."""

import asyncio
import time
from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.acting import conditions
from rnmcp_cli.commands.acting.conditions import Condition
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import NoApp, Session
from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.client import AppGone, CallLost
from rnmcp_cli.screen.selectors import tidy
from rnmcp_cli.screen.targets import parse_target

# Layout, scrolling and native animations change the screen with no event in JavaScript.
_LOOK_AGAIN_MS = 250
_EVENTS = ["commit", "state", "request", "alert", "problem"]
_UNSET = object()


@dataclass
class Verdict(Result):
    holds: bool
    ms: int
    expected: list[str]
    seen: list[str]

    def text(self) -> str:
        if self.holds:
            return f"ok{f' after {self.ms:,} ms' * (self.ms >= 50)}: {'; '.join(self.seen)}"
        pairs = zip(self.expected, self.seen, strict=True)
        return "\n".join(f"Expected {wanted}, but after {self.ms:,} ms: {seen}" for wanted, seen in pairs)

    def has_failed(self) -> bool:
        return not self.holds


@command(
    "expect --text 로그인",
    "expect #error --absent",
    "expect PostRow --count 20",
    "expect LoginScreen --state loading --value false",
    'expect --request "POST /api/login" --status 200 --route Feed --no-errors',
    read_only=True,
)
async def expect(
    session: Session,
    target: str | None = None,
    text: str | None = None,
    count: int | None = None,
    absent: bool = False,
    route: str | None = None,
    state: Annotated[str | None, "path in target's state"] = None,
    value: Annotated[object, "of that state, or of a field"] = _UNSET,
    request: Annotated[str | None, "[METHOD] URL part, since the last action"] = None,
    status: Annotated[int | None, Between(100, 599)] = None,
    no_errors: bool = False,
    timeout_ms: Annotated[int, Between(0, 120_000)] = 5_000,
) -> Result:
    """Wait until an element or text is visible (or absent), or a count, route, state or request holds. Use
    instead of sleeping.

    Visible means that a person could see it: on the active screen, in view, and not transparent or covered.
    `text` is a part of what is shown, in the target or anywhere. `count` counts the matches on the active
    screen, in view or not, as `query_selector` does. `request` looks at requests since this caller's last
    action began, and `no_errors` at errors since the app, or the flow, started. `absent` turns the other
    conditions around. All must hold at once.
    """
    parsed = None if target is None else parse_target(target)
    if text is not None and not tidy(text):
        raise UsageError("text is empty, which anything would satisfy. For an empty field use value.")
    needing_target = {"count": count is not None, "state": state is not None, "value": value is not _UNSET}
    if parsed is None and (name := next((name for name, given in needing_target.items() if given), None)):
        raise UsageError(f"{name} needs a target.")
    if state is not None and value is _UNSET:
        raise UsageError("state needs the value to expect: expect LoginScreen --state loading --value false")
    if status is not None and request is None:
        raise UsageError("status needs a request: expect --request /api/login --status 200")

    wanted: list[Condition] = []
    if parsed and state is not None:
        wanted.append(conditions.state_is(session, parsed, state, value))
    elif parsed and value is not _UNSET:
        wanted.append(conditions.field_holds(session, parsed, value))
    elif parsed and count is not None:
        wanted.append(conditions.count_is(session, parsed, count))
    elif parsed and text is None:
        wanted.append(conditions.is_visible(session, parsed))
    if parsed and count is not None and (state is not None or value is not _UNSET):
        wanted.append(conditions.count_is(session, parsed, count))
    if text is not None:
        wanted.append(conditions.shows_text(session, parsed if state is None else None, tidy(text)))
    if route is not None:
        wanted.append(conditions.route_is(session, route))
    if request is not None:
        wanted.append(conditions.was_requested(session, request, status))
    if absent:
        wanted = [condition.negated() for condition in wanted]
    if count == 0 or (absent and (text is not None or (parsed and state is None))):
        wanted[0] = conditions.on_a_screen(session, wanted[0])
    if no_errors:
        wanted.append(conditions.has_no_errors(session))
    if not wanted:
        raise UsageError(
            "expect needs a target, text, route, request or no_errors. For example: expect --text Saved"
        )
    return await _wait_for(session, wanted, timeout_ms)


async def _wait_for(session: Session, wanted: list[Condition], timeout_ms: int) -> Verdict:
    started = time.monotonic()
    wait_ms, moment = 0.0, None
    while True:
        try:
            app = await session.app()
            moment = (await app.call("awaitEvent", since=moment, kinds=_EVENTS, ms=wait_ms))["now"]
            findings = [await condition.check() for condition in wanted]
        except (NoApp, AppGone, CallLost):
            # Reading is safe to repeat, so an app that is reloading is waited for like anything else.
            if not session.has_met_app or time.monotonic() - started >= timeout_ms / 1000:
                raise
            await asyncio.sleep(_LOOK_AGAIN_MS / 1000)
            wait_ms, moment = 0, None
            continue
        ms = round((time.monotonic() - started) * 1000)
        if all(finding.holds for finding in findings):
            return Verdict(
                True, ms, [each.wording for each in wanted], [await each.describe() for each in findings]
            )
        if ms >= timeout_ms or any(finding.is_final for finding in findings):
            failed = [
                (each, finding) for each, finding in zip(wanted, findings, strict=True) if not finding.holds
            ]
            return Verdict(
                False, ms, [each.wording for each, _ in failed], [await each.describe() for _, each in failed]
            )
        wait_ms = min(timeout_ms - ms, _LOOK_AGAIN_MS)
