"""From the words after a command's name to its arguments: the syntax of the REPL and of `rnmcp call`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.commands.registry import APP_PARAMETER, Command
from rnmcp_cli.errors import UsageError
from rnmcp_cli.frontends.words import Word
from rnmcp_cli.link.protocol import Json

END_OF_FLAGS = "--"
_FLAG = re.compile(r"--([A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)


@dataclass(frozen=True)
class Argument:
    # None for a word that no positional parameter is left to take.
    name: str | None
    # None for a flag that has no value.
    value: str | None
    # The word that holds the value, or else the flag.
    word: Word


def flag_of(parameter: Parameter) -> str:
    return f"--{parameter.name.replace('_', '-')}"


def is_flag(word: Word) -> bool:
    return not word.is_quoted and _FLAG.fullmatch(word.text) is not None


def own_parameters(command: Command) -> list[Parameter]:
    return [parameter for parameter in command.parameters.values() if parameter is not APP_PARAMETER]


def positionals_of(command: Command) -> list[Parameter]:
    return own_parameters(command)[: command.positionals]


def read_arguments(command: Command, words: Sequence[Word]) -> list[Argument]:
    """Says which parameter each word is meant for, and judges nothing."""
    found = list(_pair_flags(command, words))
    named = {argument.name for argument in found}
    free = (parameter.name for parameter in positionals_of(command) if parameter.name not in named)
    return [each if each.name else Argument(next(free, None), each.value, each.word) for each in found]


def parse_arguments(command: Command, words: Sequence[Word]) -> Json:
    """The values stay text, which `dispatch` converts."""
    arguments: Json = {}
    for argument in read_arguments(command, words):
        if argument.name is None:
            raise UsageError(_surplus(command))
        parameter = command.parameter(argument.name)
        if argument.value is None and parameter.kind is not bool:
            raise UsageError(f"{flag_of(parameter)} needs a value. For example: {command.examples[0]}")
        value = True if argument.value is None else argument.value
        if parameter.name not in arguments:
            arguments[parameter.name] = value
        elif parameter.kind is list:
            arguments[parameter.name] = parameter.check(arguments[parameter.name]) + parameter.check(value)
        else:
            raise UsageError(f"{flag_of(parameter)} is given twice.")
    return arguments


def _pair_flags(command: Command, words: Sequence[Word]) -> Iterator[Argument]:
    rest = list(reversed(words))
    while rest:
        word = rest.pop()
        flag = None if word.is_quoted else _FLAG.fullmatch(word.text)
        if word.text == END_OF_FLAGS and not word.is_quoted:
            yield from (Argument(None, each.text, each) for each in reversed(rest))
            return
        if flag is None:
            yield Argument(None, word.text, word)
            continue
        name = flag[1].replace("-", "_").lower()
        if flag[2] is None and rest and _is_value_for(command.parameters.get(name), rest[-1]):
            word = rest.pop()
            yield Argument(name, word.text, word)
        else:
            yield Argument(name, flag[2], word)


def _is_value_for(parameter: Parameter | None, word: Word) -> bool:
    if parameter and parameter.kind is bool:
        return not word.is_quoted and word.text.lower() in ("true", "false")
    return not is_flag(word)


def _surplus(command: Command) -> str:
    # The word is not repeated, since it may be part of a password.
    names = " and ".join(parameter.name for parameter in positionals_of(command))
    if not names:
        return f"{command.name} takes no value without a flag. For example: {command.examples[0]}"
    return (
        f"{command.name} takes only {names} without a flag. Put quotes around a value that has spaces. "
        f"For example: {command.examples[0]}"
    )
