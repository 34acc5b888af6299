"""The per-user secret, and the proofs made from it."""

import hashlib
import hmac
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

from rnmcp_cli.errors import RnmcpError

_SECRET_CHARS = 64


class Pairing(TypedDict):
    """What an app's bundle holds. Metro serves it to the LAN, so none of it gives control."""

    project: str
    port: int
    token: str
    hubProofHash: str


@contextmanager
def using_state(path: Path) -> Iterator[None]:
    """Around the use of a file in the user's state folder."""
    try:
        yield
    except OSError as error:
        raise RnmcpError(
            f"Cannot use {path}: {error.strerror}. Set RNMCP_HOME to a folder that you can write to."
        ) from error


def load_secret(home: Path) -> bytes:
    path = home / "secret"
    with using_state(path):
        if not path.exists():
            _create_secret(path)
        secret = path.read_bytes()
    # A crash can leave the file empty, and anyone could prove that secret.
    if len(secret) < _SECRET_CHARS:
        raise RnmcpError(f"{path} is damaged. Delete it, run this again, and reload the app.")
    return secret


def _create_secret(path: Path) -> None:
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(os.urandom(_SECRET_CHARS // 2).hex())
        # A link appears whole or not at all, so clients that start together agree on one secret.
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        Path(draft).unlink()


def project_id(app_dir: Path) -> str:
    """Names a project without putting its path into a bundle."""
    # On macOS an editor and the shell may spell one path in two ways: its Hangul, and its letter case.
    path = unicodedata.normalize("NFC", str(app_dir.resolve()))
    if sys.platform == "darwin":
        path = path.casefold()
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]


def project_folder_of(home: Path, project: str) -> Path | None:
    note = home / "projects" / project
    # It is empty while another process writes it, and an empty path would be the current folder.
    folder = note.read_bytes() if project.isalnum() and note.is_file() else b""
    return Path(os.fsdecode(folder)) if folder else None


def _note_project(home: Path, app_dir: Path) -> None:
    """So that a client started anywhere can find the source of the app that it is given."""
    note = home / "projects" / project_id(app_dir)
    with using_state(note):
        if project_folder_of(home, note.name) != app_dir.resolve():
            note.parent.mkdir(exist_ok=True)
            note.write_bytes(os.fsencode(app_dir.resolve()))


def prove(secret: bytes, *claim: object) -> str:
    return hmac.new(secret, ascii(claim).encode(), "sha256").hexdigest()


def is_proof(offered: object, secret: bytes, *claim: object) -> bool:
    return (
        isinstance(offered, str) and offered.isascii() and hmac.compare_digest(offered, prove(secret, *claim))
    )


def pairing_for(home: Path, app_dir: Path, port: int) -> Pairing:
    secret, project = load_secret(home), project_id(app_dir)
    _note_project(home, app_dir)
    return {
        "project": project,
        "port": port,
        "token": prove(secret, "app", project),
        "hubProofHash": hashlib.sha256(prove(secret, "hub to app", project).encode()).hexdigest(),
    }
