"""The user's files: reading within a size limit, naming one briefly, and replacing one in one step."""

import json
import os
import stat
from pathlib import Path, PurePath
from typing import Any

from rnmcp_cli.errors import RnmcpError

MAX_FILE_BYTES = 4 * 1024 * 1024


def read_bytes(path: Path) -> bytes | None:
    """The file's content, or None if there is no such file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RnmcpError(f"{path} should be a file, but is not. Move it out of the way.")
        if status.st_size > MAX_FILE_BYTES:
            raise RnmcpError(f"{path} is over {MAX_FILE_BYTES >> 20} MB, too large for a config file.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise RnmcpError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """The file's text; a missing file is empty."""
    try:
        return (read_bytes(path) or b"").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise RnmcpError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def read_json_object(path: Path) -> dict[str, Any]:
    """A manifest such as package.json; a missing one is empty."""
    try:
        value = {} if (content := read_bytes(path)) is None else json.loads(content)
    except (ValueError, RecursionError) as error:
        raise RnmcpError(f"{path} is not valid JSON: {error}. Correct it and try again.") from error
    if not isinstance(value, dict):
        raise RnmcpError(f"{path} should hold a JSON object. Correct it and try again.")
    return value


def short(path: Path) -> str:
    """The path as the user would type it here."""
    here, home = Path.cwd().resolve(), Path.home()
    if path.is_relative_to(here):
        return str(path.relative_to(here))
    return f"~{os.sep}{path.relative_to(home)}" if path.is_relative_to(home) else str(path)


def path_from(folder: PurePath, path: PurePath) -> str:
    """With forward slashes. On Windows no relative path leads to another drive, so that one stays whole."""
    is_reachable = path.drive.lower() == folder.drive.lower()
    return (PurePath(os.path.relpath(path, folder)) if is_reachable else path).as_posix()


def replace_file(target: Path, content: bytes, new_file_mode: int = 0o666) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = write_draft(target, content, new_file_mode)
    try:
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_draft(target: Path, content: bytes, new_file_mode: int = 0o666) -> Path:
    """Writes beside `target`, with its mode, a file that `Path.replace` can put in its place."""
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.draft")
    is_replacement = target.is_file()
    mode = stat.S_IMODE(target.stat().st_mode) if is_replacement else new_file_mode
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
        if is_replacement:
            draft.chmod(mode)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft
