"""Running a flow's steps."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from rnmcp_cli.commands.acting.effects import Effects
from rnmcp_cli.commands.debugging.kept_errors import ended_runs
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.evidence import gather_evidence
from rnmcp_cli.flows.model import (
    DEFAULT_WAIT_MS,
    Branch,
    Call,
    Flow,
    Include,
    Repeat,
    Retry,
    Routine,
    Stage,
    Step,
)
from rnmcp_cli.flows.outcomes import Evidence, FlowOutcome, StepOutcome
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.screen.quoting import one_line, printable, shorten

_MAX_LABEL_CHARS = 160
_MAX_REPLY_CHARS = 30_000


@dataclass(frozen=True)
class RunOptions:
    output: Path
    # Awaited once, after the mocks with which a flow begins, so that they answer the app's first requests.
    start_app: Callable[[], Awaitable[None]] | None = None
    on_start: Callable[[StepOutcome], None] = lambda step: None
    on_end: Callable[[StepOutcome], None] = lambda step: None
    with_screenshot: bool = True


@dataclass(frozen=True)
class _Position:
    section: str
    depth: int = 0
    # A retry around it has attempts left.
    has_second_chance: bool = False

    def inside(self) -> "_Position":
        return replace(self, depth=self.depth + 1)


async def run(session: Session, flow: Flow, options: RunOptions) -> FlowOutcome:
    for name, value in flow.variables:
        session.secrets.learn(name, value)
    started = time.monotonic()
    runner = _Runner(session, options, flow.file is not None)
    try:
        with _waiting(session, DEFAULT_WAIT_MS if flow.wait_ms is None else flow.wait_ms):
            if await runner.steps(flow.setup, _Position("setup")):
                await runner.steps(flow.steps, _Position("steps"), flow.goes_on_after_failure)
            else:
                runner.skip(flow.steps, _Position("steps"))
            await runner.steps(flow.teardown, _Position("teardown"), goes_on=True)
    finally:
        session.flow_start = None
    # A later step may have shown an earlier text to be a secret.
    for step in runner.outcomes:
        step.label, step.reply = session.secrets.mask(step.label), session.secrets.mask(step.reply)
    name = one_line(session.secrets.mask(flow.name), 200)
    return FlowOutcome(name, flow.shown_file, runner.outcomes, _ms_since(started))


@contextmanager
def _waiting(session: Session, ms: int | None) -> Iterator[None]:
    usual = session.target_wait_ms
    session.target_wait_ms = usual if ms is None else ms
    try:
        yield
    finally:
        session.target_wait_ms = usual


def _ms_since(started: float) -> int:
    return round((time.monotonic() - started) * 1000)


class _Runner:
    def __init__(self, session: Session, options: RunOptions, is_file: bool) -> None:
        self._session, self._options, self._is_file = session, options, is_file
        self._stage = Stage(session, options.output)
        self._has_started = False
        self._could_not_start = False
        self.outcomes: list[StepOutcome] = []

    async def steps(self, steps: list[Step], at: _Position, goes_on: bool = False) -> bool:
        """Whether all of them passed."""
        has_passed = True
        for number, step in enumerate(steps):
            if self._could_not_start or not (has_passed or goes_on):
                self.skip(steps[number:], at)
                return False
            has_passed &= await self._step(step, at)
        return has_passed

    def skip(self, steps: list[Step], at: _Position) -> None:
        self.outcomes += [replace(self._outcome(step, at), status="skipped") for step in steps]

    async def _step(self, step: Step, at: _Position) -> bool:
        match step:
            case Call():
                needs_app = step.command != "network_mock"
                return await self._attempt(
                    step, at, lambda: self._stage.do(step.command, **step.arguments), needs_app
                )
            case Routine():
                return await self._attempt(step, at, lambda: step.perform(self._stage), step.needs_app)
            case Branch():
                return await self._branch(step, at)
            case Retry():
                return await self._retry(step, at)
            case Repeat():
                self._heading(step, at)
                for _ in range(step.times):
                    if not await self.steps(step.steps, at.inside()):
                        return False
                return True
        assert isinstance(step, Include)
        self._heading(step, at)
        with _waiting(self._session, step.wait_ms):
            has_passed = await self.steps(step.steps, at.inside())
            return await self.steps(step.teardown, at.inside(), goes_on=True) and has_passed

    async def _retry(self, step: Retry, at: _Position) -> bool:
        # react-native-mcp's retryOnFail wraps a single step, and has no line of its own.
        if step.label:
            self._heading(step, at)
            at = at.inside()
        for _ in range(step.times):
            first = len(self.outcomes)
            if await self.steps(step.steps, replace(at, has_second_chance=True)):
                return True
            self.outcomes[first:] = [each for each in self.outcomes[first:] if each.status != "skipped"]
            await asyncio.sleep(step.pause_ms / 1000)
        return await self.steps(step.steps, at)

    async def _branch(self, step: Branch, at: _Position) -> bool:
        holds = False

        async def decide() -> None:
            nonlocal holds
            holds = step.platform in (None, (await self._session.app()).info.platform)
            if holds and step.visible:
                holds = not (
                    await self._stage.do("expect", target=step.visible, timeout_ms=step.wait_ms)
                ).has_failed()
            self.outcomes[-1].label += ": yes" if holds else ": no"
            self.outcomes[-1].is_heading = True

        is_decided = await self._attempt(step, at, decide)
        return is_decided and await self.steps(step.steps if holds else step.otherwise, at.inside())

    async def _attempt(
        self,
        step: Step,
        at: _Position,
        perform: Callable[[], Awaitable[Result | None]],
        needs_app: bool = True,
    ) -> bool:
        outcome = self._outcome(step, at)
        self.outcomes.append(outcome)
        self._options.on_start(outcome)
        started, has_failed = time.monotonic(), True
        try:
            if needs_app and not self._has_started:
                await self._start_app()
                started = time.monotonic()
            result = outcome.result = await perform()
            reply, has_failed = (result.text(), result.has_failed()) if result else ("", False)
        except RnmcpError as error:
            reply = "The app did not start, so this step did not run.\n" * self._could_not_start + str(error)
        except Exception as error:  # The teardown, the other flows and the reports must outlive it.
            reply = f"The step failed inside rnmcp: {self._session.secrets.mask(repr(error)):.500}"
        outcome.ms = _ms_since(started)
        outcome.reply = printable(shorten(self._session.secrets.mask(reply), _MAX_REPLY_CHARS))
        if has_failed and at.has_second_chance and not self._could_not_start:
            outcome.status = "retried"
        elif has_failed:
            outcome.status, outcome.evidence = "failed", await self._evidence(outcome.result)
        self._options.on_end(outcome)
        return not has_failed

    async def _start_app(self) -> None:
        self._has_started = self._could_not_start = True
        earlier = self._session.connected()
        if self._options.start_app:
            await self._options.start_app()
        self._could_not_start = False
        if self._is_file:
            await self._mark_start(earlier)

    async def _mark_start(self, earlier: list[AppInfo]) -> None:
        """What an earlier flow requested or logged must neither pass nor fail this one."""
        session, connected = self._session, self._session.connected()
        scope = connected[0].scope if connected else session.project
        session.flow_start = await ended_runs(session, scope) if scope else {}
        if len(earlier) == 1 and connected == earlier:
            app = await session.app()
            moment = session.flow_start[app.info.run] = (await app.call("awaitEvent", ms=0))["now"]
            session.note_action(app, moment)

    async def _evidence(self, result: Result | None) -> Evidence | None:
        if self._could_not_start or not self._has_started:
            return None
        evidence = await gather_evidence(self._session, self._options.with_screenshot)
        # Such as the difference from a baseline.
        evidence.pngs[:0] = result.images() if result else ()
        # What held the last action up, or what it missed, is often why the next step fails.
        for last in [each for each in self.outcomes[:-1] if isinstance(each.result, Effects)][-1:]:
            evidence.notes += [
                f"after {last.label}, {each}" for each in last.warnings() if not each.startswith("error")
            ]
        return evidence

    def _heading(self, step: Step, at: _Position) -> None:
        self.outcomes.append(replace(self._outcome(step, at), is_heading=True))
        self._options.on_end(self.outcomes[-1])

    def _outcome(self, step: Step, at: _Position) -> StepOutcome:
        label = one_line(self._session.secrets.mask(step.label), _MAX_LABEL_CHARS)
        return StepOutcome(printable(step.place), label, at.section, at.depth)
