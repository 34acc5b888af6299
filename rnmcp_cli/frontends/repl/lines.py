"""Running one line: a command of the registry, or one of the shell's own."""

from collections.abc import Callable

from rnmcp_cli.commands.dispatch import Reply, dispatch
from rnmcp_cli.commands.registry import MODULES, find_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError, did_you_mean
from rnmcp_cli.frontends.repl.watch import WATCH_USAGE, watch
from rnmcp_cli.frontends.replies import refusal
from rnmcp_cli.frontends.syntax import is_flag, parse_arguments
from rnmcp_cli.frontends.words import Word, split_line

OWN_COMMANDS = {
    "watch": f"Follow the app live, until Ctrl-C: {WATCH_USAGE}",
    "save": "Write the steps so far as a flow: save flows/login.yaml [--mocks false] [--last N]",
    "help": "List the commands, or explain one: help tap",
    "exit": "Leave the shell. So do quit and Ctrl-D.",
}
COMMAND_NAMES = (*MODULES, *OWN_COMMANDS, "quit")


class Leave(Exception):
    """The line was `exit`."""


async def run_line(session: Session, line: str, show: Callable[[Reply], None]) -> int:
    """Returns the line's exit code."""
    try:
        words = split_line(line)
        reply = await _run_words(session, words[0].text.lower(), words[1:], show) if words else None
    except RnmcpError as error:
        reply = refusal(error)
    if reply is None:
        return 0
    show(reply)
    return reply.exit_code


async def _run_words(
    session: Session, name: str, words: list[Word], show: Callable[[Reply], None]
) -> Reply | None:
    _require_known(name)
    texts = [word.text for word in words]
    if name in ("exit", "quit"):
        raise Leave
    if name == "help":
        _show_help(texts[0].lower() if texts else None)
    elif any(word.text == "--help" and not word.is_quoted for word in words):
        _show_help(name)
    elif name == "watch":
        async for text in watch(session, texts):
            show(Reply(text))
    elif name == "save":
        if not words or is_flag(words[0]):
            raise UsageError(f"save needs a file first. {OWN_COMMANDS['save']}")
        return await _run_words(session, "run_flow", [Word("--save"), *words], show)
    else:
        return await dispatch(session, name, parse_arguments(find_command(name), words))
    return None


def _require_known(name: str) -> None:
    if name not in COMMAND_NAMES:
        hint = did_you_mean(name, COMMAND_NAMES)
        raise UsageError(f"There is no command {name!r:.60}.{hint} `help` lists the commands.")


def _show_help(name: str | None) -> None:
    from rich.console import Console

    from rnmcp_cli.frontends.help import command_help, overview

    if name is None:
        Console().print(overview(OWN_COMMANDS))
        return
    _require_known(name)
    if name in MODULES:
        Console().print(command_help(find_command(name)))
    else:
        print(OWN_COMMANDS.get(name, OWN_COMMANDS["exit"]), flush=True)
