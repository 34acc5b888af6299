"""The files in which Babel and Metro look for a config, and the marks of rnmcp's footer in them."""

import os
import re
from pathlib import Path

from rnmcp_cli.devices.releases import release_of
from rnmcp_cli.project.files import read_bytes
from rnmcp_cli.project.manifest import installed_version, uses_expo

# Babel applies a project-wide config to every file, and a file-relative one to the app's own only.
PROJECT_WIDE = tuple(f"babel.config.{end}" for end in ("js", "cjs", "mjs", "json", "cts", "ts", "mts"))
FILE_RELATIVE = (".babelrc", *(f".babelrc.{end}" for end in ("js", "cjs", "mjs", "json", "cts")))
# JSON cannot ask whether a folder exists, so a JSON config names this preset, which holds the footer.
JSON_COMPANION = "babel.rnmcp.cjs"
_METRO_EXTENDS = (".babelrc", ".babelrc.js", "babel.config.js")
_FIRST_EXPO_WITH_ONE_CONFIG = 56

FOOTER_VERSION = 1
FOOTER_START = re.compile(rb"^[ \t]*// rnmcp:begin v(\d{1,6})\b", re.MULTILINE)


def existing(app_dir: Path, names: tuple[str, ...]) -> list[Path]:
    return [app_dir / name for name in names if os.path.lexists(app_dir / name)]


def reads_one_config(app_dir: Path) -> bool:
    """Newer Expo releases take the first config of any name, and stop Babel from looking for others."""
    if not uses_expo(app_dir):
        return False
    release = release_of(installed_version(app_dir, "expo") or "")
    return not release or release[0] >= _FIRST_EXPO_WITH_ONE_CONFIG


def extended_config(app_dir: Path) -> Path | None:
    """The file that Metro hands to Babel as `extends`, which makes it apply to every file."""
    names = (*FILE_RELATIVE, *PROJECT_WIDE) if reads_one_config(app_dir) else _METRO_EXTENDS
    return next(iter(existing(app_dir, names)), None)


def files_with_footer(app_dir: Path) -> list[Path]:
    """A footer behind a link looks for the folder beside the link's target, so it is not this app's."""
    return [
        path
        for path in existing(app_dir, (*PROJECT_WIDE, *FILE_RELATIVE, JSON_COMPANION))
        if is_apps_own(path) and FOOTER_START.search(read_bytes(path) or b"")
    ]


def footer_file(app_dir: Path) -> Path | None:
    return next(iter(files_with_footer(app_dir)), None)


def is_apps_own(config: Path) -> bool:
    return config.resolve().parent == config.parent.resolve()
