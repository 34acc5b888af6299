"""The short answer of `run_flow`: what the caller would otherwise need another call for."""

from contextlib import suppress

from rnmcp_cli.commands.acting.effects import Effects
from rnmcp_cli.commands.acting.expectations import Verdict
from rnmcp_cli.commands.dispatch import run_command
from rnmcp_cli.commands.result import Message
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.mocks import Mocks
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.outcomes import FlowOutcome, StepOutcome
from rnmcp_cli.screen.quoting import count_of

_MAX_IMAGES = 3
_MAX_EVENTS = 4
_MAX_EVENTFUL_STEPS = 12


async def answer_lines(session: Session, outcome: FlowOutcome) -> list[str]:
    passed = [step for step in outcome.steps if step.status == "passed" and not step.is_heading]
    if failures := outcome.failures:
        skipped = outcome.count("skipped")
        before = outcome.steps[: outcome.steps.index(failures[0])]
        counts = f"{len(passed):,} passed" + (f", {skipped:,} not run" if skipped else "")
        return [
            f"failed ({counts}) at {failures[0].failure_text()}",
            *(f"also failed at {step.place}: {step.label}\n{step.reply}" for step in failures[1:]),
            *(line for step in before if step.status == "passed" for line in _reading(step)),
        ]
    lines = [f"passed {count_of(len(passed), 'step')} in {outcome.ms:,} ms"]
    eventful = {id(step) for step in [step for step in passed if _events(step)][-_MAX_EVENTFUL_STEPS:]}
    for step in passed:
        # A file is a test, which says for itself which routes and requests matter.
        if id(step) in eventful and (step.warnings() or not outcome.file):
            lines.append(f"{step.place} {step.label}: {'; '.join(_events(step))}")
        lines += _reading(step)
    return lines if outcome.file else [*lines, *await _last_screen(session, passed)]


def images_of(outcome: FlowOutcome) -> list[bytes]:
    return [png for step in outcome.steps if step.result for png in step.result.images()][-_MAX_IMAGES:]


def _reading(step: StepOutcome) -> list[str]:
    """The whole answer of a step that is there to read the app."""
    result = step.result
    if (
        result is None
        or isinstance(result, Effects | Verdict | Message)
        or (isinstance(result, Mocks) and result.change)
    ):
        return []
    return [f"{step.place} {step.label}", *(f"  {line}" for line in step.reply.split("\n"))]


def _events(step: StepOutcome) -> list[str]:
    effects = step.result
    if not isinstance(effects, Effects):
        return []
    events = [*step.warnings(), *dict.fromkeys(effects.network)]
    rest = [f"{len(events) - _MAX_EVENTS} more"] if events[_MAX_EVENTS:] else []
    return [*([f"route {effects.route}"] if effects.route else []), *events[:_MAX_EVENTS], *rest]


async def _last_screen(session: Session, passed: list[StepOutcome]) -> list[str]:
    if any(isinstance(step.result, Effects) for step in passed) and passed[-1].label != "describe_ui":
        with suppress(RnmcpError):
            screen = await run_command(session, "describe_ui", {})
            return ["screen", *(f"  {line}" for line in screen.text().split("\n"))]
    return []
