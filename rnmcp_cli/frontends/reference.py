"""The command reference, made from the registry: `python -m rnmcp_cli.frontends.reference FILE`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rnmcp_cli.commands.registry import Command, all_commands
from rnmcp_cli.frontends.help import first_sentence, meaning, spelling
from rnmcp_cli.frontends.syntax import own_parameters

_OPENING = """\
<!-- Made from the commands' definitions by `python3 dev.py reference`. Edit those, not this page. -->

# Commands

Each command is an [MCP tool](mcp.md), a line in the [shell](repl.md) and an argument of `rnmcp call`.

A `target` is a ref (`e7`), a selector, or a point (`120,340`). Every command also takes `app`, which chooses
among several connected apps; `status` lists their ids, and a server or shell remembers the choice.
"""


def reference_page() -> str:
    commands = all_commands()
    index = [(f"[`{each.name}`](#{each.name})", first_sentence(each)) for each in commands]
    return "\n".join([_OPENING, _table(("Command", "Job"), index), *map(_section, commands)])


def _section(command: Command) -> str:
    rows = [
        (f"`{each.name}`", each.json_schema()["type"], f"`{spelling(command, each)}`", meaning(command, each))
        for each in own_parameters(command)
    ]
    parts = [
        f"## {command.name}",
        command.summary + " Read-only." * command.read_only,
        command.details,
        _table(("Argument", "Type", "In the shell", "Meaning"), rows).rstrip() if rows else "",
        "\n".join(["```", *command.examples, "```"]),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(head: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = (
        " | ".join(cell.replace("|", r"\|") for cell in row) for row in (head, ("---",) * len(head), *rows)
    )
    return "".join(f"| {line} |\n" for line in lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference_page(), encoding="utf-8", newline="\n")
