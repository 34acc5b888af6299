"""The first step of completion: what kind of word fits at the cursor. It needs no app."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.commands.registry import APP_PARAMETER, MODULES, Command, find_command
from rnmcp_cli.frontends.repl.watch import WATCHED
from rnmcp_cli.frontends.syntax import flag_of, read_arguments
from rnmcp_cli.frontends.words import Word, scan

_SELECTOR_PARAMETERS = ("target", "selector", "until", "webview")
# What a selector holds that is no selector: an attribute test, or the argument of :text() and its like.
_CLOSED_PART = re.compile(r"""\[[^\[\]]*\]|\((?:'[^']*'|"[^"]*")\)""")
_OPEN_PART = re.compile(r"\[|:(?!not\(|has\()[\w-]+\([^)]*$")
_LAST_PART = re.compile(r"[#:]?[\w$.-]{0,200}$")


class Kind(Enum):
    NOTHING = auto()
    COMMAND = auto()
    # The words are in the slot itself: flags, or the values of an enum.
    LISTED = auto()
    APP = auto()
    COMPONENT = auto()
    # The start of a target: a component, a testID or a ref.
    TARGET = auto()
    TEST_ID = auto()
    PSEUDO_CLASS = auto()


@dataclass(frozen=True)
class Slot:
    kind: Kind
    # The characters before the cursor that a candidate replaces.
    prefix: str = ""
    # Each word, and what to say beside it.
    listed: tuple[tuple[str, str], ...] = ()


def slot_at(before_cursor: str) -> Slot:
    words = list(scan(before_cursor))
    if not words or words[-1].end < len(before_cursor):
        words.append(Word("", len(before_cursor), len(before_cursor)))
    name, last = words[0].text.lower(), words[-1]
    typed = before_cursor[last.start :]
    if len(words) == 1 or (name == "help" and len(words) == 2):
        return Slot(Kind.COMMAND, typed)
    if name == "watch" and len(words) == 2:
        return Slot(Kind.LISTED, typed, tuple((subject, "") for subject in WATCHED))
    if name == "watch" and len(words) == 3 and words[1].text == "state":
        return _slot_in_selector(last, typed)
    return _slot_in_command(find_command(name), words[1:], typed) if name in MODULES else Slot(Kind.NOTHING)


def _slot_in_command(command: Command, words: list[Word], typed: str) -> Slot:
    is_flag = typed.startswith("-") and "=" not in typed
    arguments = read_arguments(command, words[:-1] if is_flag else words)
    parameter = None if is_flag or not arguments else command.parameters.get(arguments[-1].name or "")
    if parameter is None:
        given = {argument.name for argument in arguments}
        flags = ((flag_of(each), each.help) for each in command.parameters.values() if each.name not in given)
        return Slot(Kind.LISTED, typed, tuple(flags))
    return _slot_for_value(command, parameter, words[-1], typed)


def _slot_for_value(command: Command, parameter: Parameter, word: Word, typed: str) -> Slot:
    if parameter.name in _SELECTOR_PARAMETERS:
        return _slot_in_selector(word, typed)
    prefix = re.sub(r"""^(?:--[\w-]+=)?['"]?""", "", typed)
    if parameter.choices:
        return Slot(Kind.LISTED, prefix, tuple((choice, "") for choice in parameter.choices))
    if parameter is APP_PARAMETER:
        return Slot(Kind.APP, prefix)
    if parameter.name == "name" and command.name.endswith("_component"):
        return Slot(Kind.COMPONENT, prefix)
    return Slot(Kind.NOTHING)


def _slot_in_selector(word: Word, typed: str) -> Slot:
    found = _LAST_PART.search(typed[-400:])
    assert found is not None
    prefix = found[0]
    if (word.is_quoted and not word.is_open) or _OPEN_PART.search(_CLOSED_PART.sub("", typed)):
        return Slot(Kind.NOTHING)
    if prefix.startswith(("#", ":")):
        return Slot(Kind.TEST_ID if prefix[0] == "#" else Kind.PSEUDO_CLASS, prefix)
    before = typed.removesuffix(prefix)
    if before.endswith(("]", ")")):
        return Slot(Kind.NOTHING)
    is_start = re.fullmatch(r"""(?:--[\w-]+=)?['"]?""", before)
    return Slot(Kind.TARGET if is_start else Kind.COMPONENT, prefix)
