"""Which device an app runs on. Where that cannot be told, nothing is guessed."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Container
from itertools import compress

from rnmcp_cli.devices import process
from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.android.device import AndroidDevice
from rnmcp_cli.devices.device import Device, DeviceInfo
from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.devices.hosted import UnreachableDevice
from rnmcp_cli.devices.ios.device import Simulator
from rnmcp_cli.devices.releases import release_of
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS

_IN_APP = "Commands that work inside the app, such as tap and describe_ui without `native`, still work."


def open_device(info: DeviceInfo, app: App | None = None) -> Device:
    if not info.is_ready:
        raise RnmcpError(info.with_state())
    return (AndroidDevice if info.platform == "android" else Simulator)(info, app)


def listed(devices: list[DeviceInfo]) -> str:
    return "".join(f"\n  {each.with_state()}" for each in devices)


async def device_under(app: App, chosen: str | None, app_ids: Container[str]) -> Device:
    """`chosen` settles a tie. `app_ids` are those that the app may be installed under."""
    platform = app.info.platform
    if platform == "ios" and app.info.over_lan:
        return UnreachableDevice(app, "On a physical iPhone, rnmcp", _IN_APP)
    try:
        process.locate("adb" if platform == "android" else "xcrun")
    except RnmcpError as error:
        return UnreachableDevice(app, "rnmcp", str(error))
    devices = await list_devices(platform)
    alike = [each for each in devices if each.is_ready and _looks_like(each, app)]
    # Over Wi-Fi, the app may be on a twin of the one phone that is attached.
    if len(alike) == 1 and not app.info.over_lan:
        return open_device(alike[0], app)
    likely = await (_marked(alike, app) if platform == "android" else _running(alike, app_ids))
    certain = likely if len(likely) == 1 else [each for each in likely or alike if each.id == chosen]
    if certain:
        return open_device(certain[0], app)
    if alike:
        attach = " If it is none of them, attach it with `adb connect`." if app.info.over_lan else ""
        advice = f"It may be one of these. Say which: `device use ID`.{attach}{listed(alike)}"
        return UnreachableDevice(app, "Without knowing the app's device, rnmcp", advice)
    way = "Attach it by USB or `adb connect`." if platform == "android" else "Is it a physical iPhone?"
    seen = f"{app.info.model} {app.info.os_version} is not among the usable devices. {way}{listed(devices)}"
    return UnreachableDevice(app, "Without the app's device, rnmcp", seen)


def _looks_like(device: DeviceInfo, app: App) -> bool:
    if device.platform == "android":
        # adb prints a model with each odd character replaced.
        letters = [
            "".join(filter(str.isalnum, name.encode("ascii", "ignore").decode()))
            for name in (device.name, app.info.model)
        ]
        return letters[0] == letters[1]
    # A runtime's id leaves out the patch number.
    return release_of(device.os_version)[:2] == release_of(app.info.os_version)[:2]


async def _marked(devices: list[DeviceInfo], app: App) -> list[DeviceInfo]:
    """The app writes a random word to the system's log, and it turns up on one device."""
    mark = f"rnmcp-{secrets.token_hex(8)}"
    try:
        await app.call("markSystemLog", mark=mark, seconds=BRIEF_CALL_SECONDS)
    except RnmcpError:
        return []

    async def has_mark(device: DeviceInfo) -> bool:
        return mark in (await Adb(device.id).shell("logcat", "-d", "-t", "2000", "-s", "ReactNativeJS")).text

    # Over Wi-Fi the app need not be on any of them, so ruling out the others proves nothing.
    return await _those(devices, has_mark, if_silent=not app.info.over_lan)


async def _running(devices: list[DeviceInfo], app_ids: Container[str]) -> list[DeviceInfo]:
    async def runs_it(device: DeviceInfo) -> bool:
        return any(each in app_ids for each in await Simulator(device, None).running_apps())

    return await _those(devices, runs_it, if_silent=True)


async def _those(
    devices: list[DeviceInfo], test: Callable[[DeviceInfo], Awaitable[bool]], if_silent: bool
) -> list[DeviceInfo]:
    """`if_silent` counts for a device that does not answer."""

    async def passes(device: DeviceInfo) -> bool:
        try:
            return await test(device)
        except RnmcpError:
            return if_silent

    return list(compress(devices, await asyncio.gather(*map(passes, devices))))
