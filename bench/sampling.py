"""Taking samples in turns, so that a change in the machine's load falls on all contenders alike."""

import re
import statistics
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from rnmcp_cli.errors import RnmcpError

_K = TypeVar("_K")
_FEWEST_SAMPLES = 3

# Takes one sample, in milliseconds.
Probe = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Method:
    samples: int = 21
    # A contender that has used this much time stops at _FEWEST_SAMPLES.
    seconds: float = 4
    summary: Callable[[list[float]], float] = statistics.median
    sizes: tuple[int, ...] = (200, 2_000, 10_000, 50_000)
    # What the other shapes' sizes are multiplied by.
    scale: float = 1

    async def compare(self, probes: Mapping[_K, Probe]) -> dict[_K, float]:
        """The first round warms up, and is not counted."""
        taken: dict[_K, list[float]] = {name: [] for name in probes}
        spent = dict.fromkeys(probes, 0.0)
        for number in range(self.samples + 1):
            for name in list(probes)[:: 1 if number % 2 else -1]:
                if number <= _FEWEST_SAMPLES or spent[name] < self.seconds:
                    started = time.perf_counter()
                    taken[name].append(await probes[name]())
                    spent[name] += time.perf_counter() - started
        return {name: self.summary(samples[1:]) for name, samples in taken.items()}


def ms_since(started: float) -> float:
    return (time.perf_counter() - started) * 1000


async def timed(work: Awaitable[str]) -> tuple[float, str]:
    started = time.perf_counter()
    answer = await work
    return ms_since(started), answer


def require(pattern: str, answer: str, question: str) -> None:
    """The time of a wrong answer from rnmcp is no figure."""
    if not re.search(pattern, answer):
        raise RnmcpError(f"The answer to `{question}` lacks {pattern!r}:\n{answer[:2000]}")


def megabytes_of(pid: int) -> float:
    """Resident memory."""
    [kilobytes] = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) / 1024


def children_of(pid: int) -> list[int]:
    return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
