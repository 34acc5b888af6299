"""Refs (n1, n2, …) for the nodes of the operating system's accessibility tree.

The system gives a node no identity, so a ref stands for a digest of what it and its neighbours say: the
Allow of the next dialog is another node. Refs are kept on disk, so that the next `rnmcp call` knows them.
"""

import contextlib
import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rnmcp_cli.devices.device import NativeElement
from rnmcp_cli.errors import RnmcpError

_KEPT_REFS = 5_000
# A dialog's title and message.
_TEXTS_BEFORE = 2


def refs_of(home: Path, device_id: str, elements: list[NativeElement]) -> list[str]:
    """In the elements' order; empty for one that is no control."""
    with _store(home) as store:
        refs = [key and f"n{_number_of(store, key)}" for key in _keys(device_id, elements)]
        store.execute("DELETE FROM refs WHERE number < (SELECT max(number) FROM refs) - ?", [_KEPT_REFS])
    return refs


def index_of(home: Path, device_id: str, elements: list[NativeElement], ref: str) -> int:
    with _store(home) as store:
        row = store.execute("SELECT key FROM refs WHERE number = ?", [int(ref[1:])]).fetchone()
    keys = _keys(device_id, elements)
    if row is None or row[0] not in keys:
        why = "is gone, or the text around it has changed" if row else "was never given out"
        raise RnmcpError(f"{ref} {why}. `describe_ui` with `native` gives the refs of this screen.")
    return keys.index(row[0])


def _keys(device_id: str, elements: list[NativeElement]) -> list[str]:
    sayings = []
    texts: list[str] = []
    for element in elements:
        if not element.is_control:
            texts.append(element.label)
        level = element.box.centre.y
        row = [other.label for other in elements if other.box.y <= level < other.box.y + other.box.height]
        said = [device_id, element.role, element.label, element.identifier, texts[-_TEXTS_BEFORE:], row]
        sayings.append(json.dumps(said))
    counts = Counter(sayings)
    # One that says something of its own may move; twins are told apart by their places.
    places = (str(each.box) * (counts[said] > 1) for each, said in zip(elements, sayings, strict=True))
    return [
        hashlib.sha256(f"{said}{place}".encode()).hexdigest() if each.is_control else ""
        for each, said, place in zip(elements, sayings, places, strict=True)
    ]


def _number_of(store: sqlite3.Connection, key: str) -> int | None:
    row = store.execute("SELECT number FROM refs WHERE key = ?", [key]).fetchone()
    return row[0] if row else store.execute("INSERT INTO refs (key) VALUES (?)", [key]).lastrowid


@contextlib.contextmanager
def _store(home: Path) -> Iterator[sqlite3.Connection]:
    """A database, since several processes hand out numbers and none may be given twice."""
    file = home / "native-refs.sqlite"
    try:
        with contextlib.closing(sqlite3.connect(file)) as store, store:
            store.execute(
                "CREATE TABLE IF NOT EXISTS refs (number INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT)"
            )
            store.execute("CREATE INDEX IF NOT EXISTS keys ON refs (key)")
            yield store
    except sqlite3.Error as error:
        raise RnmcpError(f"Cannot use {file}: {error}. It can be deleted.") from error
