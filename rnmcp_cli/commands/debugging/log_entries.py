"""One thing that the app logged or threw, masked and mapped to its source."""

import re
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.values import Preview, inline, masked
from rnmcp_cli.source.metro import without_colours
from rnmcp_cli.source.symbolicate import Frame, Running, symbolicate

_ORIGINS = {
    "console": "",
    "uncaught": "uncaught ",
    "render": "render failed: ",
    "rejection": "unhandled rejection: ",
}
_PLACEHOLDER = re.compile(r"%[sdifoOc%]")
# React appends these to its warnings, with the bundle's URL in every line.
_COMPONENT_STACK = re.compile(r"\n {4}(?:at|in) [^\n]*")
_ONE_VALUE = re.compile(r"[^\s{\[]\S{3,}")
_MAX_VALUE_CHARS = 2_000


@dataclass
class LogEntry:
    # The console's method; "error" for whatever was thrown.
    level: str
    # "console", "uncaught", "render" or "rejection".
    origin: str
    message: str
    count: int
    # Of the latest repeat, in seconds since 1970.
    time: float
    background: bool
    stack: list[Frame]

    def line(self, limit: int = 300) -> str:
        """Such as `Login failed: 500  src/api.ts:31`."""
        cut = f" ({len(self.message):,} characters)" if len(self.message) > limit else ""
        repeats = f" ×{self.count:,}" if self.count > 1 else ""
        own = next((f"  {one_line(frame.place)}" for frame in self.stack if frame.is_own), "")
        return f"{_ORIGINS[self.origin]}{one_line(self.message, limit)}{cut}{repeats}{own}"

    def lines(self, limit: int, with_stack: bool) -> list[str]:
        first = f"{time.strftime('%H:%M:%S', time.localtime(self.time))} {self.level} {self.line(limit)}"
        says_more = len(self.stack) > 1 or not all(frame.is_own for frame in self.stack)
        return [first, *(stack_lines(self.stack) if with_stack and says_more else [])]


def stack_lines(stack: list[Frame]) -> list[str]:
    return [one_line(f"  at {frame.name or '<anonymous>'} {frame.place}") for frame in stack]


def message_of(args: list[Preview], secrets: Secrets) -> str:
    """As a console prints it, with `%s` and its like filled in."""
    texts = [_text_of(arg, secrets) for arg in args]
    first, *rest = [_after_label(label, text, secrets) for label, text in pairwise(["", *texts])] or [""]

    def fill(found: re.Match[str]) -> str:
        if found[0] == "%%" or not rest:
            return found[0].replace("%%", "%")
        value = rest.pop(0)
        return "" if found[0] == "%c" else value

    if rest and isinstance(args[0], str):
        first = _PLACEHOLDER.sub(fill, first)
    joined = without_colours(_COMPONENT_STACK.sub("", " ".join([first, *rest])))
    # Again as a whole, for a name in one argument and its value in the next.
    return secrets.mask(joined).rstrip()


def _after_label(label: str, text: str, secrets: Secrets) -> str:
    """As in `console.log('pin', pin)`. A plain word after such a label is part of a sentence."""
    is_value = _ONE_VALUE.fullmatch(text) and not text.isalpha()
    return secrets.mask_named(label.strip().rpartition(" ")[2], text) if is_value else text


def _text_of(arg: Preview, secrets: Secrets) -> str:
    safe = masked(arg, secrets)
    if isinstance(safe, dict) and "text" in safe:
        return f"{safe['text']}… (cut from {safe['size']:,} characters)"
    return safe if isinstance(safe, str) else inline(safe, _MAX_VALUE_CHARS)


async def entries_from(
    described: list[tuple[Running, Json]], secrets: Secrets, app_dir: Path | None, metro_seconds: float
) -> list[LogEntry]:
    """`described` is as runtime-js/app/record/logs.js gives it."""
    stacks = await symbolicate(
        [(running, raw["frames"]) for running, raw in described], app_dir, metro_seconds
    )
    return [
        LogEntry(
            raw["level"],
            raw["origin"],
            message_of(raw["args"], secrets),
            raw["count"],
            raw["time"] / 1000,
            raw["background"],
            stack,
        )
        for (_, raw), stack in zip(described, stacks, strict=True)
    ]
