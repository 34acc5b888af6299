"""What `help` and `rnmcp call --help` show, made from the registry."""

import re
from collections.abc import Iterable, Mapping

from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.commands.registry import Command, all_commands
from rnmcp_cli.frontends.syntax import flag_of, own_parameters, positionals_of

_VALUE_NAMES: dict[type, str] = {
    str: "TEXT",
    int: "N",
    float: "N",
    dict: "JSON",
    list: "JSON",
    object: "JSON",
}
_APP_HELP = "which app, when several are connected"
# Such a link leads somewhere only on the reference page.
_LINK_TO_PAGE = re.compile(r"\[[^\]]+\]\(([\w-]+\.md)[^)]*\)")


def first_sentence(command: Command) -> str:
    return command.summary.partition(". ")[0].removesuffix(".") + "."


def spelling(command: Command, parameter: Parameter) -> str:
    """As it is typed: `TARGET`, `--hidden`, `--limit N` or `--direction up|down`."""
    choices = "|".join(parameter.choices)
    if parameter in positionals_of(command):
        return parameter.name.upper()
    if parameter.kind is bool:
        return flag_of(parameter) + " true|false" * (parameter.default is True)
    return f"{flag_of(parameter)} {choices or _VALUE_NAMES[parameter.kind]}"


def meaning(command: Command, parameter: Parameter) -> str:
    facts = [parameter.help.removesuffix(".")]
    if parameter.choices and parameter in positionals_of(command):
        facts.append(f"one of {', '.join(parameter.choices)}")
    if parameter.required:
        facts.append("required")
    elif parameter.default and isinstance(parameter.default, str | int | float):
        facts.append(f"default {'true' if parameter.default is True else parameter.default}")
    return "; ".join(filter(None, facts))


def usage(command: Command) -> str:
    words = (
        spelling(command, each) if each.required else f"[{spelling(command, each)}]"
        for each in own_parameters(command)
    )
    return " ".join([command.name, *words])


def overview(more: Mapping[str, str] = {}) -> RenderableType:
    return _columns([*((command.name, first_sentence(command)) for command in all_commands()), *more.items()])


def command_help(command: Command) -> RenderableType:
    explained = [(spelling(command, each), meaning(command, each)) for each in own_parameters(command)]
    return Group(
        Text(usage(command), "bold"),
        "",
        Markdown(_LINK_TO_PAGE.sub(r"docs/\1", f"{command.summary}\n\n{command.details}")),
        "",
        _columns([*explained, ("--app ID", _APP_HELP)]),
        "",
        Text("Examples", "bold"),
        *(Text(f"  {example}", "green") for example in command.examples),
    )


def _columns(rows: Iterable[tuple[str, str]]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", overflow="fold", max_width=32)
    table.add_column(overflow="fold")
    for name, text in rows:
        table.add_row(Text(name), Text(text))
    return Padding.indent(table, 2)
