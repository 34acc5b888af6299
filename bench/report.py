"""The figures as Markdown: the targets first, then each part's tables."""

import json
import os
import platform
import re
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.stage import BENCH, baseline_folder
from rnmcp_cli import __version__

PAGE = BENCH.parent / "docs" / "benchmark.md"
# What stands below this line of the page is the last report.
MARKER = "<!-- Written by `python3 dev.py bench --write`, from here to the end. -->"

Cell = str | float


@dataclass(frozen=True)
class Target:
    what: str
    ours: str
    against: str
    goal: str
    result: str
    is_met: bool


def faster(what: str, ours: float, theirs: float, times: float, whose: str = "baseline") -> Target:
    result = f"{figure(theirs / ours)}× faster" if ours < theirs else f"{figure(ours / theirs)}× slower"
    goal = f"{times:g}× faster" if times > 1 else "faster"
    return Target(
        what, f"{figure(ours)} ms", f"{whose} {figure(theirs)} ms", goal, result, ours * times <= theirs
    )


def within(
    what: str, ours: float, theirs: float, times: float, whose: str = "baseline", unit: str = "ms"
) -> Target:
    figures = f"{figure(ours)} {unit}", f"{whose} {figure(theirs)} {unit}"
    return Target(what, *figures, f"at most {times:.3g}×", f"{ours / theirs:.2f}×", ours <= theirs * times)


def at_most(what: str, ours: float, limit: float, unit: str, against: str = "") -> Target:
    return Target(what, f"{figure(ours)} {unit}", against, f"at most {limit:,} {unit}", "", ours <= limit)


def figure(value: Cell) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.{0 if isinstance(value, int) or value >= 20 else 1 if value >= 2 else 2}f}"


@dataclass
class Report:
    machine: str
    targets: list[Target] = field(default_factory=list)
    _sections: list[str] = field(default_factory=list)

    def add_table(self, title: str, note: str, head: Sequence[Cell], rows: Iterable[Sequence[Cell]]) -> None:
        self._sections.append(f"### {title}\n\n{note}\n\n{_table(head, rows)}")

    def text(self) -> str:
        rows = [
            (each.what, each.ours, each.against, each.goal, each.result, "yes" if each.is_met else "**no**")
            for each in self.targets
        ]
        met = f"{sum(each.is_met for each in self.targets)} of {len(rows)} targets are met."
        head = ("", "rnmcp", "Against", "Target", "Result", "Met")
        targets = [f"### Targets\n\n{met}\n\n{_table(head, rows)}"] if rows else []
        return "\n\n".join([self.machine, *targets, *self._sections])

    def write(self, page: Path = PAGE) -> None:
        method, _ = page.read_text().split(MARKER)
        page.write_text(f"{method}{MARKER}\n\n{self.text()}\n")


def _table(head: Sequence[Cell], rows: Iterable[Sequence[Cell]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(figure, line))} |" for line in lines)


def describe_machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    node = subprocess.check_output(["node", "--print", "process.versions.node"], text=True).strip()
    baseline = json.loads((baseline_folder() / "package.json").read_text())["version"]
    return (
        f"rnmcp {__version__} and the baseline's {baseline}, on Linux with {os.cpu_count()} cores of "
        f"{processor} and {gigabytes:.0f} GB,\nPython {platform.python_version()} and Node {node}. "
        f"The load average at the start was {os.getloadavg()[0]:.1f}."
    )
