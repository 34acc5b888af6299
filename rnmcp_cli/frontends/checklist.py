"""The aligned lines that `init` and `doctor` print. Paths and file contents stay plain text in them."""

import re
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rnmcp_cli.project.files import short
from rnmcp_cli.project.findings import Finding, Verdict
from rnmcp_cli.project.manifest import uses_expo

_STYLES = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAILED: "bold red", Verdict.SKIPPED: "dim"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SUBJECT_WIDTH = 16
_NARROWEST_COLUMN = 30


@cache
def console() -> Console:
    return Console(highlight=False)


def say(*parts: str | tuple[str, str], indent: int = 0, wrap: bool = True) -> None:
    """Prints texts, or pairs of text and style. In a terminal, long lines wrap to `indent`."""
    out = console()
    pairs = [(part, "") if isinstance(part, str) else part for part in parts]
    line = Text.assemble(*((_CONTROL.sub("\ufffd", text), style) for text, style in pairs))
    if wrap:
        head, rest = line[:indent], line[indent:]
        fits_beside = out.is_terminal and out.width - indent >= _NARROWEST_COLUMN
        lines = rest.wrap(out, out.width - indent, overflow="fold") if fits_beside else rest.split()
        for each in lines:
            each.rstrip()
        line = head + Text("\n" + " " * indent).join(lines)
    out.print(line, soft_wrap=True)


def show_finding(finding: Finding) -> None:
    head = f"  {finding.verdict.value:<6}"
    indent = len(head) + _SUBJECT_WIDTH
    style = "dim" if finding.verdict is Verdict.SKIPPED else ""
    say(
        (head, _STYLES[finding.verdict]),
        (f"{finding.subject:<{_SUBJECT_WIDTH}}{finding.seen}", style),
        indent=indent,
    )
    if finding.fix:
        say(" " * indent, (finding.fix, "cyan"), indent=indent)


def show_app(app_dir: Path) -> None:
    place = "here" if app_dir == Path.cwd().resolve() else f"in {short(app_dir)}"
    say((f"Found {'an Expo' if uses_expo(app_dir) else 'a React Native'} app {place}.", "bold"))
