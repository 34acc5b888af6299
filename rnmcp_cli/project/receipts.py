"""What `init` did to a file, kept in the user's state folder so that `--remove` can undo it exactly.

A file cannot tell whether it, or an empty list in it, was there before. Without a receipt, or once the file
has changed again, `--remove` goes by the file's content alone.
"""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.project.edits import Edit
from rnmcp_cli.project.files import read_bytes

_VERSION = 1


@dataclass(frozen=True)
class Original:
    content: bytes | None
    # How many of the folders above the file were missing too.
    missing_folders: int


def original_of(home: Path, path: Path, content: bytes | None) -> Original | None:
    """The file before any `init`, if `content` is still what the last one wrote."""
    try:
        receipt = json.loads(read_bytes(_place(home, path)) or b"")
        if content is None or (receipt["version"], receipt["written"]) != (_VERSION, _digest(content)):
            return None
        start, end, text = receipt["splice"]
        original = content[:start] + bytes.fromhex(text) + content[end:]
        return Original(original if receipt["existed"] else None, int(receipt["missing_folders"]))
    except (ValueError, KeyError, TypeError):
        return None


def recording(home: Path, edit: Edit) -> Edit:
    missing_folders = sum(not folder.exists() for folder in edit.path.parents)
    original = original_of(home, edit.path, edit.before) or Original(edit.before, missing_folders)
    old, new = original.content or b"", edit.after or b""
    # Only the part that differs is kept: the rest may hold other servers' keys.
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    receipt = {
        "version": _VERSION,
        "written": _digest(new),
        "existed": original.content is not None,
        "missing_folders": original.missing_folders,
        "splice": [head, len(new) - tail, old[head : len(old) - tail].hex()],
    }
    place = _place(home, edit.path)
    return Edit(place, read_bytes(place), json.dumps(receipt).encode(), new_file_mode=0o600)


def forgetting(home: Path, path: Path) -> list[Edit]:
    place = _place(home, path)
    return [Edit(place, receipt, None)] if (receipt := read_bytes(place)) is not None else []


def _shared_length(one: bytes, other: bytes) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 (these are contents, not paths)


def _place(home: Path, path: Path) -> Path:
    return home / "receipts" / f"{_digest(os.fsencode(path.resolve()))[:32]}.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
