"""An Android display, read from `dumpsys window displays`, and the way from an app's points to its pixels."""

import re

from rnmcp_cli.devices.geometry import ORIENTATIONS, Box, Insets, Orientation, Point, Screen
from rnmcp_cli.devices.releases import release_of
from rnmcp_cli.devices.window import Window
from rnmcp_cli.errors import RnmcpError

COMMANDS = (["wm", "density"], ["dumpsys", "window", "displays"])

_DPI_AT_SCALE_1 = 160
# From this release, `measureInWindow` of an edge-to-edge app counts from the top of the display.
_COUNTS_FROM_DISPLAY_TOP = (0, 86)
_FRAME = r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]"
_BAR = re.compile(
    rf"type=((?:status|navigation)Bars|ITYPE_(?:STATUS|NAVIGATION)_BAR) +frame={_FRAME}.*? visible=(\w+)"
)
_CUTOUT = re.compile(r"mDisplayCutout=\S*DisplayCutout\{insets=Rect\((\d+), (\d+) - (\d+), (\d+)\)")
# What Android 10 and older print instead of the bars: the part of the display that is clear of them.
_STABLE = re.compile(rf"\bmStable={_FRAME}")
_ROTATION = re.compile(r"(?:DisplayFrames w=\d+ h=\d+ r=|\bm(?:Current)?Rotation=(?:ROTATION_)?)(\d+)")


def read_screen(report: str, window: Window | None, react_native: str) -> Screen:
    """`report` is the output of COMMANDS."""
    # An override follows the physical density, and wins.
    densities = re.findall(r"(?:Physical|Override) density: (\d+)", report)
    main = re.search(r"Display: mDisplayId=0\b(.*?)(?=Display: mDisplayId=|\Z)", report, re.DOTALL)
    size = main and re.search(r"\bcur=(\d+)x(\d+)", main[1])
    if not (densities and main and size):
        raise RnmcpError(
            "Android did not report the size and density of its display. Has it finished starting?"
        )
    width, height = int(size[1]), int(size[2])
    scale = window.scale if window else int(densities[-1]) / _DPI_AT_SCALE_1
    covered = _covered_pixels(main[1], width, height)
    insets = Insets(*(side / scale for side in covered)) if covered else None
    top = insets.top if insets else (window.status_bar if window else None)
    return Screen(
        width / scale,
        height / scale,
        scale,
        _orientation(main[1], width > height),
        insets,
        _origin(window, react_native, insets.left if insets else 0, top) if window else Point(0, 0),
        top or 0,
    )


def to_pixels(point: Point, screen: Screen) -> tuple[str, str]:
    x, y = screen.on_display(point)
    return str(round(x * screen.scale)), str(round(y * screen.scale))


def from_pixels(edges: list[int], screen: Screen) -> Box:
    return screen.in_app(Box.between(*(edge / screen.scale for edge in edges)))


def user_rotation(wanted: Orientation, report: str) -> int:
    """Android counts quarter turns from the display's natural way, which on a tablet may be wide."""
    natural = re.search(r"Display: mDisplayId=0\b.*?\binit=(\d+)x(\d+)", report, re.DOTALL)
    return (ORIENTATIONS.index(wanted) - bool(natural and int(natural[1]) > int(natural[2]))) % 4


def _orientation(display: str, is_wide: bool) -> Orientation | None:
    if not (found := _ROTATION.search(display)):
        return None
    turns = int(found[1]) // 90 if int(found[1]) > 3 else int(found[1])
    is_naturally_wide = is_wide != bool(turns % 2)
    return ORIENTATIONS[(turns + is_naturally_wide) % 4]


def _origin(window: Window, react_native: str, left: float, top: float | None) -> Point:
    if window.modal and window.modal.is_under_status_bar:
        return Point(0, 0)
    release = release_of(react_native)[:2]
    # Builds of React Native's main branch call themselves 0.0.0.
    if window.is_edge_to_edge and (release >= _COUNTS_FROM_DISPLAY_TOP or release == (0, 0)):
        return window.root
    if top is None:
        raise RnmcpError("Neither Android nor the app reported the height of the status bar.")
    # Elsewhere it counts from below the bars, so the root of an edge-to-edge app is at minus their size.
    return Point(max(0, window.root.x + left), max(0, window.root.y + top))


def _covered_pixels(display: str, width: int, height: int) -> Insets | None:
    bars = _BAR.findall(display)
    if not bars:
        if not (stable := _STABLE.search(display)):
            return None
        left, top, right, bottom = map(int, stable.groups())
        return Insets(top, width - right, height - bottom, left)
    cutout = _CUTOUT.search(display)
    sides = dict(
        zip(("left", "top", "right", "bottom"), map(int, cutout.groups() if cutout else "0000"), strict=True)
    )
    for _, *edges, is_visible in bars:
        bar = Box.between(*map(int, edges))
        if is_visible == "true" and bar.width > 0 and bar.height > 0:
            if bar.width > bar.height:
                side, size = "bottom" if bar.y else "top", bar.height
            else:
                side, size = "right" if bar.x else "left", bar.width
            sides[side] = max(sides[side], int(size))
    return Insets(**sides)
