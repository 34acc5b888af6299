"""Stand-in Android devices behind Debian's real adb. Their commands fail the way that Android's do."""

import asyncio
import contextlib
import time
from pathlib import Path
from xml.sax.saxutils import quoteattr

from tests.support.hardware.adbd import Adbd
from tests.support.hardware.glass import APP_ID, DOT, SCALE, Glass, picture, png
from tests.support.hardware.stubs import Said, recorder, stub_programs

WIDTH, HEIGHT, STATUS_BAR = 412, 915, 24
_PROGRAMS = (
    "input",
    "am",
    "pm",
    "cmd",
    "wm",
    "dumpsys",
    "settings",
    "screencap",
    "screenrecord",
    "uiautomator",
    "logcat",
)
_DISPLAYS = """WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  Display: mDisplayId=18
    init=648x1440 240dpi cur=648x1440 app=648x1440
  DisplayFrames w=648 h=1440 r=2
  Display: mDisplayId=0 (organized)
    init={natural} 420dpi base={natural} 480dpi cur={w}x{h} app={w}x{h}
  DisplayFrames w={w} h={h} r={turns}
      mDisplayCutout=DisplayCutout{{insets=Rect({left}, 0 - 0, 0) waterfall=Insets{{left=0}}}}
        InsetsSource id=3 type=ime frame=[0,1500][{w},{h}] visible=true flags= sideHint=BOTTOM
        InsetsSource id=1 type=statusBars frame=[0,0][{w},{bar}] visible=true flags= sideHint=TOP
"""


