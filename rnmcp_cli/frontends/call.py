"""`rnmcp call`: one command from a script."""

import asyncio
import json
from pathlib import Path

from rnmcp_cli.commands.dispatch import Reply, dispatch
from rnmcp_cli.commands.registry import find_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.frontends.replies import print_reply, refusal, save_images
from rnmcp_cli.frontends.syntax import END_OF_FLAGS, parse_arguments
from rnmcp_cli.frontends.words import Word
from rnmcp_cli.screen.quoting import printable

_JSON = "--json"
_HELP = ("--help", "-h")
_USAGE = """Usage: rnmcp call COMMAND ARGS... [--json]

Runs one command on the connected app. With --json, stdout is one JSON object, also on failure.
Exit codes: 0 done, 1 the command failed, 2 wrong usage. Quote '#id', or your shell drops it as a comment.
"""


def run_call(argv: list[str]) -> int:
    end = argv.index(END_OF_FLAGS) if END_OF_FLAGS in argv else len(argv)
    words = [word for word in argv[:end] if word not in (_JSON, *_HELP)] + argv[end:]
    if words[:1] == ["help"] or any(word in _HELP for word in argv[:end]):
        _show_help(words[1:] if words[:1] == ["help"] else words)
        return 0
    reply = asyncio.run(_reply_to(words))
    if _JSON in argv[:end]:
        images = save_images(reply)
        data = {**reply.data(), **({"images": images} if images else {})}
        # What `printable` escapes, it escapes as JSON does.
        print(printable(json.dumps(data, ensure_ascii=False, default=str)))
    else:
        print_reply(reply)
    return reply.exit_code


async def _reply_to(words: list[str]) -> Reply:
    try:
        if not words:
            raise UsageError("Name a command, as in `rnmcp call status`. `rnmcp call --help` lists them.")
        command = find_command(words[0])
        arguments = parse_arguments(command, [Word(text) for text in words[1:]])
        session = Session.started_in(Path.cwd())
    except RnmcpError as error:
        return refusal(error)
    session.trail.is_in_app = True
    async with session:
        return await dispatch(session, command.name, arguments)


def _show_help(words: list[str]) -> None:
    from rich.console import Console

    from rnmcp_cli.frontends.help import command_help, overview

    if words:
        Console().print(command_help(find_command(words[0])))
    else:
        print(_USAGE)
        Console().print(overview())
