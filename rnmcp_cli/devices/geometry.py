"""Points, boxes and the screen that they lie on."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, get_args

from rnmcp_cli.link.protocol import Json

# In order of quarter turns to the left. "Left" and "right" say where the top of the device points.
Orientation = Literal["portrait", "landscape-left", "upside-down", "landscape-right"]
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x)},{round(self.y)}"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_json(cls, box: Json) -> Self:
        return cls(*(box[field] for field in cls._fields))

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Self:
        return cls(left, top, right - left, bottom - top)

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = self.edges
        return left <= point.x < right and top <= point.y < bottom

    def nearest_to(self, point: Point) -> Point:
        left, top, right, bottom = self.edges
        return Point(min(max(point.x, left), right - 1), min(max(point.y, top), bottom - 1))

    def within(self, other: "Box") -> Self | None:
        """The part that lies in the other box."""
        ours, theirs = self.edges, other.edges
        part = self.between(*map(max, ours[:2], theirs[:2]), *map(min, ours[2:], theirs[2:]))
        return part if part.width > 0 and part.height > 0 else None

    def __str__(self) -> str:
        return f"{Point(self.x, self.y)} {round(self.width)}x{round(self.height)}"


class Insets(NamedTuple):
    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


@dataclass(frozen=True)
class Screen:
    """The display as it is turned now, in points."""

    width: float
    height: float
    # Pixels to a point.
    scale: float
    # None where only the shape is known, and not which way up it is.
    orientation: Orientation | None
    # What the system's bars and cutouts cover. None where the device does not say.
    insets: Insets | None = None
    # Where the app's 0,0 is on the display: below Android's status bar, or at the corner of a sheet.
    origin: Point = Point(0, 0)  # noqa: RUF009 (immutable)
    # The height of the strip whose clock and icons change by themselves.
    status_bar: float = 0

    @property
    def is_wide(self) -> bool:
        return self.width > self.height

    @property
    def box(self) -> Box:
        """The display in the app's points."""
        return self.in_app(Box(0, 0, self.width, self.height))

    def in_app(self, on_display: Box) -> Box:
        return on_display._replace(x=on_display.x - self.origin.x, y=on_display.y - self.origin.y)

    def on_display(self, in_app: Point) -> Point:
        return Point(in_app.x + self.origin.x, in_app.y + self.origin.y)
