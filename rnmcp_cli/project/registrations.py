"""rnmcp's entries in the clients' files: where they belong, finding them, and writing one."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rnmcp_cli.project import footprint, workspace
from rnmcp_cli.project.client_files import SERVER_NAME, format_of, is_plain_json
from rnmcp_cli.project.clients import CLIENTS, Client
from rnmcp_cli.project.entries import Entry, Launch, entry_for, is_portable, launch_of
from rnmcp_cli.project.files import read_bytes
from rnmcp_cli.project.locate import MAX_SEARCH_DEPTH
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


def client_root(app_dir: Path, start: Path) -> Path:
    """The folder that people open in their editor: the workspace's root, or else where the command ran."""
    start = start.resolve()
    if root := workspace.workspace_root(app_dir):
        return root
    return app_dir if start.is_relative_to(app_dir) or workspace.is_personal_or_system(start) else start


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


def register(client: Client, root: Path, app_dir: Path, source: bytes) -> Registration:
    """`source`, the content of the client's file, with the entry added or renewed."""
    client, file = _for_all_readers(client, root), client.file(root)
    form = format_of(file, client.servers_key)
    sample = form.sample(entry_for(client, root, app_dir, {}))
    with explained(file, f"Correct that and run this again, or add this by hand:\n\n{sample}"):
        present = form.read(source)
        entry = entry_for(client, root, app_dir, present or {})
        written = source if entry == present else form.write(source, entry)
    earlier_app = other_app_in(launch_of(client, root, present or {}), app_dir)
    return Registration(client, root, file, written, entry, earlier_app)


def other_app_in(launch: Launch, app_dir: Path) -> Path | None:
    named = launch.project
    return named if named and named != app_dir and footprint.has_footer(named) else None


def _for_all_readers(client: Client, root: Path) -> Client:
    """Clients that share an entry through a link get only the variables that each of them knows."""
    place = client.file(root).resolve(), client.servers_key
    readers = [each for each in CLIENTS.values() if (each.file(root).resolve(), each.servers_key) == place]
    return replace(
        client,
        home=client.home if all(each.home == client.home for each in readers) else None,
        root=client.root if all(each.root == client.root for each in readers) else None,
    )
