"""Reading a step that is a command of the registry."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rnmcp_cli.commands.history.trail import target_names
from rnmcp_cli.commands.registry import Command, find_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.flows.document import Node
from rnmcp_cli.flows.model import Call
from rnmcp_cli.flows.values import Scope, located
from rnmcp_cli.link.protocol import AppInfo, Json
from rnmcp_cli.project.settings import Settings
from rnmcp_cli.screen.targets import is_ref, parse_target

# What is typed or compared may be a password that the app has not yet reported as one.
_UNSHOWN = {"value", "expected", "body", "headers", "patch", "props", "params"}
_TYPING = re.compile("(?i)(type|input)_?text")
_FILE_ACTIONS = ("push_file", "add_media", "stop_video")
# These judge their arguments first, and do nothing more until they have an app.
_REHEARSED = ("expect", "network_mock", "swipe", "navigate", "set_state", "evaluate", "network", "device")


def read_call(name: str, node: Node, scope: Scope, allows_refs: bool) -> Call:
    command = find_command(name)
    nodes = _argument_nodes(command, node)
    arguments = {
        key: scope.argument(each, command.parameters[key])
        for key, each in nodes.items()
        # In JSON, as in a tool call, a null stands for an argument that was left out.
        if not (allows_refs and each.is_null and command.parameters[key].kind is not object)
    }
    with located(node):
        command.check(arguments)
    label = label_of(name, arguments, [*command.parameters][: command.positionals])
    for key in target_names(arguments):
        if is_ref(arguments[key]) and not allows_refs:
            nodes[key].fail(
                f"{arguments[key]} is a ref, which lasts only as long as its element. Use a selector."
            )
        with located(nodes[key]):
            parse_target(arguments[key])
    for key in file_names(name, arguments):
        arguments[key] = str(scope.path(nodes[key], key))
    return Call(node.place, label, name, arguments)


def file_names(command: str, arguments: Json) -> list[str]:
    """The arguments that are paths of files."""
    names = {
        "take_screenshot": ["path", "baseline"],
        "network": ["har"],
        "device": ["value"] if arguments.get("action") in _FILE_ACTIONS else [],
    }
    return [name for name in names.get(command, []) if name in arguments]


def label_of(name: str, arguments: Mapping[str, object], positionals: list[str]) -> str:
    """Such as `tap #login hold_ms=600`."""
    words = [name]
    for key, value in arguments.items():
        if (key in _UNSHOWN and key not in positionals) or (key == "text" and _TYPING.fullmatch(name)):
            continue
        if key in positionals:
            words.append(str(value))
        elif value is True:
            words.append(key)
        else:
            words.append(f"{key}={json.dumps(value, ensure_ascii=False, default=str)}")
    return " ".join(words)


def _argument_nodes(command: Command, node: Node) -> dict[str, Node]:
    node.require_whole(command.name)
    if isinstance(node.value, dict) or node.is_null:
        return node.fields(command.name, command.parameters)
    names = [*command.parameters][:-1][: command.positionals]
    values = node.value if isinstance(node.value, list) and len(names) > 1 else [node]
    if len(values) > len(names):
        node.fail(f"{command.name} takes {' and '.join(names) or 'nothing'} without a name before it.")
    return dict(zip(names, values, strict=False))


class _Rehearsal(Session):
    """Stops a command at the point where it would reach for the app."""

    async def candidates(self) -> list[AppInfo]:
        raise RnmcpError("There is no app in a rehearsal.")


async def misuse_in(call: Call) -> str | None:
    """What the command itself has against its arguments, such as two that do not go together."""
    reaches_devices = call.command == "device" and (
        "id" in call.arguments or call.arguments.get("action", "list") in ("list", "use")
    )
    if call.command not in _REHEARSED or reaches_devices:
        return None
    arguments = {name: value for name, value in call.arguments.items() if name != "app"}
    with suppress(RnmcpError):
        try:
            await find_command(call.command).run(_Rehearsal(None, Settings(Path())), **arguments)
        except UsageError as error:
            return f"{call.place}: {error}"
    return None
