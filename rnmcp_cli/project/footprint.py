"""The git-ignored `.rnmcp/` folder in an app: the Babel preset, the runtime and the pairing."""

import json
import os
import shutil
from itertools import chain
from pathlib import Path

from rnmcp_cli.assets import RUNTIME_JS, TEMPLATES
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.credentials import pairing_for
from rnmcp_cli.project.babel_files import footer_file
from rnmcp_cli.project.files import read_bytes, replace_file
from rnmcp_cli.project.manifest import metro_reset_command
from rnmcp_cli.project.settings import Settings

FOLDER = ".rnmcp"
PAIRING = "app/pairing.json"
RUNTIME_ENTRY = f"{FOLDER}/app/index.js"
_WRAPPER = "wrap.cjs"
_COPIED = {"babel": "*.cjs", "app": "*.js"}
_GIT_IGNORE = ".gitignore"
# The Finder leaves the last in any folder that it shows.
_OWN_NAMES = (_WRAPPER, *_COPIED, _GIT_IGNORE, ".DS_Store")
# ESLint and Jest's coverage look into dot folders. ESLint also warns of a directive that silences nothing,
# hence the rule that always fires. With no line end, so that line numbers stay.
_NOT_THE_USERS = (
    b'/* eslint-disable */ /* eslint no-restricted-syntax: [2, "Program > *"] */ /* istanbul ignore file */ '
)


def has_footer(app_dir: Path) -> bool:
    return footer_file(app_dir) is not None


def is_current(app_dir: Path, settings: Settings) -> bool:
    return not differences(app_dir, settings)


def refresh(app_dir: Path, settings: Settings) -> list[str]:
    """Brings the folder of an app that has the footer up to date; returns what the user should know."""
    if not has_footer(app_dir):
        return []
    folder = own_folder(app_dir)
    is_new = not (folder / _WRAPPER).exists()
    changes = differences(app_dir, settings)
    try:
        for name, content in changes.items():
            _put(folder / name, content)
    except OSError as error:
        # Windows refuses to replace a file that another process is replacing, with the same content.
        if differences(app_dir, settings):
            raise RnmcpError(f"Cannot update {folder}: {error.strerror}. Make it writable.") from error
    if needs_cache_reset(changes):
        done = "Created" if is_new else "Updated"
        return [f"{done} {folder}. Restart Metro once with an empty cache: {metro_reset_command(app_dir)}"]
    return [f"Updated {folder}. Reload the app if it is running."] if changes else []


def set_up(app_dir: Path, settings: Settings) -> list[str]:
    """Adds the Babel footer and the folder, with no prompt and no client config."""
    if not has_footer(app_dir):
        from rnmcp_cli.project.babel import plan_footer
        from rnmcp_cli.project.edits import apply_edits

        apply_edits(plan_footer(app_dir))
    return refresh(app_dir, settings)


def needs_cache_reset(changes: dict[str, bytes | None]) -> bool:
    """Metro hashes the files that it bundles, but not those that Babel loads."""
    return any(name == _WRAPPER or name.startswith("babel/") for name in changes)


def differences(app_dir: Path, settings: Settings) -> dict[str, bytes | None]:
    """What must be written (or, for None, deleted) to bring the folder up to date, in a safe order."""
    folder = own_folder(app_dir)
    wanted = _contents(app_dir, settings)
    changed = {name: content for name, content in wanted.items() if read_bytes(folder / name) != content}
    present = (path.relative_to(folder).as_posix() for part in _COPIED for path in _files_in(folder / part))
    # A name with a dot in front is another process's draft, or the system's own.
    stale = (name for name in present if name not in wanted and "/." not in name)
    return {**changed, **dict.fromkeys(stale)}


def _contents(app_dir: Path, settings: Settings) -> dict[str, bytes]:
    files = {_GIT_IGNORE: b"*\n"}
    for part, pattern in _COPIED.items():
        for path in sorted((RUNTIME_JS / part).rglob(pattern)):
            files[path.relative_to(RUNTIME_JS).as_posix()] = _NOT_THE_USERS + path.read_bytes()
    files[PAIRING] = json.dumps(pairing_for(settings.home, app_dir, settings.port), indent=2).encode() + b"\n"
    # The footer looks for this file, so it comes last: a build never sees half a folder.
    files[_WRAPPER] = _NOT_THE_USERS + (TEMPLATES / "babel" / _WRAPPER).read_bytes()
    return files


def own_folder(app_dir: Path) -> Path:
    """The folder, provided that writing and deleting in it cannot reach anything else."""
    folder = app_dir.resolve() / FOLDER
    inner = (Path(parent, name) for parent, folders, files in os.walk(folder) for name in (*folders, *files))
    for path in chain([folder], inner):
        if _is_link(path):
            raise RnmcpError(f"{path} is a link, and rnmcp needs a folder of its own there. Delete the link.")
    return folder


def strangers_in(folder: Path) -> list[Path]:
    """What someone else has put into the folder. Git has no copy of it."""
    if _is_link(folder):
        return []
    return sorted(path for path in folder.iterdir() if path.name not in _OWN_NAMES)


def remove(folder: Path) -> None:
    """Deletes all but the strangers, and follows no link."""
    try:
        for path in [folder / name for name in _OWN_NAMES] if strangers_in(folder) else [folder]:
            if path.is_dir() and not _is_link(path):
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise RnmcpError(
            f"Cannot delete {error.filename}: {error.strerror}. Nothing uses it now; delete it by hand."
        ) from error


def _is_link(path: Path) -> bool:
    # On Windows a junction is no symlink, but resolves to somewhere else too.
    return path.is_symlink() or (path.is_dir() and path.resolve() != path)


def _files_in(folder: Path) -> list[Path]:
    return sorted(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        replace_file(path, content)
