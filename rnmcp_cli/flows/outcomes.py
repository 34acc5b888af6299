"""What became of a flow and of each of its steps. All text here is masked."""

from dataclasses import dataclass, field
from typing import Literal

from rnmcp_cli.commands.acting.effects import Effects
from rnmcp_cli.commands.result import Result
from rnmcp_cli.link.protocol import Json

Status = Literal["passed", "failed", "retried", "skipped"]


@dataclass
class Evidence:
    """The app at the moment of a failure."""

    errors: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)
    # What could not be gathered, and why.
    notes: list[str] = field(default_factory=list)
    screen: list[str] = field(default_factory=list)
    pngs: list[bytes] = field(default_factory=list)

    def sections(self) -> dict[str, list[str]]:
        named = {"errors": self.errors, "requests": self.requests, "notes": self.notes, "screen": self.screen}
        return {name: lines for name, lines in named.items() if lines}


@dataclass
class StepOutcome:
    place: str
    label: str
    # "setup", "steps" or "teardown".
    section: str
    # How many repeats, retries, ifs and includes are around it.
    depth: int
    status: Status = "passed"
    ms: int = 0
    # The command's answer, or what was expected and seen.
    reply: str = ""
    # It only holds other steps.
    is_heading: bool = False
    result: Result | None = None
    evidence: Evidence | None = None

    def warnings(self) -> list[str]:
        """What an action reported that fails no step, but that its reader should not miss."""
        if not isinstance(self.result, Effects):
            return []
        named = {"error": self.result.errors, "still running": self.result.running, "note": self.result.notes}
        return [*dict.fromkeys(f"{label}: {line}" for label, lines in named.items() for line in lines)]

    def failure_text(self) -> str:
        lines = [f"{self.place}: {self.label}", self.reply]
        for name, section in self.evidence.sections().items() if self.evidence else ():
            lines += [name, *(f"  {line}" for line in section)]
        return "\n".join(lines)

    def data(self) -> Json:
        shown = {
            name: getattr(self, name)
            for name in ("place", "label", "section", "depth", "status", "ms", "reply")
        }
        return {**shown, **(self.evidence.sections() if self.evidence else {})}


@dataclass
class FlowOutcome:
    name: str
    file: str | None
    steps: list[StepOutcome] = field(default_factory=list)
    ms: int = 0
    # Why the file was refused, or had no app to run on. Then no step has run.
    problem: str | None = None

    @property
    def failures(self) -> list[StepOutcome]:
        return [step for step in self.steps if step.status == "failed"]

    @property
    def status(self) -> Literal["passed", "failed", "error", "skipped"]:
        if self.problem:
            return "error"
        return "failed" if self.failures else "passed" if self.steps else "skipped"

    def count(self, status: Status) -> int:
        return sum(step.status == status and not step.is_heading for step in self.steps)

    def data(self) -> Json:
        head = {"name": self.name, "file": self.file, "status": self.status, "ms": self.ms}
        return {**head, "problem": self.problem, "steps": [step.data() for step in self.steps]}
