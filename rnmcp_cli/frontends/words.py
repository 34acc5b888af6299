"""Splitting a typed line into words.

A word that starts with a quote follows the shell's rules. Any other word is taken as it stands, with
whatever its brackets hold, so that `#email`, `Button[title='Sign in']` and `{"a": 1}` need no quotes.
The code after `evaluate` is one word, up to the next flag.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from rnmcp_cli.errors import UsageError

MAX_LINE_CHARS = 1_000_000

_STRING = r"""'[^']*+'|"(?:[^"\\]++|\\.)*+\""""
_START = re.compile(r"\S")
_FLAG_WITH_VALUE = re.compile(r"--[\w-]+=")
_QUOTED_WORD = re.compile(rf"""(?:{_STRING}|\\.|[^\s'"])*+""", re.DOTALL)
_OUTSIDE_BRACKETS = re.compile(r"[\s(\[{]")
_INSIDE_BRACKETS = re.compile(rf"{_STRING}|[()\[\]{{}}]", re.DOTALL)
_BEFORE_CODE = re.compile(rf"\s*+evaluate(?:\s++--[\w-]++(?:=|\s++)(?:{_STRING}|\S)++)*+\s++(?!--)", re.I)
_CODE = re.compile(rf"(?:{_STRING}|`[^`]*+`|\S|\s++(?!--[A-Za-z][\w-]*+(?:[=\s]|$)|$))++", re.DOTALL)
_ONLY_QUOTING = re.compile(rf"(?:{_STRING}|\\.)++", re.DOTALL)


@dataclass(frozen=True)
class Word:
    text: str
    start: int = 0
    end: int = 0
    # Such a word is a value even if it looks like a flag.
    is_quoted: bool = False
    # The line ended inside its quotes or brackets.
    is_open: bool = False


def split_line(line: str) -> list[Word]:
    """A line that starts with `#` is a comment."""
    if len(line) > MAX_LINE_CHARS:
        raise UsageError(f"The line is over the limit of {MAX_LINE_CHARS:,} characters.")
    words = [] if line.lstrip().startswith("#") else list(scan(line))
    if words and (last := words[-1]).is_open:
        raise UsageError(
            f"The word at column {last.start + 1} opens a quote or bracket that is never closed. "
            "Close it, or put the whole word in quotes of the other kind."
        )
    return words


def scan(line: str) -> Iterator[Word]:
    """Never fails, since completion and highlighting read lines that are half typed."""
    position, code = 0, _unquoted_code(line)
    while found := _START.search(line, position):
        start = found.start()
        if code and start == code.start():
            position = code.end()
            yield Word(code[0], start, position)
            continue
        flag = _FLAG_WITH_VALUE.match(line, start)
        value_start = flag.end() if flag else start
        is_quoted = line.startswith(("'", '"'), value_start)
        value, position, is_open = (_quoted if is_quoted else _bare)(line, value_start)
        yield Word(line[start:value_start] + value, start, position, is_quoted and not flag, is_open)


def as_typed(text: str) -> str:
    """The plainest spelling of a value that reads back as that value."""
    if list(scan(text)) == [Word(text, 0, len(text))] and not text.startswith("--"):
        return text
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _unquoted_code(line: str) -> re.Match[str] | None:
    """Quotes around all of the code are the shell's. Any others are JavaScript's, as in `"a" + "b"`."""
    before = _BEFORE_CODE.match(line)
    code = _CODE.match(line, before.end()) if before else None
    return None if code and _ONLY_QUOTING.fullmatch(code[0]) else code


def _quoted(line: str, start: int) -> tuple[str, int, bool]:
    found = _QUOTED_WORD.match(line, start)
    assert found is not None
    if line.startswith(("'", '"'), found.end()):
        return line[start + 1 :], len(line), True
    try:
        return shlex.split(found[0])[0], found.end(), False
    except ValueError:
        # A backslash ends the line.
        return line[start + 1 :], len(line), True


def _bare(line: str, start: int) -> tuple[str, int, bool]:
    position, depth = start, 0
    while found := (_INSIDE_BRACKETS if depth else _OUTSIDE_BRACKETS).search(line, position):
        if found[0].isspace():
            return line[start : found.start()], found.start(), False
        depth += (found[0] in "([{") - (found[0] in ")]}")
        position = found.end()
    return line[start:], len(line), depth > 0
