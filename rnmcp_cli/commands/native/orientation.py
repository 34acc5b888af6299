"""get_orientation: how the screen lies, and how large it is."""

from dataclasses import dataclass

from rnmcp_cli.commands.native.device_choice import current_device
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device
from rnmcp_cli.devices.hosted import HostedDevice


@dataclass
class ScreenReport(Result):
    # "portrait" or "landscape".
    orientation: str
    # Which way up; None where that is unknown.
    turned: str | None
    width: float
    height: float
    scale: float
    font_scale: float | None
    insets: dict[str, float] | None

    def text(self) -> str:
        sides = " ".join(f"{side} {size:g}" for side, size in (self.insets or {}).items())
        parts = [
            self.turned or f"{self.orientation} (which way up is unknown)",
            f"{self.width:g}x{self.height:g} points",
            f"scale {self.scale:g}",
            *([f"font scale {self.font_scale:g}"] if self.font_scale not in (None, 1) else []),
            f"insets {sides or 'unknown'}",
        ]
        return ", ".join(parts)


async def report_screen(device: Device) -> ScreenReport:
    window = await device.window() if isinstance(device, HostedDevice) else None
    screen = await device.screen()
    size = window or screen
    return ScreenReport(
        "landscape" if screen.is_wide else "portrait",
        screen.orientation,
        round(size.width, 1),
        round(size.height, 1),
        screen.scale,
        window.font_scale if window else None,
        {side: round(size, 1) for side, size in screen.insets._asdict().items()} if screen.insets else None,
    )


@command("get_orientation", read_only=True)
async def get_orientation(session: Session) -> Result:
    """Orientation, window size, scale and insets.

    Sizes are in points. In `landscape-left` the top of the device points left. On iOS the insets are known
    only in an app that uses react-native-safe-area-context.
    """
    device, _ = await current_device(session)
    return await report_screen(device)
