"""A flow that has been read and checked."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.commands.dispatch import run_command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.project.files import short
from rnmcp_cli.screen.quoting import one_line

# Of the file format. A file with no `version` is of version 1.
VERSION = 1
DEFAULT_WAIT_MS = 10_000
# An agent is waiting for the answer, so a missing target is given up on sooner than in a test.
STEPS_WAIT_MS = 5_000
SUFFIXES = (".yaml", ".yml")


@dataclass
class Stage:
    """What the steps of one run share."""

    session: Session
    # Where react-native-mcp's steps put their pictures and videos.
    output: Path
    # What its steps leave for later ones.
    clipboard: str | None = None
    mocks: list[Json] = field(default_factory=list)
    video: Path | None = None
    is_terminated: bool = False

    async def do(self, command: str, /, **arguments: object) -> Result:
        if command == "expect" and arguments.get("timeout_ms") is None:
            arguments["timeout_ms"] = self.session.target_wait_ms
        return await run_command(self.session, command, arguments)


Perform = Callable[[Stage], Awaitable[Result]]


@dataclass(frozen=True)
class Step:
    place: str
    # Not yet masked.
    label: str


@dataclass(frozen=True)
class Call(Step):
    """A command of the registry."""

    command: str
    arguments: Json


@dataclass(frozen=True)
class Routine(Step):
    """A step that is no single command."""

    perform: Perform
    needs_app: bool = True


@dataclass(frozen=True)
class Repeat(Step):
    times: int
    steps: list[Step]


@dataclass(frozen=True)
class Retry(Step):
    # Attempts after the first.
    times: int
    steps: list[Step]
    pause_ms: int = 0


@dataclass(frozen=True)
class Branch(Step):
    platform: str | None
    visible: str | None
    wait_ms: int
    steps: list[Step]
    otherwise: list[Step]


@dataclass(frozen=True)
class Include(Step):
    steps: list[Step]
    teardown: list[Step]
    wait_ms: int | None = None


@dataclass
class Flow:
    name: str
    file: Path | None = None
    setup: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    teardown: list[Step] = field(default_factory=list)
    # How long a step waits for its target or its condition.
    wait_ms: int | None = None
    # Each variable that it uses, with its value.
    variables: set[tuple[str, str]] = field(default_factory=set)
    includes: set[Path] = field(default_factory=set)
    # From the `config` of react-native-mcp.
    platform: str | None = None
    app_ids: dict[str, str] = field(default_factory=dict)
    connection_ms: int = 0
    goes_on_after_failure: bool = False

    @property
    def shown_file(self) -> str | None:
        return one_line(short(self.file)) if self.file else None
