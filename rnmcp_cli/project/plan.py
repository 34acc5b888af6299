"""Everything that `init` or `init --remove` will do, worked out before a byte is written."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import footprint, receipts, workspace
from rnmcp_cli.project.babel import plan_footer, plan_footer_removal
from rnmcp_cli.project.client_files import SERVER_NAME, format_of, is_plain_json
from rnmcp_cli.project.clients import CLIENTS, Client
from rnmcp_cli.project.edits import Edit, apply_edits, remove_if_empty
from rnmcp_cli.project.entries import Entry, Launch, entry_for, is_portable, launch_of
from rnmcp_cli.project.files import read_bytes
from rnmcp_cli.project.locate import MAX_SEARCH_DEPTH
from rnmcp_cli.project.settings import Settings
from rnmcp_cli.project.splicing import explained


@dataclass(frozen=True)
class Registration:
    """rnmcp's entry in one client's file."""

    client: Client
    root: Path
    file: Path
    source: bytes
    entry: Entry
    # Another app that the entry named until now.
    earlier_app: Path | None = None

    @property
    def launch(self) -> Launch:
        return launch_of(self.client, self.root, self.entry)

    @property
    def has_comments_it_refuses(self) -> bool:
        return not self.client.allows_comments and not is_plain_json(self.source)

    @property
    def is_local_but_in_project(self) -> bool:
        return self.file.is_relative_to(self.root) and not is_portable(self.client, self.root, self.entry)


@dataclass
class Setup:
    app_dir: Path
    settings: Settings
    edits: list[Edit]
    registrations: list[Registration]
    creates_folder: bool
    updates_folder: bool
    needs_cache_reset: bool

    def apply(self) -> None:
        folder = footprint.own_folder(self.app_dir)
        changes = footprint.differences(self.app_dir, self.settings)
        folder_edits = [
            Edit(folder / name, read_bytes(folder / name), after) for name, after in changes.items()
        ]
        records = [receipts.recording(self.settings.home, edit) for edit in self.edits]
        apply_edits([*folder_edits, *self.edits, *records])


@dataclass
class Removal:
    home: Path
    edits: list[Edit] = field(default_factory=list)
    emptied_folders: list[Path] = field(default_factory=list)
    own_folder: Path | None = None

    def add(self, edit: Edit) -> None:
        """A receipt, where one fits, knows better than `edit` what was there before."""
        if original := receipts.original_of(self.home, edit.path, edit.before):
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
        try:
            if self.own_folder and self.own_folder.is_symlink():
                self.own_folder.unlink()
            elif self.own_folder:
                shutil.rmtree(self.own_folder)
        except OSError as error:
            raise RnmcpError(
                f"Cannot delete {self.own_folder}: {error.strerror}. Nothing uses it now; delete it by hand."
            ) from error


def client_root(app_dir: Path, start: Path) -> Path:
    """The folder that people open in their editor: the workspace's root, or else where the command ran."""
    start = start.resolve()
    if root := workspace.workspace_root(app_dir):
        return root
    return app_dir if start.is_relative_to(app_dir) or workspace.is_personal_or_system(start) else start


def plan_setup(app_dir: Path, root: Path, clients: Sequence[Client], settings: Settings) -> Setup:
    edits = plan_footer(app_dir)
    creates_folder = not footprint.own_folder(app_dir).exists()
    # Comparing needs the user's secret, which a dry run in a new project should not create.
    changes = {} if creates_folder else footprint.differences(app_dir, settings)
    needs_cache_reset = creates_folder or bool(edits) or footprint.needs_cache_reset(changes)
    registrations = []
    for client in clients:
        file = client.file(root)
        # Two clients may share one file through a link; the second builds on the first's edit.
        earlier = next((edit for edit in edits if edit.path.resolve() == file.resolve()), None)
        on_disk = read_bytes(file)
        registration = _register(client, root, app_dir, (earlier.after if earlier else on_disk) or b"")
        registrations.append(registration)
        if registration.source != on_disk:
            edits = [edit for edit in edits if edit is not earlier]
            edits.append(Edit(file, on_disk, registration.source, f"starts the server in {client.title}"))
    return Setup(app_dir, settings, edits, registrations, creates_folder, bool(changes), needs_cache_reset)


def plan_removal(app_dir: Path, root: Path, named: Sequence[Client], home: Path) -> Removal:
    """With clients named, the footer and the folder stay as long as another client uses them."""
    removal = Removal(home)
    found = list(find_registrations(app_dir, root, CLIENTS.values()))
    leaving = [registration for registration in found if not named or registration.client in named]
    if len(leaving) == len(found):
        for edit in plan_footer_removal(app_dir):
            removal.add(edit)
        if os.path.lexists(app_dir / footprint.FOLDER):
            removal.own_folder = app_dir / footprint.FOLDER
    for registration in {registration.file.resolve(): registration for registration in leaving}.values():
        file, source = registration.file, registration.source
        with explained(file, f'Delete the "{SERVER_NAME}" server from it by hand, then run this again.'):
            removal.add(Edit(file, source, format_of(file, registration.client.servers_key).remove(source)))
    return removal


def find_registrations(app_dir: Path, root: Path, clients: Iterable[Client]) -> Iterator[Registration]:
    """The entries that serve this app, wherever an earlier `init` may have run."""
    above = [folder for folder in app_dir.parents if not workspace.is_personal_or_system(folder)]
    places = dict.fromkeys([root, app_dir, *above[:MAX_SEARCH_DEPTH]])
    for client in clients:
        for file, place in {file: each for each in places for file in client.files(each)}.items():
            source = read_bytes(file) if os.access(file, os.R_OK) else None
            if not source or SERVER_NAME.encode() not in source:
                continue
            with explained(file, "Correct that and run this again."):
                entry = format_of(file, client.servers_key).read(source)
            if entry is None:
                continue
            registration = Registration(client, place, file, source, entry)
            project = registration.launch.project
            # An entry in the project's own files that names no app, or one that has moved, is this app's.
            is_own_file = place in (root, app_dir) and file.is_relative_to(place)
            if project == app_dir or (
                is_own_file and (project in (None, place) or not os.path.lexists(project or ""))
            ):
                yield registration


def _register(client: Client, root: Path, app_dir: Path, source: bytes) -> Registration:
    file = client.file(root)
    form = format_of(file, client.servers_key)
    sample = form.sample(entry_for(client, root, app_dir, {}))
    with explained(file, f"Correct that and run this again, or add this by hand:\n\n{sample}"):
        present = form.read(source)
        entry = entry_for(client, root, app_dir, present or {})
        written = source if entry == present else form.write(source, entry)
    named = launch_of(client, root, present or {}).project
    earlier_app = named if named and named != app_dir and footprint.has_footer(named) else None
    return Registration(client, root, file, written, entry, earlier_app)
