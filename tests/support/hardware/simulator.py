"""A stand-in iOS simulator: a stub of xcrun with simctl's traps, and a companion for the real idb."""

import contextlib
import json
from pathlib import Path

from PIL import Image

from tests.support.hardware.glass import APP_ID, DOT, SCALE, Glass, picture, png
from tests.support.hardware.stubs import Said, recorder, stub_programs

UDID, TWIN = "AAAAAAAA-1111-2222-3333-444444444444", "BBBBBBBB-1111-2222-3333-444444444444"
WIDTH, HEIGHT, STATUS_BAR = 390, 844, 47
COMPANION_PORT = 10882
_RUNTIME = "com.apple.CoreSimulator.SimRuntime"
_APPS = f"""{{
    "com.apple.Maps" =     {{
        ApplicationType = System;
        CFBundleIdentifier = "com.apple.Maps";
    }};
    "{APP_ID}" =     {{
        ApplicationType = User;
        CFBundleDisplayName = Shop;
        CFBundleIdentifier = "{APP_ID}";
    }};
}}"""
# For each GraphicsOrientation, the quarter turns to the left that take the app's picture to the panel's.
_TURNS = {1: 0, 2: 2, 3: 1, 4: 3}
_ROTATIONS = {"PORTRAIT": 1, "PORTRAIT_UPSIDE_DOWN": 2, "LANDSCAPE_RIGHT": 3, "LANDSCAPE_LEFT": 4}
_KEY_CHARACTERS = {
    **dict(zip(range(4, 40), "abcdefghijklmnopqrstuvwxyz1234567890", strict=True)),
    44: " ",
    45: "-",
}


