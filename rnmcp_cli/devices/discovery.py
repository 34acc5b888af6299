"""Which simulators, emulators and phones this computer can reach."""

import asyncio

from rnmcp_cli.devices.android import adb
from rnmcp_cli.devices.device import DeviceInfo
from rnmcp_cli.devices.ios import simctl


async def list_devices(platform: str | None = None, *, start_adb: bool = True) -> list[DeviceInfo]:
    """Usable or not. A platform whose program is not installed has none; one whose program fails raises.

    With `start_adb` false, Android devices are listed only if an adb server already runs.
    """
    listings = {"android": lambda: adb.list_devices(start_adb), "ios": simctl.list_devices}
    found = await asyncio.gather(*(ask() for name, ask in listings.items() if platform in (None, name)))
    return [device for devices in found for device in devices]
