"""An Android emulator or phone."""

import asyncio
import re
from collections.abc import Container
from pathlib import Path
from typing import ClassVar

from rnmcp_cli.devices.android import display, video
from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.android.crashes import read_crashes
from rnmcp_cli.devices.android.names import KEYS, PERMISSIONS
from rnmcp_cli.devices.device import Crash, DeviceInfo, Grant, NativeElement, Screenshot
from rnmcp_cli.devices.geometry import Orientation, Point, Screen
from rnmcp_cli.devices.hosted import HostedDevice
from rnmcp_cli.devices.process import LONG_SECONDS, SECONDS, Output
from rnmcp_cli.devices.window import Window
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App

_PNG = b"\x89PNG\r\n\x1a\n"
# The longest command that every adb takes is about 4,000 bytes, and quoting can make a character five.
_PIECE = 500
_FORWARD_DELETE = "112"


class AndroidDevice(HostedDevice):
    called = "An Android device"
    input_route = "adb"
    caveats: ClassVar = {
        "rotate": "auto-rotate is off until `device rotate auto`",
        "revoke": "Android stops an app that loses a permission",
        "clear_data": "the app is stopped, and its permissions are reset",
    }

    def __init__(self, info: DeviceInfo, app: App | None) -> None:
        super().__init__(info, app)
        self._adb = Adb(info.id)

    async def measure(self, window: Window | None) -> Screen:
        report = await self._adb.shell_each(*display.COMMANDS)
        return display.read_screen(report.text, window, self.app.info.react_native if self.app else "")

    async def screenshot(self, scale: float) -> Screenshot:
        output, screen = await asyncio.gather(self._adb.run("exec-out", "screencap -p"), self.screen())
        # exec-out exits with 0 whatever happens, and mixes warnings and errors into the image's stream.
        if (start := output.data.find(_PNG, 0, 2000)) < 0:
            raise self._adb.failure("screencap", output)
        return Screenshot(output.data[start:], screen)

    async def native_tree(self) -> list[NativeElement]:
        from rnmcp_cli.devices.android import tree

        return tree.parse(*await asyncio.gather(tree.dump(self._adb), self.screen()))

    async def tap(self, point: Point, hold_ms: int = 0, count: int = 1) -> None:
        pixel = display.to_pixels(point, await self.screen_to_touch(point))
        words = ["swipe", *pixel, *pixel, str(hold_ms)] if hold_ms else ["tap", *pixel]
        await self._input(*[words] * count, longer_ms=hold_ms * count)

    async def swipe(self, start: Point, end: Point, ms: int) -> None:
        screen = await self.screen_to_touch(start)
        pixels = [*display.to_pixels(start, screen), *display.to_pixels(screen.box.nearest_to(end), screen)]
        await self._input(["swipe", *pixels, str(ms)], longer_ms=ms)

    async def type_text(self, text: str, erase: int = 0) -> None:
        self.check_typable(text)
        for done in range(0, erase, _PIECE):
            await self._input(["keyevent", *[KEYS["delete"], _FORWARD_DELETE] * min(_PIECE, erase - done)])
        # `input` reads %s as a space, and has no escape for it.
        for piece in re.findall(rf"\n|(?:(?!(?<=%)s).){{1,{_PIECE}}}|s", text):
            await self._input(
                ["keyevent", KEYS["enter"]] if piece == "\n" else ["text", piece.replace(" ", "%s")]
            )

    async def press_key(self, key: str) -> None:
        await self._input(
            ["keyevent", key if re.fullmatch("[0-9]{1,3}", key) else self.look_up("key", key, KEYS)]
        )

    async def _input(self, *commands: list[str], longer_ms: float = 0) -> None:
        inputs = (["input", *words] for words in commands)
        self._check_words("input", await self._adb.shell_each(*inputs, seconds=SECONDS + longer_ms / 1000))

    async def rotate(self, orientation: Orientation | None) -> None:
        put = ["settings", "put", "system"]
        if orientation is None:
            await self._adb.shell(*put, "accelerometer_rotation", "1")
            return
        turns = display.user_rotation(orientation, (await self._adb.shell_each(*display.COMMANDS)).text)
        await self._adb.shell_each([*put, "accelerometer_rotation", "0"], [*put, "user_rotation", str(turns)])

    async def set_appearance(self, is_dark: bool) -> None:
        self._check_words(
            "cmd uimode", await self._adb.shell("cmd", "uimode", "night", "yes" if is_dark else "no")
        )

    async def set_location(self, latitude: float, longitude: float) -> None:
        if self.info.kind != "emulator":
            raise self.cannot("set its location unless it is an emulator", "Use a mock location app.")
        output = await self._adb.run("emu", "geo", "fix", f"{longitude:.7f}", f"{latitude:.7f}")
        # adb drops the first two OKs as greetings, so success may print nothing.
        if "KO" in output.text:
            raise self._adb.failure("adb emu", output)

    async def set_permission(self, app_id: str, change: Grant, permission: str) -> None:
        names = (
            [permission] if "." in permission else self.look_up("permission", permission, PERMISSIONS).split()
        )
        # One word stands for several permissions, of which an app declares some, and a release knows some.
        refusals = []
        for name in names:
            try:
                full_name = name if "." in name else f"android.permission.{name}"
                self._check_words("pm", await self._adb.shell("pm", change, app_id, full_name))
            except RnmcpError as error:
                refusals.append(error)
        if len(refusals) == len(names):
            raise RnmcpError(
                f"{refusals[0]} The app's manifest must declare a permission that is asked at run time."
            )

    async def installed_apps(self) -> list[str]:
        listed = await self._adb.shell("pm", "list", "packages", "-3")
        return sorted(re.findall(r"^package:(\S+)", listed.text, re.MULTILINE))

    async def launch(self, app_id: str) -> None:
        launcher = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER"]
        found = await self._adb.shell("cmd", "package", "resolve-activity", "--brief", *launcher, app_id)
        if not (activity := re.search(rf"^{re.escape(app_id)}/\S+", found.text, re.MULTILINE)):
            raise RnmcpError(f"{app_id} has no single activity that a launcher would start.")
        await self._start(*launcher, "-n", activity[0])

    async def open_link(self, url: str, app_id: str | None) -> None:
        await self._start("-a", "android.intent.action.VIEW", "-d", url, *(["-p", app_id] if app_id else []))

    async def _start(self, *intent: str) -> None:
        output = await self._adb.shell("am", "start", "-W", *intent, seconds=LONG_SECONDS)
        self._check_words("am start", output)

    async def stop(self, app_id: str) -> None:
        await self._adb.shell("am", "force-stop", app_id)

    async def clear_data(self, app_id: str) -> None:
        output = await self._adb.shell("pm", "clear", app_id, seconds=LONG_SECONDS)
        if "Success" not in output.text:
            raise self._adb.failure("pm clear", output)

    async def push_file(self, file: Path, to: str | None, app_id: str | None) -> str:
        place = to if to and to.startswith("/") else f"/sdcard/{to or 'Download/'}"
        place += file.name * place.endswith("/")
        await self._adb.run("push", str(file), place, seconds=LONG_SECONDS)
        return place

    async def add_media(self, file: Path) -> None:
        from urllib.parse import quote

        place = await self.push_file(file, "DCIM/", None)
        scan = "android.intent.action.MEDIA_SCANNER_SCAN_FILE"
        await self._adb.shell("am", "broadcast", "-a", scan, "-d", f"file://{quote(place)}")

    async def start_video(self, folder: Path) -> int:
        return await video.start(self._adb)

    async def stop_video(self, folder: Path, file: Path) -> None:
        await video.stop(self._adb, file)

    async def crashes(self, app_ids: Container[str], seconds: float) -> list[Crash]:
        return await read_crashes(self._adb, app_ids, seconds)

    def _check_words(self, name: str, output: Output) -> None:
        """Android's own commands often fail with exit code 0."""
        if found := re.search(
            r"^(?:Error\b|Exception |[\w.]*Exception:|Security exception).*", output.both, re.MULTILINE
        ):
            raise self._adb.failure(name, Output(0, b"", output.both[found.start() :]))
