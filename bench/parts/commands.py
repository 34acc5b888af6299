"""every command through MCP, the shell and `rnmcp call`, on usual and on awkward shapes"""

from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial

from bench.clients import RNMCP_SERVE, RunLine, Server, call, mcp_server, shell
from bench.remote import RunningApp, Shape
from bench.report import Report, figure, within
from bench.sampling import Method, children_of, megabytes_of, require, timed
from bench.stage import Stage
from bench.trials import TRIALS, Trial

_SAMPLES, _SECONDS = 7, 0.6
_GROWTH = 10


@dataclass(frozen=True)
class Case:
    title: str
    shape: Shape
    # Of the one response that the app has fetched.
    megabytes: float


@dataclass(frozen=True)
class Subject:
    """The app of one case, with a server and a shell of its own."""

    app: RunningApp
    server: Server
    ways: dict[str, RunLine]


@dataclass(frozen=True)
class Outcome:
    # By line, then by front end.
    ms: dict[str, dict[str, float]]
    # By process.
    megabytes: dict[str, float]


def _cases(scale: float) -> list[Case]:
    fibers, siblings, levels = (round(size * scale) for size in (2_000, 10_000, 1_000))
    return [
        *(
            Case(f"{fibers * n:,} fibers, {scale * n:g} MB", Shape.of_fibers(fibers * n), scale * n)
            for n in (1, _GROWTH)
        ),
        Case(f"{siblings:,} siblings", Shape("siblings", siblings), scale),
        Case(f"{levels:,} levels", Shape("levels", levels), scale),
    ]


async def measure(stage: Stage, method: Method, report: Report) -> None:
    method = replace(method, samples=min(method.samples, _SAMPLES), seconds=_SECONDS)
    async with AsyncExitStack() as resources:
        subjects = {case.title: await _open(resources, stage, case) for case in _cases(method.scale)}
        ms: dict[str, dict[str, dict[str, float]]] = {title: defaultdict(dict) for title in subjects}
        for trial in TRIALS:
            probes = {
                (title, way): partial(_try, trial, subject, way)
                for title, subject in subjects.items()
                for way in subject.ways
            }
            for (title, way), taken in (await method.compare(probes)).items():
                ms[title][trial.line][way] = taken
        outcomes = {title: Outcome(ms[title], _memory(each)) for title, each in subjects.items()}
    _add_targets(report, *list(outcomes.values())[:2])
    _add_tables(report, outcomes)


def _add_targets(report: Report, usual: Outcome, tenfold: Outcome) -> None:
    line = max(usual.ms, key=lambda each: tenfold.ms[each]["MCP"] / usual.ms[each]["MCP"])
    process = max(usual.megabytes, key=lambda each: tenfold.megabytes[each] / usual.megabytes[each])
    growing = partial(within, times=_GROWTH, whose="usual size")
    report.targets += [
        growing(
            f"Time at ten times the size; worst: `{line}`", tenfold.ms[line]["MCP"], usual.ms[line]["MCP"]
        ),
        growing(
            f"Memory at ten times the size; worst: {process}",
            tenfold.megabytes[process],
            usual.megabytes[process],
            unit="MB",
        ),
    ]


def _add_tables(report: Report, outcomes: dict[str, Outcome]) -> None:
    usual = next(iter(outcomes.values()))
    report.add_table(
        "Every command",
        "Milliseconds through MCP / the shell / `rnmcp call`. The megabytes are those of a response that\n"
        "the app has fetched, which `network --id 2` opens.",
        ["", *outcomes],
        (
            [f"`{line}`", *(" / ".join(map(figure, each.ms[line].values())) for each in outcomes.values())]
            for line in usual.ms
        ),
    )
    report.add_table(
        "Memory after every command",
        "Resident megabytes.",
        ["", *outcomes],
        ([name, *(each.megabytes[name] for each in outcomes.values())] for name in usual.megabytes),
    )


async def _open(resources: AsyncExitStack, stage: Stage, case: Case) -> Subject:
    folder = await stage.folder("rnmcp")
    app = await resources.enter_async_context(stage.app("rnmcp"))
    await app.show(case.shape)
    await app.order("download", f"/megabytes/{case.megabytes}")
    await app.order("log", "A line of the log")
    server = await resources.enter_async_context(mcp_server(RNMCP_SERVE, folder))
    repl = await resources.enter_async_context(shell(folder))
    choice = f"--app {app.host.id}"
    for run_line in (server.run_line, repl):
        require("^connected", await run_line(f"status {choice}"), "status")
    ways = {"MCP": server.run_line, "shell": repl, "call": lambda line: call(folder, f"{line} {choice}")}
    return Subject(app, server, ways)


async def _try(trial: Trial, subject: Subject, way: str) -> float:
    if trial.before:
        await subject.server.run_line(trial.before)
    await subject.app.order("commit")
    ms, answer = await timed(subject.ways[way](trial.line))
    require(trial.right, answer, trial.line)
    if trial.after:
        await subject.server.run_line(trial.after)
    return ms


def _memory(subject: Subject) -> dict[str, float]:
    [hermes] = children_of(subject.app.host.pid)
    processes = {"`serve`": subject.server.pid, "the app's Hermes": hermes}
    return {name: megabytes_of(pid) for name, pid in processes.items()}
