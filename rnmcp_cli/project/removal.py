"""Everything that `init --remove` will do, worked out before a byte is written."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from rnmcp_cli.project import footprint, receipts
from rnmcp_cli.project.babel import plan_footer_removal
from rnmcp_cli.project.babel_files import FOOTER_START
from rnmcp_cli.project.client_files import SERVER_NAME, format_of
from rnmcp_cli.project.clients import CLIENTS, Client
from rnmcp_cli.project.edits import Edit, apply_edits, remove_if_empty
from rnmcp_cli.project.entries import launch_of
from rnmcp_cli.project.registrations import Registration, find_registrations, other_app_in
from rnmcp_cli.project.splicing import explained


@dataclass
class Removal:
    home: Path
    edits: list[Edit] = field(default_factory=list)
    emptied_folders: list[Path] = field(default_factory=list)
    own_folder: Path | None = None
    # What someone else has put into that folder.
    kept: list[Path] = field(default_factory=list)

    def add(self, edit: Edit, is_wanted: Callable[[bytes], bool]) -> None:
        """A receipt knows better than `edit` what was there before, but that may be an older set-up."""
        original = receipts.original_of(self.home, edit.path, edit.before)
        if original and not is_wanted(original.content or b""):
            original = None
        if original:
            edit = replace(edit, after=original.content)
        elif edit.after is None and edit.path.is_symlink():
            edit = replace(edit, after=b"" if edit.path.suffix == ".toml" else b"{}\n")
        if edit.after is None:
            self.emptied_folders += edit.path.parents[: original.missing_folders if original else 1]
        self.edits.append(edit)

    def apply(self) -> None:
        records = [record for edit in self.edits for record in receipts.forgetting(self.home, edit.path)]
        apply_edits([*self.edits, *records])
        for folder in self.emptied_folders:
            remove_if_empty(folder)
        if self.own_folder:
            footprint.remove(self.own_folder)


def plan_removal(app_dir: Path, root: Path, named: Sequence[Client], home: Path) -> Removal:
    """With clients named, the footer and the folder stay as long as another client uses them."""
    removal = Removal(home)
    by_file: defaultdict[Path, list[Registration]] = defaultdict(list)
    for registration in find_registrations(app_dir, root, CLIENTS.values()):
        by_file[registration.file.resolve()].append(registration)

    def is_leaving(registration: Registration) -> bool:
        return not named or registration.client in named

    if all(is_leaving(each) for sharing in by_file.values() for each in sharing):
        for edit in plan_footer_removal(app_dir):
            removal.add(edit, lambda content: not FOOTER_START.search(content))
        if (folder := app_dir / footprint.FOLDER).is_dir() or folder.is_symlink():
            removal.own_folder, removal.kept = folder, footprint.strangers_in(folder)
    for sharing in by_file.values():
        staying = {each.client.servers_key for each in sharing if not is_leaving(each)}
        if keys := {each.client.servers_key for each in sharing} - staying:
            removal.add(_without_entries(sharing, keys), partial(_has_only, staying, sharing, app_dir))
    return removal


def _without_entries(sharing: list[Registration], servers_keys: set[str]) -> Edit:
    """Through links several clients may read one file, each under a key of its own."""
    # Named by a link, the file is emptied and not deleted, so that the link still leads somewhere.
    file = max((each.file for each in sharing), key=Path.is_symlink)
    source = sharing[0].source
    rest: bytes | None = source
    with explained(file, f'Delete the "{SERVER_NAME}" server from it by hand, then run this again.'):
        for key in sorted(servers_keys):
            rest = format_of(file, key).remove(rest or b"")
    return Edit(file, source, rest)


def _has_only(servers_keys: set[str], sharing: list[Registration], app_dir: Path, content: bytes) -> bool:
    """Whether `content` has an entry for the app under just these keys."""
    return servers_keys == {
        each.client.servers_key
        for each in sharing
        if (entry := format_of(each.file, each.client.servers_key).read(content)) is not None
        and not other_app_in(launch_of(each.client, each.root, entry), app_dir)
    }
