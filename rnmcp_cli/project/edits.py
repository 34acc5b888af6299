"""Planned changes to files: shown as a diff, or written all together or not at all."""

import difflib
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.files import read_bytes, replace_file, write_draft


@dataclass(frozen=True)
class Edit:
    """None stands for no file: before one is created, or after it is deleted."""

    path: Path
    before: bytes | None
    after: bytes | None
    purpose: str = ""
    new_file_mode: int = 0o666

    def diff(self, name: str) -> list[str]:
        """With no lines of context: those around an entry may hold another server's keys."""
        before, after = (
            (content or b"").decode("utf-8-sig", "replace").splitlines()
            for content in (self.before, self.after)
        )
        old_name = "/dev/null" if self.before is None else name
        new_name = "/dev/null" if self.after is None else name
        return list(difflib.unified_diff(before, after, old_name, new_name, n=0, lineterm=""))


def apply_edits(edits: Sequence[Edit]) -> None:
    """Drafts every file first, then moves each into place; a failure undoes whatever came before it."""
    edit = None
    try:
        with ExitStack() as undo:
            drafts = []
            for edit in edits:
                drafts.append(_draft(edit, undo))
            for edit, draft in zip(edits, drafts, strict=True):
                _commit(edit, draft, undo)
            undo.pop_all()
    except OSError as error:
        path = edit.path if edit else error.filename
        raise RnmcpError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error


def _draft(edit: Edit, undo: ExitStack) -> Path | None:
    if edit.after is None:
        return None
    target = edit.path.resolve()
    if edit.before is not None and not os.access(target, os.W_OK):
        raise RnmcpError(f"{edit.path} is read-only. Make it writable and try again. Nothing was changed.")
    for folder in reversed([parent for parent in target.parents if not parent.exists()]):
        folder.mkdir(exist_ok=True)
        undo.callback(remove_if_empty, folder)
    draft = write_draft(target, edit.after, edit.new_file_mode)
    undo.callback(draft.unlink, missing_ok=True)
    return draft


def _commit(edit: Edit, draft: Path | None, undo: ExitStack) -> None:
    # Through a link, so that the link stays one.
    target = edit.path.resolve()
    if read_bytes(target) != edit.before:
        raise RnmcpError(
            f"{edit.path} was changed by another program just now. Nothing was written; try again."
        )
    mode = edit.new_file_mode if edit.before is None else target.stat().st_mode & 0o7777
    if draft:
        draft.replace(target)
    else:
        target.unlink()
    undo.callback(_restore, target, edit.before, mode)


def _restore(target: Path, content: bytes | None, mode: int) -> None:
    if content is None:
        target.unlink()
    else:
        replace_file(target, content, mode)


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
