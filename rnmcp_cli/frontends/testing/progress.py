"""What `rnmcp test` prints while it runs, and at its end."""

import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rnmcp_cli.flows.outcomes import FlowOutcome, StepOutcome
from rnmcp_cli.flows.reports import summary
from rnmcp_cli.screen.quoting import count_of, printable

_MAX_WARNINGS = 3
_MARKS = {"passed": ("✓", "green"), "failed": ("✗", "bold red"), "retried": ("↻", "yellow")}


class Progress:
    def __init__(self, output: Path | None) -> None:
        self._output = output
        self._console = Console(soft_wrap=True, highlight=False)
        # It shows only in a terminal.
        self._spinner = self._console.status("")
        self._name = ""
        self._section = "steps"
        self._pictures = 0
        self._warned: set[str] = set()

    def say(self, text: str) -> None:
        self._print((text, "dim"))

    def begin(self, flow: FlowOutcome) -> None:
        self._name, self._section = Path(flow.file or "").stem, ""
        self._print("\n", (flow.name, "bold"), (f"  {flow.file}", "dim"))
        self._warned.clear()
        self._spinner.start()

    def step_began(self, step: StepOutcome) -> None:
        self._spinner.update(Text(step.label, no_wrap=True, overflow="ellipsis"))

    def step_ended(self, step: StepOutcome) -> None:
        if step.section != self._section and (self._section or step.section != "steps"):
            self._print((f"  {step.section}", "dim"))
        self._section, indent = step.section, "  " * (step.depth + 1)
        if step.is_heading:
            self._print(f"{indent}  ", (step.label, "cyan"))
            return
        self._print(indent, _MARKS[step.status], f" {step.label}", (f"  {step.ms:,} ms", "dim"))
        if step.status == "failed":
            self._show_failure(step, f"{indent}  ")
            return
        for warning in [each for each in step.warnings() if each not in self._warned][:_MAX_WARNINGS]:
            self._warned.add(warning)
            self._print(f"{indent}  ", (warning, "yellow"))

    def end(self, flow: FlowOutcome, notices: list[str]) -> None:
        self.stop()
        if skipped := flow.count("skipped"):
            self.say(f"  {count_of(skipped, 'step')} not run")
        for notice in notices:
            self._print((f"  note: {notice}", "yellow"))

    def stop(self) -> None:
        self._spinner.stop()

    def conclude(self, flows: list[FlowOutcome], reports: list[Path]) -> None:
        self._print("")
        for flow in flows:
            for step in flow.failures[:1]:
                self._print(_MARKS["failed"], f" {flow.name}: {step.label}", (f"  {step.place}", "dim"))
        is_ok = all(flow.status == "passed" for flow in flows)
        self._print((summary(flows), "bold green" if is_ok else "bold red"))
        if reports:
            self.say(f"wrote {', '.join(map(str, reports))}")

    def _show_failure(self, step: StepOutcome, indent: str) -> None:
        self._print((f"{indent}{step.place}", "dim"))
        for line in step.reply.split("\n"):
            self._print(indent, (line, "red"))
        for name, lines in step.evidence.sections().items() if step.evidence else ():
            self._print(indent, (name, "bold"), *(f"\n{indent}  {line}" for line in lines))
        for png in step.evidence.pngs if step.evidence else ():
            self._print(indent, ("screenshot", "bold"), f" {self._saved(png)}")

    def _saved(self, png: bytes) -> str:
        self._pictures += 1
        try:
            self._output = self._output or Path(tempfile.mkdtemp(prefix="rnmcp-"))
            self._output.mkdir(parents=True, exist_ok=True)
            file = (
                self._output
                / f"{re.sub(r'[^0-9A-Za-z_-]', '_', self._name)[:80]}-failure-{self._pictures}.png"
            )
            file.write_bytes(png)
        except OSError as error:
            return f"could not be saved: {error}"
        return str(file)

    def _print(self, *parts: str | tuple[str, str]) -> None:
        safe = (printable(part) if isinstance(part, str) else (printable(part[0]), part[1]) for part in parts)
        self._console.print(Text.assemble(*safe))
