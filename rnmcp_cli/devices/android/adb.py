"""The adb program: its list of devices, and commands that reach a device's shell as text."""

import os
import re
import shlex

from rnmcp_cli.devices import process
from rnmcp_cli.devices.device import READY, DeviceInfo
from rnmcp_cli.devices.process import Output
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.handshake import is_listening

_DEFAULT_SERVER_PORT = 5037
_ADVICE = {
    "unauthorized": 'Unlock it and accept "Allow USB debugging?".',
    "authorizing": "Wait a moment.",
    "connecting": "Wait a moment.",
    "offline": "Replug or restart it, or run `adb reconnect offline`.",
    "no permissions": "Add a udev rule for it: sudo apt install android-sdk-platform-tools-common",
}
# The serial of a device found over Wi-Fi can hold a space.
_ROW = re.compile(
    r"(?P<serial>.+?)\s+(?P<state>device|no permissions|unauthorized|authorizing|connecting|offline"
    r"|recovery|rescue|sideload|bootloader|detached|host|unknown)(?P<details>\s.*|$)"
)
_UNREACHABLE = re.compile(
    r"^(?:adb|error):.*\bdevice (?:(unauthorized|offline)|'.*' not found)", re.MULTILINE
)


def server_port() -> int:
    port = os.environ.get("ANDROID_ADB_SERVER_PORT", "")
    return int(port) if port.isdecimal() and int(port[:6]) < 2**16 else _DEFAULT_SERVER_PORT


async def list_devices(start_server: bool) -> list[DeviceInfo]:
    if not process.is_available("adb") or not (start_server or await is_listening(server_port())):
        return []
    output = await process.run("adb", "devices", "-l")
    if output.code:
        raise RnmcpError(f"`adb devices` failed: {output.complaint}")
    return parse_devices(output.text.partition("List of devices attached")[2])


def parse_devices(rows: str) -> list[DeviceInfo]:
    return [_described(row) for row in map(_ROW.match, rows.splitlines()) if row]


def _described(row: re.Match[str]) -> DeviceInfo:
    model = re.search(r"\bmodel:(\S+)", row["details"])
    state = READY if row["state"] == "device" else row["state"]
    return DeviceInfo(
        id=row["serial"],
        platform="android",
        kind="emulator" if row["serial"].startswith("emulator-") else "phone",
        name=model[1].replace("_", " ") if model else "",
        state=state,
        advice="" if state == READY else _ADVICE.get(state, "Start Android on it."),
    )


class Adb:
    """adb, for one device. Without a serial it fails as soon as there is a second, even an unusable one."""

    def __init__(self, serial: str) -> None:
        self.serial = serial

    async def attempt(self, *arguments: str, seconds: float = process.SECONDS) -> Output:
        """Raises only where the device cannot be reached."""
        output = await process.run("adb", "-s", self.serial, *arguments, seconds=seconds)
        if output.code and (trouble := _UNREACHABLE.search(output.stderr)):
            advice = _ADVICE.get(trouble[1], "`device list` shows what is there.")
            raise RnmcpError(f"{self.serial} is {trouble[1] or 'no longer attached'}. {advice}")
        return output

    async def run(self, *arguments: str, seconds: float = process.SECONDS) -> Output:
        return self.checked(f"adb {arguments[0]}", await self.attempt(*arguments, seconds=seconds))

    async def shell(self, *words: str, seconds: float = process.SECONDS) -> Output:
        # adb joins its arguments with spaces, and the device's shell parses the result again.
        return self.checked(words[0], await self.attempt("shell", shlex.join(words), seconds=seconds))

    async def shell_each(self, *commands: list[str], seconds: float = process.SECONDS) -> Output:
        """In one round trip, up to the first that fails."""
        script = " && ".join(map(shlex.join, commands))
        return self.checked(commands[0][0], await self.attempt("shell", script, seconds=seconds))

    def checked(self, name: str, output: Output) -> Output:
        if output.code:
            raise self.failure(name, output)
        return output

    def failure(self, name: str, output: Output) -> RnmcpError:
        return RnmcpError(f"`{name}` failed on {self.serial}: {output.complaint}")
