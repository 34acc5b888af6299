"""The files in which Babel and Metro look for a config, and the marks of rnmcp's footer in them."""

import os
import re
from pathlib import Path

from rnmcp_cli.project.files import read_bytes

# Babel applies a project-wide config to every file, and a file-relative one to the app's own only.
PROJECT_WIDE = tuple(f"babel.config.{end}" for end in ("js", "cjs", "mjs", "json", "ts", "cts", "mts"))
FILE_RELATIVE = (".babelrc", *(f".babelrc.{end}" for end in ("js", "cjs", "mjs", "json", "cts")))
# JSON cannot ask whether a folder exists, so a JSON config names this preset, which holds the footer.
JSON_COMPANION = "babel.rnmcp.cjs"

FOOTER_VERSION = 1
FOOTER_START = re.compile(rb"^[ \t]*// rnmcp:begin v(\d{1,6})\b", re.MULTILINE)


def existing(app_dir: Path, names: tuple[str, ...]) -> list[Path]:
    return [app_dir / name for name in names if os.path.lexists(app_dir / name)]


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