class Phone(Glass):
    def __init__(self, root, model):
        super().__init__()
        self.adbd = Adbd(root, model)
        self.reset()

    def reset(self):
        self.calls, self.touches, self.pressed, self.crash_log = [], [], [], ""
        self.turns, self.is_edge_to_edge, self.is_locked_upright, self.dialog = 0, False, False, None
        # A program's name -> what it says in place of its work.
        self.faults = {}

    def called(self, name):
        return [arguments for called, arguments in self.calls if called == name]

    @property
    def size(self):
        return (HEIGHT, WIDTH) if self.turns % 2 else (WIDTH, HEIGHT)

    @property
    def cutout(self):
        return 30 if self.turns == 1 else 0

    @property
    def corner(self):
        """Where the app's root view really is."""
        return (0, 0) if self.is_edge_to_edge else (self.cutout, STATUS_BAR)

    def in_app(self, x, y):
        return float(x) / SCALE - self.corner[0], float(y) / SCALE - self.corner[1]

    async def answer(self, name, arguments):
        self.calls.append((name, arguments))
        return self.faults.get(name) or await getattr(self, f"_{name}")(*arguments)

    async def _input(self, verb, *words):
        if verb == "tap":
            await self.touch(*self.in_app(*words))
        elif verb == "swipe" and words[:2] == words[2:4]:
            await self.touch(*self.in_app(*words[:2]), int(words[4]))
        elif verb == "swipe":
            await self.drag(self.in_app(*words[:2]), self.in_app(*words[2:4]))
        elif verb == "text" and not words[0].isascii():
            return Said(
                err="Exception occurred while executing 'text':\njava.lang.NullPointerException", code=255
            )
        elif verb == "text" and self.driver:
            await self.control("typeText", text=words[0].replace("%s", " "))
        return None

    async def _am(self, verb, *words):
        link = words[words.index("-d") + 1] if verb == "start" and "-d" in words else "shop:"
        if not link.startswith("shop:"):
            return f"Starting: Intent\nError: Activity not started, unable to resolve Intent {{ dat={link} }}"
        return "Warning: Activity not started, its current task has been brought to the front\nStatus: ok"

    async def _pm(self, verb, *words):
        if verb == "list":
            return f"package:{APP_ID}\npackage:com.example.bank\n"
        if verb != "clear" and not words[1].endswith(("CAMERA", "FINE_LOCATION")):
            said = f"java.lang.SecurityException: Package {words[0]} has not requested permission {words[1]}"
            return Said(
                err=f"Exception occurred while executing '{verb}':\n{said}\n\tat x.y(Z.java:1)", code=255
            )
        return "Success" * (verb == "clear")

    async def _cmd(self, service, *words):
        return (
            f"priority=0 isDefault=true\n{words[-1]}/.MainActivity\n"
            if service == "package"
            else "Night mode: yes"
        )

    async def _wm(self, *_):
        return f"Physical density: 420\nOverride density: {160 * SCALE}\n"

    async def _dumpsys(self, *_):
        width, height = (side * SCALE for side in self.size)
        natural = f"{WIDTH * SCALE}x{HEIGHT * SCALE}"
        return _DISPLAYS.format(
            natural=natural,
            w=width,
            h=height,
            turns=self.turns,
            left=self.cutout * SCALE,
            bar=STATUS_BAR * SCALE,
        )

    async def _settings(self, _verb, _table, name, value):
        if name == "user_rotation" and not self.is_locked_upright:
            self.turns = int(value)

    async def _screencap(self, *_):
        dot = (DOT[0] + self.corner[0], DOT[1] + self.corner[1], *DOT[2:])
        return Said(b"[Warning] Multiple displays were found\n" + png(picture(*self.size, dot, STATUS_BAR)))

    async def _screenrecord(self, *words):
        return (
            Said(err="Default is 180. Set to 0\n    to remove the time limit.")
            if "--help" in words
            else recorder(words[-1])
        )

    async def _logcat(self, *words):
        if "crash" in words:
            return self.crash_log
        return "\n".join(event.text for event in self.driver.events) if self.driver else ""

    async def _uiautomator(self, _verb, file):
        text, buttons = await self.dialog_in_front() or ("Home", [])
        nodes = [
            self._node("TextView", (20, 200, 300, 40), text=text),
            self._node(
                "EditText",
                (20, 250, 300, 30),
                text="hunter2",
                password="true",
                **{"resource-id": "android:id/edit"},
            ),
            *(self._node("Button", box, text=label.upper(), clickable="true") for label, box in buttons),
        ]
        frame = self._node("FrameLayout", (0, 0, *self.size)).removesuffix("/>")
        Path(file).write_text(f"<?xml version='1.0' ?><hierarchy>{frame}>{''.join(nodes)}</node></hierarchy>")
        return f"UI hierchary dumped to: {file}"

    def _node(self, kind, box, **attributes):
        left, top = ((along + start) * SCALE for along, start in zip(box, self.corner, strict=False))
        bounds = f"[{left},{top}][{left + box[2] * SCALE},{top + box[3] * SCALE}]"
        attributes = {"class": f"android.widget.{kind}", "enabled": "true", "bounds": bounds, **attributes}
        return f"<node {' '.join(f'{name}={quoteattr(value)}' for name, value in attributes.items())}/>"

    def crash(self, package, seconds_ago, tag, *lines):
        at = time.time() - seconds_ago
        self.crash_log += "".join(f" {at:.3f}  4{len(package)} 401 E {tag}: {line}\n" for line in lines)

    async def _console(self, reader, writer):
        """An emulator's second port, which `adb emu` speaks to."""
        with contextlib.closing(writer):
            writer.write(b"Android Console: type 'help' for a list of commands\r\nOK\r\n")
            while (line := (await reader.readline()).decode().strip()) not in ("quit", ""):
                self.calls.append(("console", line.split()))
                writer.write(b"OK\r\n")

    @contextlib.asynccontextmanager
    async def attached(self, namespace, port):
        """An adb server that starts later takes one on port 5555 for emulator-5554."""
        async with stub_programs(self.adbd.root / "bin", _PROGRAMS, self.answer):
            daemon = await asyncio.start_server(self.adbd.serve, sock=namespace.listener(port))
            console = await asyncio.start_server(self._console, sock=namespace.listener(port - 1))
            with contextlib.closing(daemon), contextlib.closing(console):
                yield self
                self.adbd.unplug()
