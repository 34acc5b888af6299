"""`adb reverse` for the hub's port: the only way to the hub from a phone on USB.

Nothing here starts an adb server. Whatever installed or launched the app has started one already.
"""

import asyncio
import contextlib

from rnmcp_cli.devices import process
from rnmcp_cli.devices.android import adb
from rnmcp_cli.devices.device import DeviceInfo
from rnmcp_cli.errors import RnmcpError

_LOOK_FOR_SERVER_SECONDS = 2.0
# Other tools remove every rule when they finish, and adb does not announce that.
_RENEW_SECONDS = 30.0
_TRACK_DEVICES = b"host:track-devices"


async def reverse_port(devices: list[DeviceInfo], port: int) -> list[str]:
    """Returns the serials that lacked the rule and have it now."""
    ready = [device.id for device in devices if device.platform == "android" and device.is_ready]
    added = await asyncio.gather(*(_add_rule(adb.Adb(serial), f"tcp:{port}") for serial in ready))
    return [serial for serial, is_new in zip(ready, added, strict=True) if is_new]


async def _add_rule(device: adb.Adb, end: str) -> bool:
    try:
        rules = (await device.run("reverse", "--list", seconds=5)).text.splitlines()
        if any(rule.split()[-2:] == [end, end] for rule in rules):
            return False
        await device.run("reverse", end, end, seconds=5)
    except RnmcpError:
        # It was unplugged meanwhile, or is still starting. The next round tries again.
        return False
    return True


async def restore_reverse(port: int) -> bool:
    """Once, for a command that finds no app. True if a device was without the rule."""
    try:
        return bool(await reverse_port(await adb.list_devices(start_server=False), port))
    except RnmcpError:
        # `status` and `device list` report a broken adb.
        return False


async def keep_reversed(port: int) -> None:
    """Until cancelled, each Android device gets the rule as soon as it is attached."""
    while process.are_devices_on():
        with contextlib.suppress(OSError, EOFError, ValueError):
            await _follow_server(port)
        await asyncio.sleep(_LOOK_FOR_SERVER_SECONDS)


async def _follow_server(port: int) -> None:
    """The server sends its list of devices at once and at each change, after its length in hexadecimal."""
    reader, writer = await asyncio.open_connection("127.0.0.1", adb.server_port())
    with contextlib.closing(writer):
        writer.write(b"%04x%s" % (len(_TRACK_DEVICES), _TRACK_DEVICES))
        if await reader.readexactly(4) != b"OKAY":
            return
        devices: list[DeviceInfo] = []
        while True:
            with contextlib.suppress(TimeoutError):
                length = await asyncio.wait_for(reader.readexactly(4), _RENEW_SECONDS)
                devices = adb.parse_devices(
                    (await reader.readexactly(int(length, 16))).decode(errors="replace")
                )
            await reverse_port(devices, port)
