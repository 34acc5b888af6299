"""An iOS simulator: simctl for all that it can do, and idb for touches, keys and the accessibility tree."""

import asyncio
import re
import tempfile
from collections.abc import Container
from pathlib import Path
from typing import ClassVar

from rnmcp_cli.devices import process
from rnmcp_cli.devices.device import Crash, Grant, NativeElement, Screenshot
from rnmcp_cli.devices.geometry import Orientation, Point, Screen
from rnmcp_cli.devices.hosted import HostedDevice
from rnmcp_cli.devices.ios import container, panel, tree, video
from rnmcp_cli.devices.ios.crashes import read_crashes
from rnmcp_cli.devices.ios.simctl import simctl
from rnmcp_cli.devices.process import LONG_SECONDS, SECONDS, Output
from rnmcp_cli.devices.window import Window
from rnmcp_cli.errors import RnmcpError

# USB HID codes of a keyboard, and idb's names of the buttons on the case.
_KEYS = {
    "home": "HOME",
    "enter": "40",
    "delete": "42",
    "tab": "43",
    "escape": "41",
    "up": "82",
    "down": "81",
    "left": "80",
    "right": "79",
    "volume-up": "VOLUME_UP",
    "volume-down": "VOLUME_DOWN",
    "power": "LOCK",
    "siri": "SIRI",
}
_FORWARD_DELETE = "76"
_SERVICES = (
    "all calendar camera contacts contacts-limited location location-always photos photos-add media-library "
    "microphone motion reminders siri"
)
_ROTATIONS = {
    "portrait": "PORTRAIT",
    "upside-down": "PORTRAIT_UPSIDE_DOWN",
    "landscape-left": "LANDSCAPE_LEFT",
    "landscape-right": "LANDSCAPE_RIGHT",
}


