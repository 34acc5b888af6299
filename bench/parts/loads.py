"""what a large first mount and a large response cost the app, with and without the runtime"""

from functools import partial

from bench.remote import ROWS_PER_MEGABYTE, RunningApp, Shape
from bench.report import Cell, Report, figure
from bench.sampling import Method, Probe
from bench.stage import Stage
from rnmcp_cli.errors import RnmcpError

_EMPTY = Shape("sections", 0)


async def measure(stage: Stage, method: Method, report: Report) -> None:
    fibers, megabytes = method.sizes[-1], 10 * method.scale
    jobs = {
        **{f"First mount of {each:,} fibers": partial(_mount, each) for each in (fibers // 10, fibers)},
        **{f"Fetching {each:g} MB of JSON": partial(_download, each) for each in (megabytes / 10, megabytes)},
    }
    rows: list[list[Cell]] = []
    async with stage.app("bare") as bare, stage.app("rnmcp") as ours:
        for name, job in jobs.items():
            probes: dict[str, Probe] = {"bare": partial(job, bare), "ours": partial(job, ours)}
            ms = await method.compare(probes)
            # The app's clock counts whole milliseconds.
            rows.append([name, ms["bare"], ms["ours"], f"{figure(ms['ours'] / max(ms['bare'], 1))}×"])
    report.add_table(
        "Heavy work in the app",
        "Milliseconds, timed in the app. rnmcp reads the start of each response a second time, to keep it.",
        ["", "Bare app", "With rnmcp", "Ratio"],
        rows,
    )


async def _mount(fibers: int, app: RunningApp) -> float:
    ms = await app.show(Shape.of_fibers(fibers))
    await app.show(_EMPTY)
    return ms


async def _download(megabytes: float, app: RunningApp) -> float:
    done = await app.order("download", f"/megabytes/{megabytes}")
    if done["rows"] != round(megabytes * ROWS_PER_MEGABYTE):
        raise RnmcpError(f"The app got {done['rows']:,} rows of a {megabytes:g} MB response.")
    return float(done["ms"])
