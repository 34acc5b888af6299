"""The screen as a person would describe it, from what runtime-js/app/screen/outline.js lists."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.quoting import name_or_quote, one_line, quote
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.values import inline, masked

TEXT_LIMIT = 4_000
MAX_INDENT = 12
# These hold a screenful, so their texts stay on lines of their own.
_REGIONS = {"scroll", "dialog", "list", "tablist", "menu", "toolbar", "draggable", "radiogroup", "grid"}
_MAX_FOLDED_TEXTS = 8
_PLAIN_ROLES = {None, "text", "icon", "image"}


@dataclass
class Line:
    # The same for as long as the view is mounted.
    key: str
    depth: int
    text: str
    element: Element


@dataclass
class Route:
    key: str
    names: list[str]
    path: str | None
    params: str | None

    @classmethod
    def read(cls, route: Json | None, secrets: Secrets) -> Self | None:
        if not route:
            return None
        params = inline(masked(route["params"], secrets), 120) if "params" in route else None
        path = route.get("path")
        return cls(route.get("key", ""), route["names"], path and secrets.mask(path), params)

    def __str__(self) -> str:
        return one_line(" ".join(filter(None, [self.path or "/".join(self.names), self.params])), 300)


@dataclass
class Outline:
    route: Route | None
    lines: list[Line]
    # Each text by itself, for searching.
    texts: list[str] = field(default_factory=list)
    keyboard_top: int | None = None
    has_alert: bool = False
    omitted: int = 0

    @classmethod
    def read(cls, screen: Json, secrets: Secrets) -> Self:
        route = Route.read(screen.get("route"), secrets)
        # Nothing behind an Alert can be touched.
        items = _alert_items(screen["alert"]) if "alert" in screen else screen["items"]
        elements = {item["key"]: Element.read(item, secrets) for item in items}
        keyboard = screen.get("keyboard")
        return cls(
            route,
            list(_Folder(items, elements).lines()),
            [each.text for each in elements.values() if each.text],
            None if keyboard is None else round(keyboard),
            "alert" in screen,
            screen["omitted"],
        )

    def body(self) -> list[str]:
        lines = ["  " * min(line.depth, MAX_INDENT) + line.text for line in self.lines]
        if self.omitted:
            lines.append(f"… {self.omitted:,} more views on screen; describe a part of it with `target`.")
        return lines or ["(nothing on screen; if a render failed, `logs` has the error)"]


def _alert_items(alert: Json) -> list[Json]:
    key = f"alert {alert['buttons'][0]['ref'] if alert['buttons'] else ''}"
    texts = ({"role": "text", "text": alert[part], "key": f"{key} {part}"} for part in ("title", "message"))
    buttons = (
        {**button, "role": "button", "control": True, "key": f"e{button['ref']}"}
        for button in alert["buttons"]
    )
    inside = [{**item, "parent": key} for item in (*texts, *buttons) if item["text"]]
    return [{"role": "Alert", "key": key}, *inside]


class _Folder:
    """Draws the texts inside a control, or inside a small labelled view, into its own line."""

    def __init__(self, items: list[Json], elements: dict[object, Element]) -> None:
        self._elements = elements
        self._children: defaultdict[object, list[Json]] = defaultdict(list)
        for item in items:
            self._children[item.get("parent") if item.get("parent") in elements else None].append(item)

    def lines(self) -> Iterator[Line]:
        later = [(item, 0) for item in reversed(self._children[None])]
        while later:
            item, depth = later.pop()
            element, children = self._elements[item["key"]], self._children[item["key"]]
            if _is_noise(item):
                later += [(child, depth) for child in reversed(children)]
                continue
            folded = self._foldable(item, children)
            yield Line(str(item["key"]), depth, self._text(item, folded), element)
            gone = {id(child) for child in folded}
            later += [(child, depth + 1) for child in reversed(children) if id(child) not in gone]

    def _foldable(self, item: Json, children: list[Json]) -> list[Json]:
        plain = [child for child in children if _is_plain(child) and not self._children[child["key"]]]
        holds_a_form = any(child.get("role") in ("textbox", "scroll") for child in children)
        if item.get("role") in _REGIONS or holds_a_form or len(plain) > _MAX_FOLDED_TEXTS:
            return []
        # In a mere group, the order of texts and controls tells which label is whose.
        return (
            plain if item.get("control") or item.get("role") == "Alert" or len(plain) == len(children) else []
        )

    def _text(self, item: Json, folded: list[Json]) -> str:
        element = self._elements[item["key"]]
        parts = [self._elements[child["key"]] for child in folded]
        texts = [text for text in [element.text, *(part.text for part in parts)] if text]
        if not texts and not element.label:
            texts = [part.label for part in parts if part.label]
        elif not element.text:
            # The label is shown only where it says more than the texts.
            element.text = " ".join(texts) or None
        role = item.get("role")
        more = item.get("more")
        words = [
            None if role == "text" and not element.ref else name_or_quote(role or "view"),
            element.ref and f"[ref={element.ref}]",
            element.tag,
            *(quote(text, TEXT_LIMIT) for text in texts),
            *element.details(300),
            "refreshing" if item.get("refresh") else None,
            more and f"more {' and '.join(more)}",
        ]
        return " ".join(word for word in words if word)


def _is_plain(item: Json) -> bool:
    return item.get("role") in _PLAIN_ROLES and "ref" not in item


def _is_noise(item: Json) -> bool:
    """A ScrollView whose content fits, and a picture with no name inside something else."""
    is_nameless = not (item.get("testID") or item.get("label"))
    if item.get("role") == "scroll":
        return is_nameless and not item.get("more") and "refresh" not in item
    return is_nameless and item.get("role") in (None, "icon") and not item.get("control")
