"""Contrast as WCAG 2.2 defines it, of colours packed as ARGB."""

from collections.abc import Iterable
from typing import NamedTuple


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    def __str__(self) -> str:
        return "#" + "".join(f"{round(channel):02x}" for channel in self)

    def under(self, argb: int, opacity: float = 1) -> "Colour":
        alpha = (argb >> 24) / 255 * opacity
        over = (argb >> 16 & 255, argb >> 8 & 255, argb & 255)
        return Colour(*(top * alpha + own * (1 - alpha) for top, own in zip(over, self, strict=True)))

    def luminance(self) -> float:
        shares = (channel / 255 for channel in self)
        red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def flattened(layers: Iterable[int | None]) -> Colour | None:
    """From the back to the front. None where a layer that is not known shows through."""
    colour = Colour(0, 0, 0)
    for layer in layers:
        if layer is None:
            return None
        colour = colour.under(layer)
    return colour


def ratio(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((one.luminance(), other.luminance()))
    return (lighter + 0.05) / (darker + 0.05)


def least_ratio(font_size: float, is_bold: bool) -> float:
    """Large text begins at 18 typographic points, or 14 in bold. One of those is 4/3 of a layout point."""
    return 3 if font_size >= (18.66 if is_bold else 24) else 4.5
