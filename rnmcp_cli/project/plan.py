"""Everything that `init` will do, worked out before a byte is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.project import footprint, receipts
from rnmcp_cli.project.babel import plan_footer
from rnmcp_cli.project.clients import Client
from rnmcp_cli.project.edits import Edit, apply_edits
from rnmcp_cli.project.files import read_bytes
from rnmcp_cli.project.registrations import Registration, register
from rnmcp_cli.project.settings import Settings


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
        registration = register(client, root, app_dir, (earlier.after if earlier else on_disk) or b"")
        registrations.append(registration)
        if registration.source != on_disk:
            edits = [edit for edit in edits if edit is not earlier]
            edits.append(Edit(file, on_disk, registration.source, f"starts the server in {client.title}"))
    return Setup(app_dir, settings, edits, registrations, creates_folder, bool(changes), needs_cache_reset)
