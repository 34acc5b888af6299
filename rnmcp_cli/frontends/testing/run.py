"""`rnmcp test`: check every flow, run them, and report."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.flows import reports
from rnmcp_cli.flows.discovery import find_flows
from rnmcp_cli.flows.model import SUFFIXES, Flow
from rnmcp_cli.flows.outcomes import FlowOutcome
from rnmcp_cli.flows.runner import RunOptions, run
from rnmcp_cli.flows.values import VARIABLE_NAME
from rnmcp_cli.frontends.headless import cancel_on_sigterm
from rnmcp_cli.frontends.testing.apps import connected_apps, headless_apps
from rnmcp_cli.frontends.testing.progress import Progress
from rnmcp_cli.screen.quoting import one_line

_TERMINATED = 143


@dataclass(frozen=True)
class Plan:
    paths: list[Path]
    headless: bool
    reload: bool
    platform: str | None
    app: str | None
    # Each is NAME=VALUE.
    variables: list[str]
    junit: Path | None
    json: Path | None
    html: Path | None
    output: Path | None

    def reports(self) -> list[tuple[Path, Callable[[list[FlowOutcome]], str]]]:
        wanted = (
            (self.junit, reports.junit_report),
            (self.json, reports.json_report),
            (self.html, reports.html_report),
        )
        return [(file, make) for file, make in wanted if file]


def run_test(plan: Plan) -> int:
    if plan.headless and plan.app:
        raise UsageError("--app chooses a connected app, and --headless starts its own. Pass one of them.")
    for file, _ in plan.reports():
        # As in `rnmcp test --junit a.yaml b.yaml`, where the report's name was forgotten.
        if file.suffix.lower() in SUFFIXES or file.is_dir():
            raise UsageError(f"A report needs a file name of its own, such as report.xml, but got {file}.")
    try:
        return asyncio.run(_test(plan))
    except asyncio.CancelledError:
        return _TERMINATED


def _variables(assignments: list[str]) -> dict[str, str]:
    parts = [each.partition("=") for each in assignments]
    if not all(sign and VARIABLE_NAME.fullmatch(name) for name, sign, _ in parts):
        raise UsageError("-e takes NAME=VALUE, where the name is of letters, digits and _.")
    return {name: value for name, _, value in parts}


async def _test(plan: Plan) -> int:
    cancel_on_sigterm()
    found = await find_flows(plan.paths, _variables(plan.variables))
    outcomes = [_not_run(each) if isinstance(each, Flow) else each for each in found]
    flows = [each for each in found if isinstance(each, Flow)]
    progress = Progress(plan.output)
    # At once, so that an earlier run's report is never taken for this one's, and a bad path costs no run.
    _write_reports(plan, outcomes)
    if len(flows) < len(found):
        raise UsageError(
            "\n".join([*dict.fromkeys(each.problem for each in outcomes if each.problem), "No flow was run."])
        )
    try:
        await _run_all(plan, flows, outcomes, progress)
    except RnmcpError as error:
        for outcome in outcomes:
            outcome.problem = str(error) if outcome.status == "skipped" else None
        raise
    finally:
        progress.stop()
        _write_reports(plan, outcomes)
    progress.conclude(outcomes, [file for file, _ in plan.reports()])
    return int(any(outcome.status != "passed" for outcome in outcomes))


async def _run_all(plan: Plan, flows: list[Flow], outcomes: list[FlowOutcome], progress: Progress) -> None:
    apps = (
        headless_apps(plan.platform, progress.say)
        if plan.headless
        else connected_apps(plan.platform, plan.app, plan.reload, progress.say)
    )
    async with apps as prepare:
        for number, flow in enumerate(flows):
            progress.begin(outcomes[number])
            async with AsyncExitStack() as stack:
                session, start_app = await prepare(flow, stack)
                session.trail.is_on = False
                output = (plan.output or Path("results")).absolute()
                options = RunOptions(output, start_app, progress.step_began, progress.step_ended)
                outcomes[number] = await run(session, flow, options)
                if not (plan.headless or plan.reload) and _failed_at_once(outcomes[number]):
                    session.notify(
                        "It began where the app was. --reload or --headless starts the app afresh."
                    )
                progress.end(outcomes[number], session.take_notices())


def _failed_at_once(flow: FlowOutcome) -> bool:
    return any(
        step.status == "failed" for step in [each for each in flow.steps if each.section == "steps"][:1]
    )


def _not_run(flow: Flow) -> FlowOutcome:
    return FlowOutcome(one_line(flow.name, 200), flow.shown_file)


def _write_reports(plan: Plan, outcomes: list[FlowOutcome]) -> None:
    for file, make in plan.reports():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(make(outcomes), encoding="utf-8", newline="\n")
        except OSError as error:
            raise RnmcpError(f"Cannot write {file}: {error.strerror}.") from error
