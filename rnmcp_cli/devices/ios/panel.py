"""idb addresses a simulator's panel as if it were upright, while the app counts in its turned frame."""

import re

from rnmcp_cli.devices.geometry import Orientation, Point, Screen
from rnmcp_cli.errors import RnmcpError

# The values of GraphicsOrientation in backboardd's defaults.
_BY_NUMBER: dict[str, Orientation] = {
    "1": "portrait",
    "2": "upside-down",
    "3": "landscape-right",
    "4": "landscape-left",
}


def read_orientation(defaults: str | None, is_wide: bool | None) -> Orientation | None:
    """`defaults` is None where they could not be read, and `is_wide` where no app says how it lies."""
    if defaults is None:
        return None
    # A simulator that was never turned has no entry.
    numbers = set(re.findall(r"GraphicsOrientation\"? = (\d+)", defaults)) or {"1"}
    turned = _BY_NUMBER.get(numbers.pop()) if len(numbers) == 1 else None
    if turned is None or is_wide in (None, turned.startswith("landscape")):
        return turned
    # The app has not followed the simulator. A tall one is locked upright; a wide one may lie either way.
    return None if is_wide else "portrait"


def known_orientation(screen: Screen) -> Orientation:
    if screen.orientation is None:
        shape = "landscape-left" if screen.is_wide else "portrait"
        raise RnmcpError(
            "The simulator's orientation is unknown, or is not the app's, so rnmcp cannot tell where a point "
            f"lies on its display. Turn it to match the app: `device rotate {shape}`."
        )
    return screen.orientation


def to_panel(point: Point, screen: Screen) -> tuple[str, str]:
    x, y = screen.on_display(point)
    from_right, from_bottom = screen.width - x, screen.height - y
    on_panel = {
        "portrait": (x, y),
        "upside-down": (from_right, from_bottom),
        "landscape-right": (y, from_right),
        "landscape-left": (from_bottom, x),
    }[known_orientation(screen)]
    # idb takes whole numbers only.
    return str(round(on_panel[0])), str(round(on_panel[1]))


def turned_upright(png: bytes, screen: Screen) -> bytes:
    """simctl photographs the panel. A release of Xcode that turns the picture itself shows in its shape."""
    if screen.orientation == "portrait":
        return png
    from rnmcp_cli.devices.pictures import encode, open_picture

    picture = open_picture(png, "simctl's screenshot")
    if picture.width > picture.height:
        return png
    degrees = {"upside-down": 180, "landscape-right": -90, "landscape-left": 90}[known_orientation(screen)]
    return encode(picture.rotate(degrees, expand=True))
