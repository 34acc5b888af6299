"""An app's data in a simulator, which is a folder on this computer."""

import shutil
from pathlib import Path

from rnmcp_cli.devices.ios.simctl import simctl
from rnmcp_cli.errors import RnmcpError, UsageError

# What iOS makes for a new app, which does not expect to have to make them.
_FRESH_FOLDERS = ("Documents", "Library/Caches", "Library/Preferences", "tmp")


async def find_container(udid: str, app_id: str) -> Path:
    printed = (await simctl("get_app_container", udid, app_id, "data")).text.strip()
    folder = Path(printed)
    # It is about to be emptied, and simctl prints "(null)" for an app that has none.
    if not (folder.is_dir() and folder.match(f"{udid}/data/Containers/Data/Application/*")):
        raise RnmcpError(f"simctl names no data folder for {app_id}, but {printed!r:.200}.")
    return folder


def empty(container: Path) -> None:
    for name in ("Documents", "Library", "tmp"):
        if (container / name).exists():
            shutil.rmtree(container / name)
    for name in _FRESH_FOLDERS:
        (container / name).mkdir(parents=True)


def copy_into(container: Path, file: Path, to: str | None) -> Path:
    place = container / (to or "Documents/")
    if to is None or to.endswith("/") or place.is_dir():
        place /= file.name
    if not place.resolve().is_relative_to(container.resolve()):
        raise UsageError("On a simulator, `to` is a path inside the app's data, such as Documents/a.pdf.")
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
    except OSError as error:
        raise RnmcpError(f"Cannot copy {file.name} into the app's data: {error}.") from error
    return place
