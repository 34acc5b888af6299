"""The one interface to what an app runs on.

Every position is in the app's own points, counted from its root view, like the bounds that
`query_selector` prints. A device that cannot do something leaves the method out, and so says that.
"""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from rnmcp_cli.devices.geometry import Box, Orientation, Point, Screen
from rnmcp_cli.errors import RnmcpError, UsageError, did_you_mean

READY = "ready"

Grant = Literal["grant", "revoke"]


@dataclass(frozen=True)
class DeviceInfo:
    # adb's serial, a simulator's UDID, or the id of a headless app.
    id: str
    platform: str
    # "emulator", "phone", "simulator" or "headless".
    kind: str
    name: str = ""
    os_version: str = ""
    # READY, or the platform's word for what is wrong, such as "unauthorized".
    state: str = READY
    # What to do about a state other than READY.
    advice: str = ""

    @property
    def is_ready(self) -> bool:
        return self.state == READY

    def with_state(self) -> str:
        return str(self) if self.is_ready else f"{self} is {self.state}. {self.advice}"

    def __str__(self) -> str:
        details = ", ".join(filter(None, [f"{self.platform} {self.kind}", self.name, self.os_version]))
        return f"{self.id} ({details})"


@dataclass(frozen=True)
class NativeElement:
    """One node of the operating system's accessibility tree."""

    depth: int
    role: str
    label: str
    value: str
    identifier: str
    # Such as "disabled", "checked", "focused" and "secure".
    states: tuple[str, ...]
    is_control: bool
    box: Box


class Crash(NamedTuple):
    # Seconds since 1970.
    time: float
    summary: str
    stack: list[str]


class Screenshot(NamedTuple):
    """The whole display, turned as the user sees it."""

    png: bytes
    screen: Screen
    # Where the picture lacks something that the app asked for.
    notes: tuple[str, ...] = ()


class Unsupported(RnmcpError):
    """This kind of device cannot do that, whatever its state."""


class Device(ABC):
    # Starts the sentence "... cannot rotate."
    called: str
    # Follows it: what to do instead.
    instead = ""
    # For a reply: "tapped e7 through adb".
    input_route: ClassVar[str] = ""
    # A method's name -> what a reply must add, where the effect is not all that the name says.
    caveats: ClassVar[dict[str, str]] = {}
    # False where there is one app, and it has no id to be named by.
    has_app_ids: ClassVar[bool] = True

    def __init__(self, info: DeviceInfo) -> None:
        self.info = info

    def describe(self) -> str:
        return str(self.info)

    @abstractmethod
    async def screen(self) -> Screen: ...

    async def check_placement(self) -> None:  # noqa: B027 (most devices have nothing to check)
        """Raises where a box that the app has measured cannot be found on the display."""

    async def screenshot(self, scale: float) -> Screenshot:
        """`scale` is the pixels to a point that the caller will keep. The image may have any other."""
        raise self.cannot("take a screenshot")

    async def native_tree(self) -> list[NativeElement]:
        """Parents come before their children."""
        raise self.cannot("read the system's accessibility tree")

    async def tap(self, point: Point, hold_ms: int = 0, count: int = 1) -> None:
        raise self.cannot("send a native touch")

    @abstractmethod
    async def press_alert_button(self, index: int, text: str) -> None: ...

    async def swipe(self, start: Point, end: Point, ms: int) -> None:
        """An end beyond the screen is taken at its edge."""
        raise self.cannot("send a native swipe")

    def check_typable(self, text: str) -> None:
        """Raises where `type_text` would, so that a caller can ask before it touches the field."""
        if not all(" " <= character <= "~" or character == "\n" for character in text):
            raise self.cannot(
                f"type beyond ASCII through {self.input_route}",
                "Nothing was typed. Without `native`, type_text takes any script.",
            )

    async def type_text(self, text: str, erase: int = 0) -> None:
        """Into the focused field, after deleting `erase` characters on each side of the cursor."""
        raise self.cannot("type on a native keyboard")

    async def press_key(self, key: str) -> None:
        raise self.cannot("press a hardware key")

    async def rotate(self, orientation: Orientation | None) -> None:
        """None hands the choice back to the device's sensor."""
        raise self.cannot("rotate")

    async def resize(self, width: int, height: int) -> None:
        raise self.cannot("change its screen size")

    async def set_appearance(self, is_dark: bool) -> None:
        raise self.cannot("switch between light and dark")

    async def set_location(self, latitude: float, longitude: float) -> None:
        raise self.cannot("set its location")

    async def set_permission(self, app_id: str, change: Grant, permission: str) -> None:
        raise self.cannot(f"{change} a permission")

    async def installed_apps(self) -> list[str]:
        """The ids of the apps that did not come with the system."""
        raise self.cannot("list installed apps")

    async def launch(self, app_id: str) -> None:
        raise self.cannot("launch an app")

    async def stop(self, app_id: str) -> None:
        raise self.cannot("stop an app")

    @abstractmethod
    async def reload(self) -> None:
        """Asks for the app's JavaScript to start again, and does not wait for it."""

    async def clear_data(self, app_id: str) -> None:
        raise self.cannot("clear an app's data")

    async def open_link(self, url: str, app_id: str | None) -> None:
        raise self.cannot("open a link")

    async def push_file(self, file: Path, to: str | None, app_id: str | None) -> str:
        """Returns where the file now is."""
        raise self.cannot("receive a file")

    async def add_media(self, file: Path) -> None:
        raise self.cannot("add to a photo library")

    async def start_video(self, folder: Path) -> int:
        """Outlives this process, with its state in `folder`. Returns the seconds after which it ends."""
        raise self.cannot("record video")

    async def stop_video(self, folder: Path, file: Path) -> None:
        raise self.cannot("record video")

    async def crashes(self, app_ids: Container[str], seconds: float) -> list[Crash]:
        """The native crashes of these apps in the last `seconds`, oldest first."""
        raise self.cannot("report native crashes")

    def cannot(self, what: str, instead: str | None = None) -> Unsupported:
        return Unsupported(f"{self.called} cannot {what}. {instead or self.instead}".rstrip())

    def look_up(self, noun: str, name: str, known: dict[str, str]) -> str:
        """The platform's own word for a key or a permission."""
        if found := known.get(name.lower().replace("_", "-")):
            return found
        hint = did_you_mean(name, known)
        raise UsageError(f"{self.called} has no {noun} {name!r:.60}.{hint} It has: {', '.join(known)}.")
