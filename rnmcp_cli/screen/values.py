"""Printing the previews that runtime-js/app/values.js makes of JavaScript values.

A preview is a JSON scalar, or one of:
  {"literal": "NaN"}                         what JSON cannot say
  {"text": "…", "size": n}                   the start of a long string
  {"kind": "Set", "size": n, "items": […]}   a list; "from" is the index of its first item
  {"kind": "Map", "size": n, "entries": [[key, preview], …]}
"""

import json
import re
from typing import Any

from rnmcp_cli.errors import RnmcpError, UsageError, did_you_mean
from rnmcp_cli.screen.quoting import name_or_quote, one_line, quote
from rnmcp_cli.screen.secrets import MASK, Secrets

Preview = Any
PathStep = str | list[int | None]

LINE_WIDTH = 110
_PATH_STEP = re.compile(
    r"""\.?(?:(?P<name>[^.\[\]]+)|\[(?:(?P<start>\d{0,15}):(?P<end>\d{0,15})|(?P<index>[^"'\]]+)"""
    r"""|"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>[^']*)')\])"""
)


def masked(preview: Preview, secrets: Secrets, is_secret: bool = False, name: str = "") -> Preview:
    """A copy that is safe to show. `is_secret` says that it lies under a secret's name; `name` is its own."""
    if isinstance(preview, str):
        hide = preview and (is_secret or secrets.is_partly_typed(preview))
        return MASK if hide else secrets.mask(preview)
    if not isinstance(preview, dict):
        return MASK if is_secret and not isinstance(preview, bool | None) else preview
    if "literal" in preview:
        return {"literal": secrets.mask(preview["literal"], was_cut=True)}
    if "text" in preview:
        return MASK if is_secret else {**preview, "text": secrets.mask(preview["text"], was_cut=True)}
    if "items" in preview:
        items = preview["items"]
        # Headers and storage are often lists of [name, value].
        is_pair = len(items) == 2 and isinstance(items[0], str) and not is_secret and secrets.hides(items[0])
        shown = [
            masked(item, secrets, is_secret or (is_pair and index == 1)) for index, item in enumerate(items)
        ]
        return {**preview, "items": shown}
    entries = preview["entries"]
    is_secure = secrets.enabled and ["secureTextEntry", True] in entries
    return {
        **preview,
        "entries": [
            [
                secrets.mask_key(key),
                masked(
                    value,
                    secrets,
                    is_secret or secrets.hides(key, name) or (is_secure and key in _FIELD_TEXT),
                    key,
                ),
            ]
            for key, value in entries
        ],
    }


_FIELD_TEXT = ("value", "defaultValue", "text")


def masked_at(found: dict[str, Any], steps: list[PathStep], secrets: Secrets, subject: str) -> Preview:
    """The value that `previewAt` in values.js found at a path, or an error that says where the path ends."""
    if "missing" in found:
        raise no_such_path(found, names_in(steps), secrets, subject)
    value = found["value"]
    if steps and isinstance(steps[-1], list) and isinstance(value, str):
        value = secrets.mask_part(value)
    return masked_under(names_in(steps), value, secrets)


def masked_under(path: list[str], preview: Preview, secrets: Secrets) -> Preview:
    return masked(preview, secrets, secrets.hides_path(path), "".join(path[-1:]))


def names_in(steps: list[PathStep]) -> list[str]:
    return [step for step in steps if isinstance(step, str)]


def no_such_path(found: dict[str, Any], names: list[str], secrets: Secrets, subject: str) -> RnmcpError:
    reached, name = write_path(names[: found["missing"]]), names[found["missing"]]
    keys = [secrets.mask(key) for key in found["keys"]]
    has = (
        f"{found['size']:,} items"
        if "size" in found
        else ", ".join(map(name_or_quote, keys[:30])) or "no keys"
    )
    where = f" at {reached}" if reached else ""
    return RnmcpError(
        f"{subject} has no {name_or_quote(name)}{where}.{one_line(did_you_mean(name, keys))} It has {has}."
    )


