"""what a one-component commit costs the app: bare, with a tool idle, and with it profiling"""

import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bench.clients import RNMCP_SERVE, baseline_server, mcp_server
from bench.remote import RunningApp, Shape
from bench.report import Report, figure, within
from bench.sampling import Method, Probe, children_of, require
from bench.stage import Stage

BARE, IDLE, PROFILING = "Bare app", "rnmcp idle", "rnmcp profiling"

Call = Callable[[], Awaitable[str]]


async def measure(stage: Stage, method: Method, report: Report) -> None:
    async with (
        mcp_server(RNMCP_SERVE, await stage.folder("rnmcp")) as ours,
        mcp_server(baseline_server(), stage.top) as theirs,
        stage.app("bare") as bare_app,
        stage.app("rnmcp") as our_app,
        stage.app("baseline") as their_app,
    ):
        probes: dict[str, Probe] = {
            BARE: partial(bare_app.order, "timeCommits"),
            IDLE: partial(our_app.order, "timeCommits"),
            PROFILING: partial(
                _profiled,
                our_app,
                partial(ours.run_line, "profile_renders start"),
                partial(ours.run_line, "profile_renders stop"),
            ),
            "Baseline idle": partial(their_app.order, "timeCommits"),
            "Baseline profiling": partial(
                _profiled,
                their_app,
                partial(theirs.call, "start_render_profile"),
                partial(theirs.call, "get_render_report"),
                partial(theirs.call, "clear", target="render_profile"),
            ),
        }
        await ours.await_app()
        await theirs.await_app()
        # The cores of a virtual machine differ in speed by more than the difference that is sought.
        core = {min(os.sched_getaffinity(0))}
        for app in (bare_app, our_app, their_app):
            [hermes] = children_of(app.host.pid)
            os.sched_setaffinity(hermes, core)
        by_size: dict[int, dict[str, float]] = {}
        for size in method.sizes:
            for app in (bare_app, our_app, their_app):
                await app.show(Shape.of_fibers(size))
            by_size[await our_app.order("countFibers")] = await replace(
                method, samples=method.samples * 2 + 1
            ).compare(probes)

    for name, limit in ((IDLE, 1.25), (PROFILING, 2)):
        _, fibers = max((ms[name] / ms[BARE], fibers) for fibers, ms in by_size.items())
        what = f"Commit, {name.split()[1]}; worst at {fibers:,} fibers"
        report.targets.append(within(what, by_size[fibers][name], by_size[fibers][BARE], limit, "bare app"))
    report.add_table(
        "Cost of a commit",
        "Milliseconds for one commit of the counter, and that as a multiple of the bare app's.",
        ["Fibers", *by_size],
        (
            [name, *(f"{figure(ms[name])} ({figure(ms[name] / ms[BARE])}×)" for ms in by_size.values())]
            for name in probes
        ),
    )


async def _profiled(app: RunningApp, start: Call, read: Call, stop: Call | None = None) -> float:
    await start()
    ms = float(await app.order("timeCommits"))
    require(r"\w", await read(), "the render report")
    if stop:
        await stop()
    return ms
