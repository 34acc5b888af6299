"""The headless host as a Device. Its controls are reached through the app that it runs."""

import base64
import contextlib
from typing import Any, ClassVar

from rnmcp_cli.devices.device import Device, DeviceInfo, NativeElement, Screenshot
from rnmcp_cli.devices.geometry import Insets, Orientation, Point, Screen
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import CALL_SECONDS, CallLost
from rnmcp_cli.link.protocol import AppInfo

_KEYS = ("back", "home", "enter", "delete")


def describe_host(app: AppInfo) -> DeviceInfo:
    return DeviceInfo(app.id, app.platform, "headless")


class HeadlessDevice(Device):
    called = "The headless host"
    instead = "That needs a simulator or a phone."
    input_route = "the headless host"
    caveats: ClassVar = {"screenshot": "a headless rendering: native views and fonts differ on a device"}
    has_app_ids = False

    def __init__(self, app: App) -> None:
        super().__init__(describe_host(app.info))
        self._app = app

    async def _control(self, name: str, longer_ms: float = 0, **params: object) -> Any:
        return await self._app.call(
            "native", method=name, params=params, seconds=CALL_SECONDS + longer_ms / 1000
        )

    async def screen(self) -> Screen:
        told = await self._control("screen")
        return Screen(
            told["width"], told["height"], told["scale"], told["orientation"], Insets(**told["insets"])
        )

    async def screenshot(self, scale: float) -> Screenshot:
        drawn = await self._control("screenshot", scale=scale)
        return Screenshot(base64.b64decode(drawn["png"]), await self.screen(), tuple(drawn["notes"]))

    async def native_tree(self) -> list[NativeElement]:
        instead = "It has no operating system. Without `native`, describe_ui shows everything, alerts too."
        raise self.cannot("read the system's accessibility tree", instead)

    async def tap(self, point: Point, hold_ms: int = 0, count: int = 1) -> None:
        for _ in range(count):
            await self._control("touch", hold_ms, x=point.x, y=point.y, holdMs=hold_ms)

    async def press_alert_button(self, index: int, text: str) -> None:
        await self._control("pressAlertButton", index=index)

    async def swipe(self, start: Point, end: Point, ms: int) -> None:
        await self._control("swipe", ms, ms=ms, to=end._asdict(), **{"from": start._asdict()})

    def check_typable(self, text: str) -> None:
        """Its keyboard has every script."""

    async def type_text(self, text: str, erase: int = 0) -> None:
        for _ in range(erase):
            await self.press_key("delete")
        await self._control("typeText", text=text)

    async def press_key(self, key: str) -> None:
        await self._control("key", key=self.look_up("key", key, dict(zip(_KEYS, _KEYS, strict=True))))

    async def rotate(self, orientation: Orientation | None) -> None:
        await self._control("rotate", orientation=orientation or "portrait")

    async def resize(self, width: int, height: int) -> None:
        await self._control("resize", width=width, height=height)

    async def set_appearance(self, is_dark: bool) -> None:
        await self._control("appearance", scheme="dark" if is_dark else "light")

    async def launch(self, app_id: str) -> None:
        await self._control("foreground")

    async def stop(self, app_id: str) -> None:
        raise self.cannot("stop its app", "End `rnmcp headless`, or use `device reload`.")

    async def reload(self) -> None:
        # The app may be gone before its answer has left.
        with contextlib.suppress(CallLost):
            await self._control("reload")

    async def clear_data(self, app_id: str) -> None:
        await self._control("clearData")
        await self.reload()

    async def open_link(self, url: str, app_id: str | None) -> None:
        await self._control("openUrl", url=url)
