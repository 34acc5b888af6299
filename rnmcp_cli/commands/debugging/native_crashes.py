"""The native crashes that `logs` shows beside JavaScript's errors."""

import time

from rnmcp_cli.commands.native.device_choice import device_of
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device, Unsupported
from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.devices.pairing import open_device
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.project.app_ids import read_app_ids
from rnmcp_cli.screen.quoting import one_line

_MAX_CRASHES = 3
_MAX_FRAMES = 8


async def crash_reports(session: Session, app: App | None, seconds: float) -> list[str]:
    """Each of several lines, oldest first. A device that fails is noted, and hides no other log."""
    if (info := app.info if app else session.chosen) and info.host:
        return []
    try:
        if app:
            devices = [await device_of(session, app)]
        else:
            devices = [open_device(each) for each in await list_devices(start_adb=False) if each.is_ready]
        return [report for device in devices for report in await _reports(session, device, app, seconds)]
    except Unsupported:
        return []
    except RnmcpError as error:
        session.notify(f"Native crashes could not be read: {error}")
        return []


async def _reports(session: Session, device: Device, app: App | None, seconds: float) -> list[str]:
    if not (own := read_app_ids(app.folder if app else session.app_dir, device.info.platform)):
        session.notify(
            "Native crashes were not looked for: the project's files do not spell out the app's id."
        )
        return []
    reports = []
    for crash in (await device.crashes(own, seconds))[-_MAX_CRASHES:]:
        summary, *frames = (
            one_line(session.secrets.mask(line), 400) for line in [crash.summary, *crash.stack]
        )
        if len(frames) > _MAX_FRAMES:
            frames[_MAX_FRAMES:] = [f"… {len(frames) - _MAX_FRAMES} more lines"]
        heading = (
            f"native crash {max(0, round(time.time() - crash.time))} s ago on {device.info.id}: {summary}"
        )
        reports.append("\n  ".join([heading, *frames]))
    return reports