class Simulator(Glass):
    def __init__(self, root):
        super().__init__()
        self.container = root / UDID / "data/Containers/Data/Application/C0FFEE"
        self.container.mkdir(parents=True)
        self.reset()

    def reset(self):
        self.calls, self.touches, self.pressed, self.hid = [], [], [], []
        self.orientation, self.booted, self.running, self.dialog = 1, [UDID], [UDID], None
        self.sheet_top = 0
        # A verb of simctl -> what it says in place of its work.
        self.faults = {}

    def called(self, verb):
        return [words for called, *words in self.calls if called == verb]

    @property
    def size(self):
        return (HEIGHT, WIDTH) if self.orientation > 2 else (WIDTH, HEIGHT)

    async def turn(self, orientation):
        self.orientation = orientation
        if self.driver:
            await self.control("setSizes", window=self.size, screen=self.size)

    def in_app(self, point):
        """Turns the panel back, a quarter at a time."""
        x, y, width, height = point.x, point.y, WIDTH, HEIGHT
        for _ in range(_TURNS[self.orientation]):
            x, y, width, height = height - y, x, height, width
        return x, y - self.sheet_top

    async def answer(self, _name, arguments):
        _simctl, verb, udid, *words = arguments
        self.calls.append([verb, udid, *words])
        if verb != "list" and udid not in self.booted:
            return Said(err=f"Invalid device: {udid}", code=148)
        work = getattr(self, f"_{verb}", None)
        return self.faults.get(verb) or (work and work(udid, *words))

    def _list(self, *_):
        def described(udid, name):
            return {"udid": udid, "name": name, "state": "Booted" if udid in self.booted else "Shutdown"}

        watch = {"udid": "W", "name": "Apple Watch", "state": "Booted"}
        phones = [described(UDID, "iPhone 16"), described(TWIN, "iPhone 16 Copy")]
        return json.dumps({"devices": {f"{_RUNTIME}.watchOS-11-0": [watch], f"{_RUNTIME}.iOS-18-0": phones}})

    def _io(self, _udid, verb, *words):
        if verb == "recordVideo":
            return recorder(words[-1])
        if words[-1] == "/dev/stdout":
            return Said(err="Error creating the image", code=1)
        turned = picture(*self.size, DOT, STATUS_BAR).rotate(
            90 * _TURNS[self.orientation], Image.NEAREST, expand=True
        )
        Path(words[-1]).write_bytes(png(turned))
        return Said(err=f"Wrote screenshot to: {words[-1]}")

    def _spawn(self, udid, program, verb, *_):
        if program == "launchctl":
            pid = "77" if udid in self.running else "-"
            return f"PID\tStatus\tLabel\n{pid}\t0\tUIKitApplication:{APP_ID}[1a][rb-legacy]\n"
        if verb == "delete":
            return Said(err="Domain (x) not found.\nDefaults have not been changed.", code=1)
        return f"{{ props = {{ GraphicsOrientation = {self.orientation}; }}; }}"

    def _getenv(self, _udid, name):
        return {"WIDTH": f"{WIDTH * SCALE}\n", "HEIGHT": f"{HEIGHT * SCALE}\n", "SCALE": "3.000000\n"}[
            name.split("_")[-1]
        ]

    def _listapps(self, _udid):
        return _APPS

    def _get_app_container(self, *_):
        return f"{self.container}\n"

    def _terminate(self, udid, _app_id):
        if udid not in self.running:
            return Said(err="An error was encountered (code=3):\nfound nothing to terminate", code=3)
        return self.running.remove(udid)

    def _openurl(self, _udid, url):
        return (
            None if url.startswith("shop:") else Said(err=f"Simulator device failed to open {url}.", code=194)
        )

    async def feel(self, events):
        """What the companion does with one call's HID events."""
        from idb.grpc.idb_pb2 import HIDEvent

        hold, text = 0, ""
        for event in events:
            kind, action = event.WhichOneof("event"), event.press.action
            if kind == "delay":
                hold = event.delay.duration
            elif kind == "swipe":
                ends = [tuple(map(round, self.in_app(end))) for end in (event.swipe.start, event.swipe.end)]
                await self.drag(*ends)
                self.hid.append(("swipe", *ends, event.swipe.duration))
            elif kind == "orientation":
                await self.turn(_ROTATIONS[HIDEvent.HIDOrientationType.Name(event.orientation.orientation)])
            elif event.press.direction == HIDEvent.DOWN:
                hold = 0
            elif action.HasField("touch"):
                await self.touch(*self.in_app(action.touch.point), round(hold * 1000))
            elif action.HasField("button"):
                self.hid.append(HIDEvent.HIDButtonType.Name(action.button.button))
            else:
                self.hid.append(action.key.keycode)
                text += _KEY_CHARACTERS.get(action.key.keycode, "")
        if text and self.driver:
            await self.control("typeText", text=text)

    async def tree(self):
        def node(kind, label, box, **more):
            frame = dict(zip(("x", "y", "width", "height"), box, strict=True))
            return {"type": kind, "AXLabel": label, "AXValue": None, "enabled": True, "frame": frame, **more}

        text, buttons = await self.dialog_in_front() or ("Home", [])
        inside = [node("StaticText", text, (20, 200, 300, 40)), *(node("Button", *each) for each in buttons)]
        return json.dumps([node("Application", "Shop", (0, 0, *self.size), children=inside)])

    @contextlib.asynccontextmanager
    async def started(self, namespace, programs):
        from grpclib.server import Server

        companion = Server([_companion_for(self)])
        await companion.start(sock=namespace.listener(COMPANION_PORT))
        with contextlib.closing(companion):
            async with stub_programs(programs, ["xcrun"], self.answer):
                yield self


def _companion_for(simulator):
    from grpclib import GRPCError, Status
    from idb.grpc import idb_pb2 as messages
    from idb.grpc.idb_grpc import CompanionServiceBase

    async def unimplemented(_self, _stream):
        raise GRPCError(Status.UNIMPLEMENTED)

    async def connect(_self, stream):
        await stream.recv_message()
        await stream.send_message(messages.ConnectResponse(companion=messages.CompanionInfo(udid=UDID)))

    async def hid(_self, stream):
        await simulator.feel([event async for event in stream])
        await stream.send_message(messages.HIDResponse())

    async def accessibility_info(_self, stream):
        await stream.recv_message()
        await stream.send_message(messages.AccessibilityInfoResponse(json=await simulator.tree()))

    methods = dict.fromkeys(CompanionServiceBase.__abstractmethods__, unimplemented)
    methods.update(connect=connect, hid=hid, accessibility_info=accessibility_info)
    return type("Companion", (CompanionServiceBase,), methods)()