class Simulator(HostedDevice):
    called = "An iOS simulator"
    input_route = "idb"
    caveats: ClassVar = {
        **dict.fromkeys(("grant", "revoke"), "iOS may stop the app for this"),
        "clear_data": "the app is stopped and its permissions are reset; the keychain and app groups stay",
    }

    async def measure(self, window: Window | None) -> Screen:
        read = ("spawn", self.info.id, "defaults", "read", "com.apple.backboardd")
        output = await process.run("xcrun", "simctl", *read)
        defaults = None if output.code and "does not exist" not in output.stderr else output.text
        if window:
            width, height = window.display_width, window.display_height
            orientation = panel.read_orientation(defaults, width > height)
            status_bar = window.insets.top if window.insets else window.status_bar
            # A sheet as wide as the display stands on its lower edge.
            origin = Point(0, height - window.modal.height if window.modal and window.modal.height else 0)
            return Screen(width, height, window.scale, orientation, window.insets, origin, status_bar or 0)
        width, height, scale = await asyncio.gather(*map(self._panel_figure, ("WIDTH", "HEIGHT", "SCALE")))
        orientation = panel.read_orientation(defaults, None)
        if orientation in ("landscape-left", "landscape-right"):
            width, height = height, width
        return Screen(width / scale, height / scale, scale, orientation)

    def doubt_about(self, window: Window) -> str | None:
        floats = window.modal and window.modal.width < window.display_width - 1
        return "shows a floating sheet" if floats else super().doubt_about(window)

    async def _panel_figure(self, name: str) -> float:
        output = await self._simctl("getenv", f"SIMULATOR_MAINSCREEN_{name}")
        if not re.fullmatch(r"[1-9]\d*(\.\d*)?", output.text.strip()):
            raise RnmcpError(
                f"{self.info.id} did not report its display's {name.lower()}: {output.complaint}"
            )
        return float(output.text)

    async def screenshot(self, scale: float) -> Screenshot:
        # To a real file: current Xcode takes "-" for a file's name.
        with tempfile.TemporaryDirectory(prefix="rnmcp-") as folder:
            file = Path(folder, "screen.png")
            output, screen = await asyncio.gather(self._simctl("io", "screenshot", str(file)), self.screen())
            if not file.exists():
                raise RnmcpError(f"simctl wrote no screenshot: {output.complaint}")
            return Screenshot(panel.turned_upright(file.read_bytes(), screen), screen)

    async def native_tree(self) -> list[NativeElement]:
        output, screen = await asyncio.gather(self._idb("describe-all", "--json", "--nested"), self.screen())
        return tree.parse(output.text, screen)

    async def tap(self, point: Point, hold_ms: int = 0, count: int = 1) -> None:
        place = panel.to_panel(point, await self.screen_to_touch(point))
        hold = ["--duration", str(hold_ms / 1000)] if hold_ms else []
        # idb starts too slowly for two calls to make a double tap.
        verb, times = ("multi-tap", ["--count", str(count)]) if count > 1 else ("tap", [])
        await self._idb(verb, *times, *hold, *place, longer_ms=hold_ms * count)

    async def swipe(self, start: Point, end: Point, ms: int) -> None:
        screen = await self.screen_to_touch(start)
        places = [*panel.to_panel(start, screen), *panel.to_panel(screen.box.nearest_to(end), screen)]
        await self._idb("swipe", "--duration", str(ms / 1000), *places, longer_ms=ms)

    async def type_text(self, text: str, erase: int = 0) -> None:
        self.check_typable(text)
        if erase:
            await self._idb("key-sequence", *[_KEYS["delete"], _FORWARD_DELETE] * erase, longer_ms=40 * erase)
        if text:
            await self._idb("text", "--", text, longer_ms=40 * len(text))

    async def press_key(self, key: str) -> None:
        if key.lower() == "back":
            raise self.cannot("press back, since iOS has no such key", "Use `navigate back`.")
        code = key if re.fullmatch("[0-9]{1,3}", key) else self.look_up("key", key, _KEYS)
        await self._idb("key" if code.isdecimal() else "button", code)

    async def rotate(self, orientation: Orientation | None) -> None:
        await self._idb("rotate", _ROTATIONS[orientation or "portrait"])

    async def set_appearance(self, is_dark: bool) -> None:
        await self._simctl("ui", "appearance", "dark" if is_dark else "light")

    async def set_location(self, latitude: float, longitude: float) -> None:
        await self._simctl("location", "set", f"{latitude:.7f},{longitude:.7f}")

    async def set_permission(self, app_id: str, change: Grant, permission: str) -> None:
        service = self.look_up("permission", permission, {name: name for name in _SERVICES.split()})
        await self._simctl("privacy", change, service, app_id)

    async def installed_apps(self) -> list[str]:
        # A property list in the old text form, which plistlib does not read. Its keys are sorted.
        listed = (await self._simctl("listapps")).text
        apps = re.findall(r'ApplicationType = (\w+);.*?CFBundleIdentifier = "?([\w.-]+)', listed, re.DOTALL)
        return sorted(app_id for kind, app_id in apps if kind == "User")

    async def running_apps(self) -> list[str]:
        jobs = (await self._simctl("spawn", "launchctl", "list")).text
        return re.findall(r"^\d+\s+\S+\s+UIKitApplication:([\w.-]+)", jobs, re.MULTILINE)

    async def launch(self, app_id: str) -> None:
        await simctl("launch", self.info.id, app_id, seconds=LONG_SECONDS)

    async def stop(self, app_id: str) -> None:
        await simctl("terminate", self.info.id, app_id, harmless="found nothing to terminate")

    async def clear_data(self, app_id: str) -> None:
        folder = await container.find_container(self.info.id, app_id)
        await self.stop(app_id)
        # The preferences daemon keeps a copy of the app's defaults, and would write it back.
        forget = ("defaults", "delete", str(folder / "Library" / "Preferences" / app_id))
        await simctl("spawn", self.info.id, *forget, harmless="not found")
        container.empty(folder)
        await self._simctl("privacy", "reset", "all", app_id)

    async def open_link(self, url: str, app_id: str | None) -> None:
        await self._simctl("openurl", url)

    async def push_file(self, file: Path, to: str | None, app_id: str | None) -> str:
        if app_id is None:
            raise RnmcpError("On a simulator a file goes into one app's data. Name the app with `app_id`.")
        return str(container.copy_into(await container.find_container(self.info.id, app_id), file, to))

    async def add_media(self, file: Path) -> None:
        await simctl("addmedia", self.info.id, str(file), seconds=LONG_SECONDS)

    async def start_video(self, folder: Path) -> int:
        return await video.start(self.info.id, folder)

    async def stop_video(self, folder: Path, file: Path) -> None:
        await video.stop(self.info.id, folder, file)

    async def crashes(self, app_ids: Container[str], seconds: float) -> list[Crash]:
        return read_crashes(self.info.id, app_ids, seconds)

    async def _simctl(self, verb: str, *arguments: str) -> Output:
        return await simctl(verb, self.info.id, *arguments)

    async def _idb(self, verb: str, *arguments: str, longer_ms: float = 0) -> Output:
        seconds = SECONDS + longer_ms / 1000
        output = await process.run("idb", "ui", verb, "--udid", self.info.id, *arguments, seconds=seconds)
        if "invalid choice" in output.stderr:
            raise RnmcpError(
                f"This idb is too old for `idb ui {verb}`. Update it: brew upgrade facebook/fb/idb"
            )
        if output.code:
            raise RnmcpError(f"`idb ui {verb}` failed on {self.info.id}: {output.complaint}")
        return output
