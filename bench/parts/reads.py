"""finding elements, reading state and the screen, and a tap, at each size"""

import re
from dataclasses import dataclass
from functools import partial

from bench.clients import RNMCP_SERVE, Server, baseline_server, mcp_server
from bench.remote import RunningApp, Shape
from bench.report import Cell, Report, faster, figure, within
from bench.sampling import Method, Probe, megabytes_of, require, timed
from bench.stage import Stage
from tests.support.tokens import count_tokens

_BASELINE_TAP_SLEEP_MS = 300
# The targets for a large app say nothing of one that is smaller than this.
_LARGE_FIBERS = 45_000


@dataclass(frozen=True)
class Question:
    tool: str
    arguments: dict[str, object]
    # A pattern that a right answer holds. {count} is the counter's value, and {next} the one after it.
    right: str


@dataclass(frozen=True)
class Read:
    name: str
    ours: Question
    theirs: Question | None
    # The target at the largest size.
    times_faster: int | None


def _finding(selector: str, times_faster: int, name: str) -> Read:
    asking = partial(Question, "query_selector", {"selector": selector})
    return Read(name, asking(r"^1 match\n.*Text#last"), asking("Text #last"), times_faster)


SCREEN = Read(
    "`describe_ui`",
    Question("describe_ui", {}, r'(?s)Count {count}".*Row 0"'),
    # Its deepest: the default depth ends among React Navigation's wrappers.
    Question("take_snapshot", {"maxDepth": 100}, r'(?s)Count {count}".*Row 0"'),
    3,
)
# The baseline cannot tap without adb or idb.
TAP = Read("`tap` with its effects", Question("tap", {"target": "#counter"}, r'Count {next}"'), None, 3)
READS = (
    _finding("#last", 10, "`#id`"),
    Read(
        "`state`, last in the tree",
        Question("state", {"target": "Last"}, 'text: "The last line"'),
        Question("inspect_state", {"selector": "Last"}, 'state: "The last line"'),
        5,
    ),
    # The baseline's search stops at its first match.
    Read(
        "`state`, first in the tree",
        Question("state", {"target": "Counter"}, r"count: {count}\b"),
        Question("inspect_state", {"selector": "Counter"}, r"state: {count}\b"),
        None,
    ),
    _finding('Text:text("last line")', 2, "`Text:text(…)`"),
    _finding(':text("last line")', 50, "bare `:text(…)`"),
    SCREEN,
    TAP,
)


@dataclass
class Contender:
    app: RunningApp
    server: Server
    answer: str = ""
    is_right: bool = True

    async def ask(self, question: Question, must_be_right: bool = False) -> float:
        count = await self.app.order("commit")
        ms, self.answer = await timed(self.server.call(question.tool, **question.arguments))
        right = question.right.format(count=count, next=count + 1)
        self.is_right = re.search(right, self.answer) is not None
        if must_be_right:
            require(right, self.answer, question.tool)
        return ms


@dataclass(frozen=True)
class Outcome:
    ours: float
    theirs: float
    times: str
    tokens: str


async def measure(stage: Stage, method: Method, report: Report) -> None:
    async with (
        mcp_server(RNMCP_SERVE, await stage.folder("rnmcp")) as our_server,
        mcp_server(baseline_server(), stage.top) as their_server,
        stage.app("rnmcp") as our_app,
        stage.app("baseline") as their_app,
    ):
        ours, theirs = Contender(our_app, our_server), Contender(their_app, their_server)
        by_size: dict[int, dict[str, Outcome]] = {}
        pids = {"`serve`": our_server.pid, "The hub": stage.hub_pid, "The baseline": their_server.pid}
        memory: dict[int, dict[str, float]] = {}
        for size in method.sizes:
            for each in (ours, theirs):
                await each.app.show(Shape.of_fibers(size))
                await each.server.await_app()
            outcomes = {read.name: await _compare(method, read, ours, theirs) for read in READS}
            fibers = await our_app.order("countFibers")
            by_size[fibers] = outcomes
            memory[fibers] = {name: megabytes_of(pid) for name, pid in pids.items()}
    _add_targets(report, by_size)
    _add_tables(report, by_size)
    _add_memory(report, memory)


async def _compare(method: Method, read: Read, ours: Contender, theirs: Contender) -> Outcome:
    probes: dict[str, Probe] = {"ours": partial(ours.ask, read.ours, must_be_right=True)}
    if read.theirs:
        probes["theirs"] = partial(theirs.ask, read.theirs)
    ms = await method.compare(probes)
    times, tokens = figure(ms["ours"]), figure(count_tokens(ours.answer))
    if read.theirs:
        times += f" / {figure(ms['theirs'])}{'' if theirs.is_right else ' ✗'}"
        tokens += f" / {figure(count_tokens(theirs.answer))}"
    return Outcome(ms["ours"], ms.get("theirs", 0), times, tokens)


def _add_targets(report: Report, by_size: dict[int, dict[str, Outcome]]) -> None:
    fewest, most = min(by_size), max(by_size)
    for read in READS:
        if read.times_faster is None or most < _LARGE_FIBERS:
            continue
        is_screen = read in (SCREEN, TAP)
        ours, theirs = (
            by_size[most][read.name].ours,
            by_size[most][(SCREEN if is_screen else read).name].theirs,
        )
        whose = "its snapshot" if is_screen else "baseline"
        report.targets.append(faster(f"{read.name}, {most:,} fibers", ours, theirs, read.times_faster, whose))
    small = [(read, by_size[fewest][read.name]) for read in READS if read.theirs]
    read, worst = max(small, key=lambda pair: pair[1].ours / pair[1].theirs)
    tap, sleep = by_size[fewest][TAP.name].ours, _BASELINE_TAP_SLEEP_MS
    report.targets += [
        within(f"Worst read at {fewest:,} fibers: {read.name}", worst.ours, worst.theirs, 3),
        within(f"{TAP.name}, {fewest:,} fibers", tap, sleep, 0.5, "its fixed sleep"),
    ]


def _add_tables(report: Report, by_size: dict[int, dict[str, Outcome]]) -> None:
    head: list[Cell] = ["Fibers", *by_size]
    report.add_table(
        "Reading and tapping",
        "Milliseconds, rnmcp / baseline. ✗ marks an answer that lacks the element or the texts on screen.",
        head,
        ([read.name, *(each[read.name].times for each in by_size.values())] for read in READS),
    )
    report.add_table(
        "Size of the answers",
        "Tokens, rnmcp / baseline.",
        head,
        ([read.name, *(each[read.name].tokens for each in by_size.values())] for read in READS),
    )


def _add_memory(report: Report, memory: dict[int, dict[str, float]]) -> None:
    for fibers in sorted({min(memory), max(memory)}):
        serve, hub, baseline = memory[fibers].values()
        report.targets += [
            within(f"Memory of `serve`, {fibers:,} fibers", serve, baseline, 1, unit="MB"),
            within(f"Memory of the hub, {fibers:,} fibers", hub, baseline, 1 / 3, unit="MB"),
        ]
    report.add_table(
        "Memory of the servers",
        "Resident megabytes after the calls above, from the smallest app up.",
        ["Fibers", *memory],
        ([name, *(each[name] for each in memory.values())] for name in memory[min(memory)]),
    )
