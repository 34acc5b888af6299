"""The aligned lines that `init` and `doctor` print. Paths and file contents stay plain text in them."""

import os
import re
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rnmcp_cli.project.findings import Finding, Verdict

_STYLES = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAILED: "bold red", Verdict.SKIPPED: "dim"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SUBJECT_WIDTH = 16


def say(*parts: str | tuple[str, str], indent: int = 0) -> None:
    """Prints texts, or pairs of text and style. In a terminal, long lines wrap to `indent`."""
    console = Console(highlight=False)
    pairs = [(part, "") if isinstance(part, str) else part for part in parts]
    line = Text.assemble(*((_CONTROL.sub("\ufffd", text), style) for text, style in pairs))
    if indent:
        head, rest = line[:indent], line[indent:]
        fits_beside = console.is_terminal and console.width - indent >= 30
        lines = rest.wrap(console, console.width - indent, overflow="ignore") if fits_beside else rest.split()
        for each in lines:
            each.rstrip()
        line = head + Text("\n" + " " * indent).join(lines)
    console.print(line, soft_wrap=True)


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


def short(path: Path) -> str:
    """The path as the user would type it here."""
    here, home = Path.cwd().resolve(), Path.home()
    if path.is_relative_to(here):
        return str(path.relative_to(here))
    return f"~{os.sep}{path.relative_to(home)}" if path.is_relative_to(home) else str(path)
