"""What a stand-in device has in common: a display, with the headless app behind it."""

import io
import itertools
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw

from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.headless import HostOptions, run_host
from tests.support.lab import PATIENCE_S, Driver

APP_ID = "com.example.shop"
SCALE = 3
# Where tests/apps/lab/screens/Native.jsx puts #dot.
DOT = (60, 100, 20, 20)
_DISGUISE = Path(__file__).with_name("disguise.cjs")
_minutes = itertools.count()


class Glass:
    """Sends what a finger or a keyboard does to the app, in the app's points."""

    def __init__(self):
        self.driver = None
        self.touches = []
        # A system dialog: its text, and each button's label and box.
        self.dialog = None
        self.pressed = []

    async def control(self, name, **params):
        return await (await self.driver.session.app()).call("native", method=name, params=params)

    async def open_dialog(self, text, *labels):
        self.dialog = text, _buttons(labels)
        if self.driver:
            await self.control("setAppState", state="background")

    async def dialog_in_front(self):
        alerts = await self.control("alerts") if self.driver and not self.dialog else []
        return (alerts[-1]["title"], _buttons(alerts[-1]["buttons"])) if alerts else self.dialog

    async def drag(self, start, end):
        if self.driver:
            ends = [dict(zip("xy", point, strict=True)) for point in (start, end)]
            await self.control("swipe", ms=50, **dict(zip(("from", "to"), ends, strict=True)))

    async def touch(self, x, y, hold_ms=0):
        self.touches.append((round(x), round(y)))
        if not (dialog := await self.dialog_in_front()):
            if self.driver:
                await self.control("touch", x=x, y=y, holdMs=hold_ms)
            return
        for index, (label, (left, top, width, height)) in enumerate(dialog[1]):
            if not (left <= x < left + width and top <= y < top + height):
                continue
            if not self.dialog:
                await self.control("pressAlertButton", index=index)
                return
            self.pressed.append(label)
            self.dialog = None
            if self.driver:
                await self.control("setAppState", state="active")


def _buttons(labels):
    return [(label, (100 + 80 * index, 300, 60, 20)) for index, label in enumerate(labels)]


def picture(width, height, dot, status_bar):
    """White, with a red box, and a clock that never shows the same time twice."""
    image = Image.new("RGB", (width * SCALE, height * SCALE), "white")
    pen = ImageDraw.Draw(image)
    pen.text((60, status_bar), f"9:{next(_minutes)}", fill="black", font_size=30)
    left, top, across, down = (side * SCALE for side in dot)
    pen.rectangle((left, top, left + across - 1, top + down - 1), fill="red")
    return image


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def declare_app(folder):
    (folder / "android/app").mkdir(parents=True, exist_ok=True)
    (folder / "android/app/build.gradle").write_text(f'defaultConfig {{\n  applicationId "{APP_ID}"\n}}\n')
    (folder / "ios/Shop.xcodeproj").mkdir(parents=True, exist_ok=True)
    (folder / "ios/Shop.xcodeproj/project.pbxproj").write_text(f"PRODUCT_BUNDLE_IDENTIFIER = {APP_ID};\n")
    return folder


@contextmanager
def app_on_device(lab, platform):
    """The lab's app, which tells the hub that it runs on a real device."""
    declare_app(lab.folder)
    events = []
    options = HostOptions(
        platform, lab.settings.port, private=True, engine=None, stand_ins=(_DISGUISE,), on_event=events.append
    )
    enter = lab.portal.wrap_async_context_manager
    with enter(Session(lab.folder, lab.settings)) as session:
        lab.portal.call(session.hub.connect)
        with enter(run_host(lab.folder, lab.metro, options)) as host:
            lab.portal.call(session.choose, f"private-{platform}", PATIENCE_S)
            yield Driver(lab, session, host, platform, "node", events)
