"""take_screenshot: the screen or one element, as an image, a file, or a difference from a baseline."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rnmcp_cli.commands.freshness import REFRESH_SECONDS, catch_up
from rnmcp_cli.commands.locating import locate, read_outline
from rnmcp_cli.commands.native.device_choice import current_device
from rnmcp_cli.commands.native.native_input import is_app_in_front
from rnmcp_cli.commands.native.outline import NativeScreen
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device
from rnmcp_cli.devices.geometry import Box, Screen
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.screen.targets import is_native_ref

if TYPE_CHECKING:
    from PIL.Image import Image

    from rnmcp_cli.commands.imaging.pictures import Picture


@dataclass
class Screenshot(Result):
    lines: list[str]
    width: int
    height: int
    path: str | None = None
    # Against the baseline, if one was given.
    matches: bool | None = None
    changed_percent: float | None = None
    pngs: list[bytes] = field(default_factory=list)
    # What the picture shows, in the app's points.
    area: Box | None = None

    def text(self) -> str:
        return "\n".join(self.lines)

    def data(self) -> Json:
        return {name: value for name, value in vars(self).items() if name != "pngs"}

    def images(self) -> Sequence[bytes]:
        return self.pngs

    def has_failed(self) -> bool:
        return self.matches is False


@command(
    "take_screenshot --refs",
    "take_screenshot #login --path shots/login.png",
    "take_screenshot #login --baseline shots/login.png",
)
async def take_screenshot(
    session: Session,
    target: str | None = None,
    path: Annotated[str | None, "save this .png instead"] = None,
    baseline: Annotated[str | None, ".png to compare with"] = None,
    refs: Annotated[bool, "draw refs"] = False,
    scale: Annotated[float, "pixels per point", Between(0.25, 4)] = 1,
    tolerance: Annotated[float, "% that may differ", Between(0, 100)] = 0,
) -> Result:
    """An image of the screen or one element. describe_ui is cheaper for text and controls.

    At the default `scale` a pixel is a point, so a place in a picture of the screen is a target for `tap`.
    A baseline is a plain PNG, saved earlier with `path` and the same `target` and `scale`. The comparison
    leaves out the status bar, fails where more than `tolerance` differs, and returns a picture of what does.
    `path` replaces only a screenshot that rnmcp wrote. Secrets on the screen are not masked in an image.
    """
    from rnmcp_cli.commands.imaging import pictures, screenshot_files
    from rnmcp_cli.devices.pictures import encode, open_picture

    file, baseline_file = (Path(name).expanduser().absolute() if name else None for name in (path, baseline))
    if file and baseline_file and file.resolve() == baseline_file.resolve():
        raise UsageError("`path` and `baseline` are one file. To renew a baseline, give `path` alone.")
    if file:
        screenshot_files.check_writable(file)
    expected = screenshot_files.read_baseline(baseline_file) if baseline_file else None

    device, app = await current_device(session)
    if app:
        # A picture of an app that has hung is still wanted.
        with suppress(RnmcpError, TimeoutError):
            async with asyncio.timeout(REFRESH_SECONDS + 1):
                await catch_up(session)
    wanted = await _box_of(session, device, target) if target else None
    png, screen, notes = await device.screenshot(scale)
    # From the app's own corner, so that a place in the picture is the same place in the app.
    area = (wanted or Box(0, 0, screen.width, screen.height)).within(screen.box)
    if area is None:
        raise RnmcpError(f"{target} is off screen.")
    picture = pictures.cut_out(open_picture(png, "The device's screenshot"), screen, area, scale)
    shown = pictures.with_refs(picture, await _ref_boxes(session, device)) if refs else picture.image

    part = f"{target} at {area}" if target else "the screen"
    caveat = device.caveats.get("screenshot")
    density = "a pixel is a point" if scale == 1 else f"{scale:g} pixels to a point"
    heading = f"{part}, {shown.width}x{shown.height} pixels, {density}" + (f"; {caveat}" if caveat else "")
    result = Screenshot(
        [heading, *(one_line(session.secrets.mask(note)) for note in notes)], shown.width, shown.height
    )
    result.area = area
    if file:
        screenshot_files.save(shown, file)
        result.path = str(file)
        result.lines.append(f"saved {file}")
    if expected is not None:
        _judge(result, picture, expected, screen, tolerance)
    elif not file:
        result.pngs = [encode(shown)]
    return result


def _judge(
    result: Screenshot, picture: "Picture", baseline: "Image", screen: Screen, tolerance: float
) -> None:
    from rnmcp_cli.commands.imaging.pictures import compare
    from rnmcp_cli.devices.pictures import encode

    if baseline.size != picture.image.size:
        size = f"{baseline.width}x{baseline.height}"
        result.lines.insert(
            0, f"differs from the baseline, which is {size} pixels: another size, target or scale"
        )
        result.matches, result.pngs = False, [encode(picture.image)]
        return
    difference = compare(
        picture, baseline, screen.box._replace(height=screen.status_bar).within(picture.area)
    )
    result.changed_percent = difference.percent if difference else 0
    result.matches = result.changed_percent <= tolerance
    verdict = "matches the baseline" if result.matches else "differs from the baseline"
    if difference:
        verdict += (
            f": {difference.pixels:,} pixels ({difference.percent:.3g}%) changed, within {difference.box}"
        )
        result.pngs = [] if result.matches else [encode(difference.image)]
    result.lines.insert(0, verdict)


async def _box_of(session: Session, device: Device, target: str) -> Box:
    if is_native_ref(target):
        return (await NativeScreen.read(session, device)).find(target).box
    element = await locate(session, target)
    await device.check_placement()
    return Box(*element.bounds or (0, 0, 0, 0))


async def _ref_boxes(session: Session, device: Device) -> dict[str, Box]:
    if device.has_app_ids and not await is_app_in_front(session):
        native = await NativeScreen.read(session, device)
        return {ref: each.box for ref, each in zip(native.refs(), native.elements, strict=True) if ref}
    await device.check_placement()
    elements = (line.element for line in (await read_outline(session)).lines)
    return {each.ref: Box(*each.bounds) for each in elements if each.ref and each.bounds}
