"""`xcrun simctl`: its list of simulators, and commands to one of them."""

import json
import re

from rnmcp_cli.devices import process
from rnmcp_cli.devices.device import READY, DeviceInfo
from rnmcp_cli.devices.process import Output
from rnmcp_cli.errors import RnmcpError

# Every Mac has xcrun, but simctl comes only with Xcode.
_NO_XCODE = re.compile(r'unable to find utility "simctl"|invalid active developer path|[Nn]o developer tools')
_IOS_RUNTIME = re.compile(r"\.iOS-([\d-]+)$")


async def list_devices() -> list[DeviceInfo]:
    """Xcode makes dozens of simulators, so those that are shut down are left out."""
    if not process.is_available("xcrun"):
        return []
    output = await process.run("xcrun", "simctl", "list", "devices", "-j")
    if output.code and _NO_XCODE.search(output.stderr):
        return []
    try:
        return [
            _described(simulator, release[1].replace("-", "."))
            for runtime, simulators in json.loads(output.text)["devices"].items()
            if (release := _IOS_RUNTIME.search(runtime))
            for simulator in simulators
            if simulator["state"] != "Shutdown"
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise RnmcpError(f"`xcrun simctl list` gave no list of simulators: {output.complaint}") from error


def _described(simulator: dict[str, str], os_version: str) -> DeviceInfo:
    is_ready = simulator["state"] == "Booted"
    state, advice = (READY, "") if is_ready else (simulator["state"].lower(), "Wait until it has started.")
    return DeviceInfo(simulator["udid"], "ios", "simulator", simulator["name"], os_version, state, advice)


async def simctl(
    verb: str, udid: str, *arguments: str, seconds: float = process.SECONDS, harmless: str | None = None
) -> Output:
    """`harmless` is part of a complaint that is no failure."""
    output = await process.run("xcrun", "simctl", verb, udid, *arguments, seconds=seconds)
    if output.code and not (harmless and harmless in output.stderr):
        raise RnmcpError(f"`simctl {verb}` failed on {udid}: {output.complaint}")
    return output