def inline(preview: Preview, width: int = 10**9) -> str:
    """One line, as JavaScript would write it. What does not fit in about `width` is counted instead."""
    if isinstance(preview, str):
        return quote(preview, max(width, 20))
    if not isinstance(preview, dict):
        return json.dumps(preview)
    if "literal" in preview:
        return one_line(preview["literal"], max(width, 40))
    if "text" in preview:
        return f"{quote(preview['text'][: max(width, 20)] + '…')} ({preview['size']:,} characters)"
    parts: list[str] = []
    for label, value in _members(preview):
        if width <= 0:
            break
        parts.append(label + inline(value, width - len(label)))
        width -= len(parts[-1]) + 2
    opening, closing = _brackets(preview)
    return opening + ", ".join([*parts, *_rest(preview, len(parts))]) + closing


def block(preview: Preview, indent: str = "") -> str:
    """On one line where that is short, and otherwise a member a line."""
    line = inline(preview)
    if len(indent) + len(line) <= LINE_WIDTH or not isinstance(preview, dict) or "kind" not in preview:
        return line
    members = _members(preview)
    if not any(isinstance(value, dict) and "kind" in value for _, value in members) and len(line) < 400:
        return line
    inner = indent + "  "
    lines = [*(label + block(value, inner) for label, value in members), *_rest(preview, len(members))]
    opening, closing = _brackets(preview)
    return opening + "".join(f"\n{inner}{each}" for each in lines) + f"\n{indent}{closing}"


def plain(preview: Preview) -> object:
    """As ordinary JSON. What JSON cannot say, and what was cut, becomes a string that says so."""
    if not isinstance(preview, dict):
        return preview
    if "kind" not in preview:
        return inline(preview)
    rest = _rest(preview, len(_members(preview)))
    if "items" in preview:
        return [*map(plain, preview["items"]), *rest]
    return {**{key: plain(value) for key, value in preview["entries"]}, **dict(zip("…", rest, strict=False))}


def is_cut(preview: Preview) -> bool:
    if not isinstance(preview, dict) or "literal" in preview:
        return False
    if "text" in preview:
        return True
    members = _members(preview)
    return bool(_rest(preview, len(members))) or any(is_cut(value) for _, value in members)


def parse_path(path: str) -> list[PathStep]:
    """`user.posts[2].title`, `map["a.b"]`, and a last `[100:120]` for a part of a list or string."""
    steps: list[PathStep] = []
    position = 0
    while position < len(path):
        found = _PATH_STEP.match(path, position)
        if not found or (steps and isinstance(steps[-1], list)):
            raise UsageError(
                f"Cannot read the path {quote(path, 100)} at column {position + 1}. "
                'Write it like user.posts[2].title, map["a.b"] or rows[100:120].'
            )
        if found["start"] is not None:
            steps.append([int(found["start"] or 0), int(found["end"]) if found["end"] else None])
        elif found["double"] is not None:
            steps.append(re.sub(r"\\(.)", r"\1", found["double"]))
        else:
            steps.append(found["name"] or found["index"] or found["single"])
        position = found.end()
    return steps


def write_path(steps: list[str]) -> str:
    written = (
        f"[{step}]" if step.isdecimal() else f".{step}" if step.isidentifier() else f"[{quote(step, 80)}]"
        for step in steps
    )
    return "".join(written).removeprefix(".")


def _members(preview: dict[str, Any]) -> list[tuple[str, Preview]]:
    if "items" in preview:
        return [("", item) for item in preview["items"]]
    arrow = " => " if preview["kind"] == "Map" else ": "
    return [(name_or_quote(key) + arrow, value) for key, value in preview["entries"]]


def _brackets(preview: dict[str, Any]) -> tuple[str, str]:
    kind = preview["kind"]
    opening, closing = "[]" if "items" in preview else "{}"
    name = "" if kind in ("Array", "Object") else f"{name_or_quote(kind)} "
    skipped = f"…{preview['from']:,} before, " if preview.get("from") else ""
    return name + opening + skipped, closing


def _rest(preview: dict[str, Any], shown: int) -> list[str]:
    left = preview["size"] - preview.get("from", 0) - shown
    noun = "more" if shown else ("item" if "items" in preview else "key") + "s" * (left != 1)
    return [f"…{left:,} {noun}"] if left > 0 else []
