"""The rules of the accessibility audit, over the items of runtime-js/app/audit/survey.js."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen import contrast

# Apple's Human Interface Guidelines and Android's accessibility guide.
LEAST_TARGET = {"ios": 44, "android": 48}
_DEFAULT_FONT_SIZE = 14
_BLACK = 0xFF000000
_BOLD = ("bold", "heavy", "black", "700", "800", "900")
# Icon fonts draw from Unicode's private-use areas, which a screen reader cannot say.
_GLYPHS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


class Fault(NamedTuple):
    rule: str
    item: Json
    message: str


class Audit:
    def __init__(self, items: list[Json], platform: str) -> None:
        self._items, self._platform = items, platform
        for item in items:
            item["parts"], item["holdsControls"] = [], False
        for item in items:
            said = item.get("label") or item.get("text") or ""
            item["parts"].append(item.get("text") or "")
            for group in self._groups_around(item):
                group["holdsControls"] |= item["isControl"]
                group["parts"] += [] if item.get("hiddenBy") else [said]
        # The parts of a control that is the target are inside it; a group around the target is not judged.
        judged = [item for item in items if item["isInside"]]
        self.controls = [item for item in judged if item["isControl"] and self._is_a_control(item)]
        self.images = [item for item in judged if item["kind"] == "image" and not item["isControl"]]
        self.texts = [item for item in judged if item.get("text")]
        self.unknown_colours = 0

    def faults(self) -> Iterator[Fault]:
        for control in self.controls:
            yield from self._of_control(control)
        yield from self._duplicates()
        for image in self.images:
            is_decoration = image.get("hiddenBy") or image["isSkipped"] or image["isPresentation"]
            # Inside a control or a group, it is that which needs the name.
            is_part = any(group["accessible"] for group in self._groups_around(image))
            if not (is_decoration or is_part or image["isBackground"] or "label" in image):
                yield Fault("unlabelled-image", image, 'has no label. Add alt, or alt="" if it is decoration')
        for text in self.texts:
            yield from self._of_contrast(text)

    @staticmethod
    def name_of(item: Json) -> str:
        return " ".join(_GLYPHS.sub("", item.get("label") or " ".join(item["parts"])).split())

    def _groups_around(self, item: Json) -> Iterator[Json]:
        while "group" in item:
            yield (item := self._items[item["group"]])

    @staticmethod
    def _is_a_control(item: Json) -> bool:
        """`accessible={false}` around other controls is the usual way to dismiss a keyboard or a sheet."""
        has_size = item["kind"] == "span" or min(item["size"]) > 0
        return has_size and not (item["isSkipped"] and item["holdsControls"])

    def _of_control(self, item: Json) -> Iterator[Fault]:
        kind = item["kind"]
        if why := self._why_hidden(item):
            yield Fault("hidden-control", item, why)
        elif not (self.name_of(item) or item["isLabelledBy"]):
            if kind == "input":
                lack = "only a placeholder, which typing removes" if item.get("placeholder") else "no label"
                yield Fault("unlabelled-input", item, f"has {lack}. Add accessibilityLabel")
            else:
                yield Fault("no-name", item, "has nothing for a screen reader to say. Add accessibilityLabel")
        # React Native makes a link of a Text that has onPress.
        if not why and kind not in ("input", "switch", "text", "span") and not item["hasRole"]:
            yield Fault("no-role", item, 'is not announced as a control. Add role="button" or another role')
        # WCAG excepts a link within a sentence, and a control whose size the platform sets.
        if kind not in ("span", "switch") and not item["stockButton"] and not item.get("disabled"):
            least = LEAST_TARGET[self._platform]
            width, height = _touch_size(item)
            if min(width, height) < least:
                size = f"{width}×{height}{' with its hitSlop' * ('hitSlop' in item)}"
                yield Fault(
                    "small-target", item, f"is {size}, under {least}×{least}. Enlarge it or its hitSlop"
                )

    def _why_hidden(self, item: Json) -> str | None:
        if prop := item.get("hiddenBy"):
            return f"is hidden from screen readers by {prop}, on it or around it"
        if item["isSkipped"]:
            return 'is skipped by screen readers. Remove accessible={false} or importantForAccessibility="no"'
        group = next((each for each in self._groups_around(item) if each["accessible"]), None)
        # A row that is itself the control may show a Switch, and a paragraph offers its links.
        if (
            group
            and item["kind"] != "span"
            and not (item["kind"] == "switch" and group.get("role") == "switch")
        ):
            return f"is inside a {group['type']} that VoiceOver reads as one element. Make them siblings"
        return None

    def _duplicates(self) -> Iterator[Fault]:
        by_name: defaultdict[tuple[str, str], list[Json]] = defaultdict(list)
        for item in self.controls:
            if (name := self.name_of(item)) and not self._why_hidden(item):
                by_name[item.get("role", ""), name.casefold()].append(item)
        for alike in by_name.values():
            for item in alike if len(alike) > 1 else ():
                yield Fault(
                    "duplicate-label", item, "sounds like another control. Say in its label what it acts on"
                )

    def _of_contrast(self, item: Json) -> Iterator[Fault]:
        # WCAG sets no contrast for what is disabled or is decoration.
        is_disabled = any(each.get("disabled") for each in (item, *self._groups_around(item)))
        if is_disabled or item["stockButton"] == "plain" or not _GLYPHS.sub("", item["text"]).strip():
            return
        font = item["font"]
        # On Android the theme sets the colour of unstyled text.
        argb = font.get("colour", _BLACK if self._platform == "ios" else None)
        background = contrast.flattened(item["layers"])
        if argb is None or background is None or font["opacity"] is None:
            self.unknown_colours += 1
            return
        ink = background.under(argb, font["opacity"])
        size = font.get("size") or _DEFAULT_FONT_SIZE
        least = contrast.least_ratio(float(size), str(font.get("weight")) in _BOLD)
        if argb >> 24 and (found := contrast.ratio(ink, background)) < least:
            shown = math.floor(found * 100) / 100
            yield Fault("low-contrast", item, f"is {ink} on {background}: {shown:g}:1, under {least:g}:1")


def _touch_size(item: Json) -> tuple[int, int]:
    slop = item.get("hitSlop", 0)
    left, right, top, bottom = (
        (slop.get(side) if isinstance(slop, dict) else slop) or 0
        for side in ("left", "right", "top", "bottom")
    )
    width, height = item["size"]
    return round(width + left + right), round(height + top + bottom)
