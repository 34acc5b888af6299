"""What simulators and phones share: they ask the app that runs on them."""

import time

from rnmcp_cli.devices.device import Device, DeviceInfo
from rnmcp_cli.devices.geometry import Point, Screen
from rnmcp_cli.devices.window import Window, window_of
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import AppGone, CallLost

# How long a dialog may take to open.
_DIALOG_SECONDS = 2.0


class HostedDevice(Device):
    """A simulator or phone, with the app that runs on it if one is connected."""

    def __init__(self, info: DeviceInfo, app: App | None) -> None:
        super().__init__(info)
        self.app = app

    async def window(self) -> Window | None:
        try:
            return await window_of(self.app) if self.app else None
        except (AppGone, CallLost):
            self.app = None
            return None

    async def screen(self) -> Screen:
        return await self.measure(await self.window())

    async def measure(self, window: Window | None) -> Screen:
        if window is None:
            raise RnmcpError("The app did not say how large its window is. Bring it forward or reload it.")
        size = window.display_width, window.display_height
        return Screen(*size, window.scale, None, window.insets)

    async def check_placement(self) -> None:
        if (window := await self.window()) is None:
            raise RnmcpError("The app did not say where its window is. Try again.")
        if doubt := self.doubt_about(window):
            raise RnmcpError(
                f"The app {doubt}, so its place on the display is unknown. The refs of `describe_ui` with "
                "`native` work even so."
            )

    def doubt_about(self, window: Window) -> str | None:
        return None if window.fills_display else "shares the display with another"

    async def screen_to_touch(self, point: Point) -> Screen:
        screen = await self.screen()
        if not screen.box.holds(point):
            raise RnmcpError(f"{point} is outside the screen, which is {screen.box}.")
        return screen

    async def press_alert_button(self, index: int, text: str) -> None:
        deadline = time.monotonic() + _DIALOG_SECONDS
        while True:
            # Android writes a dialog's buttons in capitals.
            buttons = [
                each
                for each in await self.native_tree()
                if each.is_control and each.label.casefold() == text.casefold()
            ]
            if len(buttons) == 1:
                return await self.tap(buttons[0].box.centre)
            if time.monotonic() > deadline:
                raise RnmcpError(
                    f"The system shows {len(buttons)} buttons with that text. `describe_ui` with `native` "
                    "gives their refs."
                )

    async def reload(self) -> None:
        if self.app is None:
            raise RnmcpError("No app is connected to reload.")
        await self.app.call("reload")


class UnreachableDevice(HostedDevice):
    """Under a connected app that no program here can reach from outside, such as one on an iPhone."""

    def __init__(self, app: App, called: str, instead: str) -> None:
        super().__init__(DeviceInfo(app.info.id, app.info.platform, "phone", "", app.info.os_version), app)
        self.called, self.instead = called, instead

    def describe(self) -> str:
        return " ".join(str(self.cannot("take screenshots or send native input")).split())

    def check_typable(self, text: str) -> None:
        raise self.cannot("type on a native keyboard")
