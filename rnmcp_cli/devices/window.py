"""What an app knows of its own window."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from rnmcp_cli.devices.geometry import Insets, Point
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS
from rnmcp_cli.link.protocol import Json

# System bars never take this much of a display; a split screen does.
_LEAST_SHARE_OF_DISPLAY = 0.7


class Modal(NamedTuple):
    """While one is in front, the app's points count from its corner."""

    width: float
    height: float
    is_under_status_bar: bool


@dataclass(frozen=True)
class Window:
    """The answer of runtime-js/app/device/window.js, in points."""

    width: float
    height: float
    display_width: float
    display_height: float
    scale: float
    font_scale: float
    # What `measureInWindow` says of the root view.
    root: Point
    is_edge_to_edge: bool
    status_bar: float | None
    insets: Insets | None
    modal: Modal | None = None

    @classmethod
    def from_json(cls, told: Json) -> Self:
        insets = Insets(**told["insets"]) if told["insets"] else None
        modal = Modal(**told["modal"]) if told["modal"] else None
        return cls(**{**told, "root": Point(**told["root"]), "insets": insets, "modal": modal})

    @property
    def fills_display(self) -> bool:
        return self.width * self.height >= _LEAST_SHARE_OF_DISPLAY * self.display_width * self.display_height


async def window_of(app: App) -> Window:
    return Window.from_json(await app.call("window", seconds=BRIEF_CALL_SECONDS))
