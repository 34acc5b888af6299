"""The per-user secret, and the proofs made from it."""

import hashlib
import hmac
import os
import unicodedata
from pathlib import Path
from typing import TypedDict

from rnmcp_cli.errors import RnmcpError


class Pairing(TypedDict):
    """What an app's bundle holds. Metro serves it to the LAN, so none of it gives control."""

    project: str
    port: int
    token: str
    hubProofHash: str


def load_secret(home: Path) -> bytes:
    path = home / "secret"
    try:
        if not path.exists():
            _create_secret(path)
        return path.read_bytes()
    except OSError as error:
        raise RnmcpError(
            f"Cannot use {path}: {error.strerror}. Set RNMCP_HOME to a folder that you can write to."
        ) from error


def _create_secret(path: Path) -> None:
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(os.urandom(32).hex())
        # A link appears whole or not at all, so clients that start together agree on one secret.
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        Path(draft).unlink()


def project_id(app_dir: Path) -> str:
    """Names a project without putting its path into a bundle."""
    # On macOS an editor and the shell may spell one Hangul path in two ways.
    path = unicodedata.normalize("NFC", str(app_dir.resolve()))
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]


def project_folder_of(home: Path, project: str) -> Path | None:
    note = home / "projects" / project
    return Path(os.fsdecode(note.read_bytes())) if project.isalnum() and note.is_file() else None


def _note_project(home: Path, app_dir: Path) -> None:
    """So that a client started anywhere can find the source of the app that it is given."""
    if project_folder_of(home, project_id(app_dir)) != app_dir.resolve():
        (home / "projects").mkdir(exist_ok=True)
        (home / "projects" / project_id(app_dir)).write_bytes(os.fsencode(app_dir.resolve()))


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
