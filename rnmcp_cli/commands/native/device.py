"""device: everything that is done to a device, or to an app from outside."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from rnmcp_cli.commands.native.device_actions import ACTIONS, ON_AN_APP, VALUES
from rnmcp_cli.commands.native.device_choice import (
    current_device,
    device_of,
    named_device,
    remember_choice,
    why_no_device,
)
from rnmcp_cli.commands.native.order import Order
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.android.reverse import reverse_port
from rnmcp_cli.devices.device import Device, DeviceInfo
from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.devices.headless.device import describe_host
from rnmcp_cli.devices.pairing import listed
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.app import App
from rnmcp_cli.screen.quoting import count_of, quote

Action = Literal[
    "list", "use", "apps", "launch", "stop", "reload", "clear_data", "open", "key", "rotate", "resize",
    "appearance", "location", "grant", "revoke", "push_file", "add_media", "start_video", "stop_video",
]  # fmt: skip

# Another project's app may answer a question, but is not stopped or wiped because this one's is absent.
_ON_THE_OWN_APP = (*ON_AN_APP, "grant", "revoke", "apps")


@dataclass
class Devices(Result):
    devices: list[DeviceInfo]

    def text(self) -> str:
        return f"{count_of(len(self.devices), 'device')}{listed(self.devices) or f'. {why_no_device()}'}"


@command(
    "device list",
    "device key back",
    "device rotate landscape",
    "device grant camera",
    "device location 37.5665,126.9780",
    "device clear_data com.example.shop",
    destructive=True,
    positionals=2,
)
async def device(
    session: Session,
    action: Action = "list",
    value: Annotated[
        str | None, "App id, URL, key (back, home…), landscape, WxH, dark, LAT,LON, permission or file"
    ] = None,
    app_id: str | None = None,
    to: Annotated[str | None, "push_file's destination"] = None,
    id: Annotated[str | None, "Device id"] = None,
) -> Result:
    """Controls the device, also with no app connected. clear_data erases the named app's data.

    | Action | Value |
    |---|---|
    | `list` | |
    | `use` | A device's id or name, remembered for this project where several would fit |
    | `apps` | |
    | `launch`, `stop`, `reload` | An app id; by default the project's |
    | `clear_data` | An app id, always (the headless host has one app, and takes none) |
    | `open` | A URL |
    | `key` | `back`, `home`, `enter`, `delete` and others, which a wrong name lists; or a key code |
    | `rotate` | `portrait`, `landscape`, `landscape-left`, `landscape-right`, `upside-down` or `auto` |
    | `resize` | The upright size in points, such as `375x667` (headless only) |
    | `appearance` | `light` or `dark` |
    | `location` | `LATITUDE,LONGITUDE` |
    | `grant`, `revoke` | `camera`, `location`, `photos` and others, or an Android permission's full name |
    | `push_file` | A file, with `to`: a path on Android, a path in the app's data on iOS |
    | `add_media` | A picture or video for the photo library |
    | `start_video`, `stop_video` | For `stop_video`, the .mp4 file to write |

    The device is the connected app's. With no app it is the only one attached, or the one named by `use`.
    `id` names another for one call.
    """
    if action == "list":
        found = await list_devices()
        await reverse_port(found, session.settings.port)
        await session.candidates()
        return Devices(
            [*found, *(describe_host(app) for app in session.hub.apps if app.host and not app.private)]
        )
    if action == "use":
        return await _use(session, value or id)
    return await carry_out(session, action, value, app_id, to, id)


async def carry_out(
    session: Session,
    action: str,
    value: str | None,
    app_id: str | None = None,
    to: str | None = None,
    device_id: str | None = None,
) -> Result:
    if action in ON_AN_APP:
        if value and app_id and value != app_id:
            raise UsageError(f"`device {action}` acts on one app, but two are named.")
        value, app_id = None, value or app_id
    form, in_words = VALUES.get(action, ("", "no value"))
    if not re.fullmatch(form, value := (value or "").strip()):
        given = f", but got {quote(session.secrets.mask(value), 80)}" if value else ""
        raise UsageError(f"`device {action}` takes {in_words}{given}.")
    if to and action != "push_file":
        raise UsageError("`to` goes with push_file.")
    target, app = await _subject(session, action, device_id)
    try:
        return await ACTIONS[action](Order(session, target, app, action, value, app_id, to))
    except OSError as error:
        raise RnmcpError(f"`device {action}` failed: {error}.") from error
    except RnmcpError as error:
        # A device's complaint repeats the link that it was given.
        error.args = (session.secrets.mask(str(error)),)
        raise


async def _subject(session: Session, action: str, device_id: str | None) -> tuple[Device, App | None]:
    if device_id:
        return await named_device(session, device_id)
    apps = await session.candidates()
    is_foreign = not session.chosen and all(session.project not in (None, app.project) for app in apps)
    if is_foreign and action in _ON_THE_OWN_APP:
        return await device_of(session, None), None
    return await current_device(session)


async def _use(session: Session, name: str | None) -> Result:
    if not name:
        raise UsageError("`device use` needs a device's id or name. `device list` shows them.")
    chosen, app = await named_device(session, name)
    remember_choice(session, chosen)
    if app:
        await session.choose(app.info.id)
    now, on_it = await current_device(session)
    if on_it and now.info.id != chosen.info.id:
        session.notify(
            f"While {on_it.info.id} is connected, commands go to its device unless `id` names another."
        )
    return Message(f"using {chosen.info}")
