"""every command through MCP, the shell and `rnmcp call`, on usual and on awkward shapes"""

from dataclasses import dataclass, replace
from functools import partial

from bench.clients import RNMCP_SERVE, RunLine, Server, call, mcp_server, shell
from bench.remote import RunningApp, Shape
from bench.report import Report, figure, within
from bench.sampling import Method, children_of, megabytes_of, require, timed
from bench.stage import Stage
from bench.trials import TRIALS, Trial
from rnmcp_cli.commands.registry import MODULES

_SAMPLES, _SECONDS = 7, 0.6
_GROWTH = 10


@dataclass(frozen=True)
class Case:
    title: str
    shape: Shape
    # Of the one response that the app has fetched.
    megabytes: float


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
    outcomes = {case.title: await _measure_case(stage, method, case) for case in _cases(method.scale)}
    usual, tenfold, *_ = outcomes.values()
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


async def _measure_case(stage: Stage, method: Method, case: Case) -> Outcome:
    folder = await stage.folder("rnmcp")
    async with stage.app("rnmcp") as app, mcp_server(RNMCP_SERVE, folder) as server, shell(folder) as repl:
        await app.show(case.shape)
        await app.order("download", f"/megabytes/{case.megabytes}")
        await app.order("log", "A line of the log")
        await server.await_app()
        ways: dict[str, RunLine] = {"MCP": server.run_line, "shell": repl, "call": partial(call, folder)}
        ms = {
            trial.line: await method.compare(
                {name: partial(_try, trial, way, app, server) for name, way in ways.items()}
            )
            for trial in TRIALS
            if trial.command in MODULES
        }
        [hermes] = children_of(app.host.pid)
        processes = {"`serve`": server.pid, "the hub": stage.hub_pid, "the app's Hermes": hermes}
        return Outcome(ms, {name: megabytes_of(pid) for name, pid in processes.items()})


async def _try(trial: Trial, run_line: RunLine, app: RunningApp, server: Server) -> float:
    if trial.before:
        await server.run_line(trial.before)
    await app.order("commit")
    ms, answer = await timed(run_line(trial.line))
    require(trial.right, answer, trial.line)
    if trial.after:
        await server.run_line(trial.after)
    return ms
