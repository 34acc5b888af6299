"""Keeping a reply under the limit on tokens, with no tokenizer to load."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from rnmcp_cli.screen.quoting import count_of

MAX_REPLY_TOKENS = 8_000
_ROOM_FOR_NOTICE = 100
_ROOM_FOR_HEADING = 300

_T = TypeVar("_T")

# Pieces small enough that even base64 has no more tokens than pieces.
_PIECE = re.compile(r" ?[A-Za-z][a-z]?|\d{1,3}| +|.", re.DOTALL)


def most_tokens(text: str) -> int:
    """An estimate from above. Outside ASCII, a token can be as short as a byte."""
    return len(_PIECE.findall(text)) + len(text.encode(errors="replace")) - len(text)


def fit(text: str, how_to_narrow: str, tokens: int = MAX_REPLY_TOKENS) -> str:
    if len(text.encode(errors="replace")) <= tokens:
        return text
    lines = text.split("\n")
    left = tokens - _ROOM_FOR_NOTICE
    for number, line in enumerate(lines):
        cost = most_tokens(line[: 8 * tokens]) + 1
        if cost > left or len(line) > 8 * tokens:
            # A line that could never fit is shown in part.
            start = [line[: max(left, 0) // 4] + "…"] if cost > tokens // 2 else []
            kept = "\n".join([*lines[:number], *start])
            missing = f"{len(lines) - number:,} of {len(lines):,} lines, {len(text) - len(kept):,} characters"
            return f"{kept}\n… cut: {missing}. To see the rest, {how_to_narrow}."
        left -= cost
    return text


def newest_that_fit(entries: Sequence[_T], text_of: Callable[[_T], str], beside: str = "") -> list[str]:
    """The texts of the last entries, oldest first. One is always given, for `fit` to cut."""
    room = MAX_REPLY_TOKENS - _ROOM_FOR_HEADING - most_tokens(beside)
    texts: list[str] = []
    for text in map(text_of, reversed(entries)):
        room -= most_tokens(text) + 1
        if room < 0 and texts:
            break
        texts.append(text)
    return texts[::-1]


def listing_heading(shown: int, total: int, noun: str, plural: str | None = None) -> str:
    return f"The last {shown:,} of " * (shown < total) + count_of(total, noun, plural)
