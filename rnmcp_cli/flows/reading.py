"""Reading a flow with all that it includes, and refusing it before its first step if any part is wrong."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rnmcp_cli.commands.parameters import Between, Parameter
from rnmcp_cli.commands.registry import MODULES
from rnmcp_cli.errors import did_you_mean
from rnmcp_cli.flows import foreign
from rnmcp_cli.flows.calls import label_of, misuse_in, read_call
from rnmcp_cli.flows.document import FlowError, Node, from_json, from_yaml, proper_name
from rnmcp_cli.flows.model import VERSION, Branch, Call, Flow, Include, Repeat, Retry, Step
from rnmcp_cli.flows.sent import read_sent
from rnmcp_cli.flows.values import Scope, TooLarge, located
from rnmcp_cli.project.files import read_text, short
from rnmcp_cli.screen.targets import parse_target

# With includes written out, and with repeats and retries counted in full.
MAX_STEPS = 10_000
MAX_RUN_STEPS = 100_000
MAX_NESTING = 30
_MAX_PROBLEMS = 20

TIMES = Parameter("times", int, range=Between(0, MAX_RUN_STEPS))
TIMEOUT = Parameter("timeout_ms", int, range=Between(0, 120_000))
KEYS = ("version", "name", "description", "variables", "timeout_ms", "setup", "steps", "teardown")
OWN_STEPS = ("repeat", "retry", "if", "include", "sent")
_STEP_FORM = 'A step is one command and its arguments, such as `- tap: "#save"` or {"tap": "#save"}.'


async def read_file(file: Path, variables: Mapping[str, str]) -> Flow:
    reader = _Reader()
    file = Path(os.path.normpath(file.absolute()))
    asker = Node("", short(file))
    return await reader.checked(reader.file(file, asker, _Context(Scope(file.parent, variables))))


async def read_steps(steps: list[object] | str, folder: Path, variables: Mapping[str, str]) -> Flow:
    """Steps that come in a call, as JSON or as the text of a flow."""
    if isinstance(steps, str):
        top = from_yaml(steps, "steps")
    else:
        top = Node([from_json(each, f"step {number}") for number, each in enumerate(steps, 1)], "steps")
    reader = _Reader()
    return await reader.checked(reader.flow(top, None, _Context(Scope(folder, variables))))


@dataclass(frozen=True)
class _Context:
    scope: Scope
    # The files that are being read, outermost first.
    files: tuple[Path, ...] = ()
    # Present in a file of react-native-mcp.
    config: foreign.Config | None = None
    depth: int = 0
    # How often a step here can run.
    turns: int = 1


class _Reader:
    def __init__(self) -> None:
        self._documents: dict[Path, Node] = {}
        self._calls: list[Call] = []
        self._problems: list[str] = []
        self._steps = self._run_steps = 0

    async def checked(self, flow: Flow) -> Flow:
        found = [*self._problems, *[await misuse_in(call) for call in self._calls]]
        if problems := [each for each in dict.fromkeys(found) if each]:
            raise FlowError("\n".join(problems[:_MAX_PROBLEMS]))
        flow.includes = {*self._documents} - {flow.file and flow.file.resolve()}
        return flow

    def file(self, file: Path, asker: Node, context: _Context) -> Flow:
        real = Path(os.path.realpath(file))
        if real in context.files:
            names = " → ".join(each.name for each in (*context.files[context.files.index(real) :], real))
            raise TooLarge(f"{asker.place}: The includes form a cycle: {names}.")
        if real not in self._documents:
            with located(asker):
                text = read_text(file)
            if not text and not os.path.exists(file):  # noqa: PTH110 (Path's raises for a long name)
                asker.fail(f"There is no file {short(real)}.")
            self._documents[real] = from_yaml(text, short(real))
        scope = replace(context.scope, folder=file.parent)
        return self.flow(
            self._documents[real], file, replace(context, scope=scope, files=(*context.files, real))
        )

    def flow(self, top: Node, file: Path | None, context: _Context) -> Flow:
        parts = _parts_of(top, context.scope)
        scope = context.scope.declaring(parts.get("variables"))
        flow = Flow(file.stem if file else "steps", file, variables=scope.usage.variables)
        if "name" in parts and not parts["name"].is_empty:
            flow.name = scope.text(replace(parts["name"], is_cut=False), "name")
        if "timeout_ms" in parts:
            flow.wait_ms = scope.argument(parts["timeout_ms"], TIMEOUT)
        config = foreign.read_config(parts["config"], scope, flow) if "config" in parts else None
        inner = replace(context, scope=scope, config=config and (context.config or config))
        # Of an included file, react-native-mcp runs only the steps.
        if not (config and context.config):
            flow.setup = self._list(parts.get("setup"), "setup", inner)
        flow.steps = self._list(parts["steps"], "steps", inner)
        if not (config and context.config):
            flow.teardown = self._list(parts.get("teardown"), "teardown", inner)
        return flow

    def _list(self, node: Node | None, name: str, context: _Context) -> list[Step]:
        items = node.items(name) if node else []
        if node and not items and name == "steps":
            node.fail("steps is empty, so nothing would be tested.")
        steps = []
        for item in items:
            try:
                steps.append(self._step(item, replace(context, depth=context.depth + 1)))
            except TooLarge:
                raise
            except FlowError as error:
                self._problems.append(str(error))
                if len(self._problems) >= _MAX_PROBLEMS:
                    raise TooLarge("\n".join(dict.fromkeys(self._problems))) from error
        return steps

    def _step(self, item: Node, context: _Context) -> Step:
        self._count(item, context)
        written, node = _name_and_value(item)
        if context.config and (name := foreign.step_name(written, node)):
            if name == "runFlow":
                return self._include(name, node, context)
            return foreign.read_step(name, node, context.scope, context.config)
        match proper_name(written, [*MODULES, *OWN_STEPS]):
            case None:
                item.fail(_unknown_step(written, context))
            case "repeat" | "retry" as name:
                return self._loop(name, node, context)
            case "if":
                return self._branch(node, context)
            case "include" | "run_flow" as name:
                return self._include(name, node, context)
            case "sent":
                return read_sent(node, context.scope)
            case name:
                self._calls.append(read_call(name, node, context.scope, allows_refs=not context.files))
        return self._calls[-1]

    def _count(self, item: Node, context: _Context) -> None:
        self._steps += 1
        self._run_steps += context.turns
        for used, limit, what in (
            (context.depth, MAX_NESTING, "levels of steps inside steps"),
            (self._steps, MAX_STEPS, "steps, with its includes written out"),
            (self._run_steps, MAX_RUN_STEPS, "steps, with its repeats written out"),
        ):
            if used > limit:
                raise TooLarge(f"{item.place}: The flow is over the limit of {limit:,} {what}.")

    def _loop(self, name: str, node: Node, context: _Context) -> Step:
        fields = node.fields(name, ("times", "steps"), ("times", "steps"))
        times = context.scope.argument(fields["times"], TIMES)
        turns = context.turns * max(1, times + (name == "retry"))
        steps = self._list(fields["steps"], "steps", replace(context, turns=turns))
        if name == "repeat":
            return Repeat(node.place, f"repeat {times}", times, steps)
        return Retry(
            node.place, f"retry {times}", times, steps, foreign.RETRY_PAUSE_MS if context.config else 0
        )

    def _branch(self, node: Node, context: _Context) -> Step:
        fields = node.fields("if", ("platform", "visible", "timeout_ms", "steps", "else"))
        parameters = (foreign.PLATFORM, Parameter("visible", str), TIMEOUT)
        test = {
            each.name: context.scope.argument(fields[each.name], each)
            for each in parameters
            if each.name in fields
        }
        if not (test.keys() & {"platform", "visible"} or context.config):
            node.fail("if needs platform or visible.")
        if not fields.keys() & {"steps", "else"}:
            node.fail("if needs steps or else.")
        if "visible" in test:
            with located(fields["visible"]):
                parse_target(test["visible"])
        return Branch(
            node.place,
            label_of("if", test, []),
            test.get("platform"),
            test.get("visible"),
            test.get("timeout_ms", 0),
            self._list(fields.get("steps"), "steps", context),
            self._list(fields.get("else"), "else", context),
        )

    def _include(self, name: str, node: Node, context: _Context) -> Step:
        scope = context.scope
        is_short = isinstance(node.value, str)
        fields = {"path": node} if is_short else node.fields(name, ("path", "variables"), ["path"])
        passed = fields["variables"].entries("variables") if "variables" in fields else {}
        given = {
            **scope.own,
            **scope.given,
            **{key: scope.variable(key, each) for key, each in passed.items()},
        }
        file = scope.path(fields["path"], name)
        flow = self.file(file, node, replace(context, scope=replace(scope, given=given, own={})))
        return Include(
            node.place, f"{name} {file.name}", [*flow.setup, *flow.steps], flow.teardown, flow.wait_ms
        )


def _parts_of(top: Node, scope: Scope) -> dict[str, Node]:
    if isinstance(top.value, list) or top.is_null:
        return {"steps": top}
    entries = top.entries("A flow")
    # Before the keys, since a later version may have others.
    if "version" in entries and scope.argument(entries["version"], Parameter("version", int)) != VERSION:
        entries["version"].fail(
            f"This rnmcp reads flows of version {VERSION}. For a later one, update rnmcp."
        )
    # A key that starts with x- is a place for anchors.
    own = {key: node for key, node in entries.items() if not key.startswith("x-")}
    return replace(top, value=own).fields("A flow", (*KEYS, "config"), ["steps"])


def _name_and_value(item: Node) -> tuple[str, Node]:
    if isinstance(item.value, str) and item.value.replace("-", "_").isidentifier():
        return item.value, replace(item, value="", is_plain=True)
    if not isinstance(item.value, dict) or not item.value:
        item.fail(_STEP_FORM)
    (name, node), *others = item.value.items()
    if others:
        others[0][1].fail(
            f"{others[0][0]!r:.60} stands beside {name!r:.60}. An argument is indented below its command. "
            + _STEP_FORM
        )
    return name, node


def _unknown_step(written: str, context: _Context) -> str:
    if not context.config and written in foreign.STEP_NAMES:
        return (
            f"{written} is a step of react-native-mcp, whose files have `config`. "
            "Here a step is a command; `expect` does all waiting and asserting."
        )
    known = [*MODULES, *OWN_STEPS, *(foreign.STEP_NAMES if context.config else ())]
    hint = did_you_mean(written, known) or f" The steps: {', '.join(known)}."
    return f"There is no step {written!r:.60}.{hint}"
