"""The one definition of each command, behind MCP, the REPL, `call`, flows and the reference page."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TypeVar

from rnmcp_cli.commands.parameters import Parameter, parameter_from
from rnmcp_cli.commands.result import Result
from rnmcp_cli.errors import UsageError, did_you_mean
from rnmcp_cli.link.protocol import Json

# Where each command is defined, in the order in which they are listed. One call imports one module.
MODULES = {
    "status": "commands.status",
    "describe_ui": "commands.seeing.describe",
    "query_selector": "commands.seeing.query",
    "take_snapshot": "commands.seeing.snapshot",
    "inspect": "commands.seeing.inspection",
    "state": "commands.debugging.state",
    "set_state": "commands.debugging.set_state",
    "tap": "commands.acting.actions",
    "type_text": "commands.acting.actions",
    "swipe": "commands.acting.actions",
    "navigate": "commands.acting.navigation",
    "expect": "commands.acting.expectations",
    "logs": "commands.debugging.logs",
    "network": "commands.traffic.network",
    "network_mock": "commands.traffic.mocks",
    "evaluate": "commands.debugging.evaluate",
    "profile_renders": "commands.components.profile",
    "audit_accessibility": "commands.seeing.audit",
    "take_screenshot": "commands.imaging.screenshot",
    "get_orientation": "commands.native.orientation",
    "device": "commands.native.device",
    "describe_component": "commands.components.describe",
    "render_component": "commands.components.preview",
    "run_flow": "flows.command",
}

# Every command takes it, and `dispatch` acts on it.
APP_PARAMETER = Parameter("app", str)

Handler = Callable[..., Awaitable[Result]]
_H = TypeVar("_H", bound=Handler)


@dataclass(frozen=True)
class Command:
    run: Handler
    # Lines as typed in the REPL.
    examples: tuple[str, ...]
    read_only: bool
    destructive: bool
    # How many of the first parameters the REPL takes without a flag.
    positionals: int

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def summary(self) -> str:
        """The docstring's first paragraph: all that an AI client is sent, so every word costs."""
        return " ".join((self.run.__doc__ or "").partition("\n\n")[0].split())

    @property
    def details(self) -> str:
        """The rest of the docstring, as Markdown, for `help` and the reference page."""
        return inspect.cleandoc(self.run.__doc__ or "").partition("\n\n")[2]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        _session, *declared = inspect.signature(self.run).parameters.values()
        own = (
            parameter_from(each.name, each.annotation, required, None if required else each.default)
            for each in declared
            for required in [each.default is each.empty]
        )
        return {parameter.name: parameter for parameter in (*own, APP_PARAMETER)}

    def json_schema(self) -> Json:
        properties = {name: parameter.json_schema() for name, parameter in self.parameters.items()}
        required = [name for name, parameter in self.parameters.items() if parameter.required]
        return {"type": "object", "properties": properties, **({"required": required} if required else {})}

    def parameter(self, name: str) -> Parameter:
        if name not in self.parameters:
            hint = did_you_mean(name, self.parameters)
            raise UsageError(
                f"{self.name} has no argument {name!r:.60}.{hint} It takes: {', '.join(self.parameters)}."
            )
        return self.parameters[name]

    def check(self, arguments: Json) -> Json:
        """The arguments, converted. A null stands for one that was left out, unless any value will do."""
        checked = {
            name: parameter.check(value)
            for name, value in arguments.items()
            if (parameter := self.parameter(name)).kind is object or value is not None
        }
        if missing := [
            name for name, each in self.parameters.items() if each.required and name not in checked
        ]:
            raise UsageError(f"{self.name} needs {' and '.join(missing)}. For example: {self.examples[0]}")
        return checked


_COMMANDS: dict[str, Command] = {}


def command(
    *examples: str, read_only: bool = False, destructive: bool = False, positionals: int = 1
) -> Callable[[_H], _H]:
    """Registers `async def name(session, ...) -> Result`."""

    def register(run: _H) -> _H:
        _COMMANDS[run.__name__] = Command(run, examples, read_only, destructive, positionals)
        return run

    return register


def find_command(name: str) -> Command:
    if name not in MODULES:
        hint = did_you_mean(name, MODULES)
        raise UsageError(f"There is no command {name!r:.60}.{hint} The commands: {', '.join(MODULES)}.")
    if name not in _COMMANDS:
        import_module(f"rnmcp_cli.{MODULES[name]}")
    return _COMMANDS[name]


def all_commands() -> list[Command]:
    return [find_command(name) for name in MODULES]
