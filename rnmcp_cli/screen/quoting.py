"""Text from the app stays text: it cannot forge a line, end a quote or drive a terminal."""

import json
import re

# Controls, line and paragraph separators, overrides of the writing direction, and halves of an emoji.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN_NAME = re.compile(r"[\w$.:/@()\[\]-]{1,120}")


def printable(text: str) -> str:
    """Keeps line ends and tabs."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def one_line(text: str, limit: int = 10_000) -> str:
    return printable(shorten(text, limit)).replace("\n", "\\n").replace("\t", " ")


def quote(text: str, limit: int = 10_000) -> str:
    return printable(json.dumps(shorten(text, limit), ensure_ascii=False))


def name_or_quote(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else quote(name, 120)


def count_of(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
