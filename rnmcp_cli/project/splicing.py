"""What every edit of a user's file shares: change a few bytes, keep the rest, refuse what is unclear."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rnmcp_cli.errors import RnmcpError


class Splice(NamedTuple):
    start: int
    end: int
    text: bytes = b""


class NotUnderstood(Exception):
    """The content cannot be edited safely. `explained` adds the file's name and the way out."""

    def __init__(self, problem: str, line: int) -> None:
        super().__init__(problem)
        self.line = line


@contextmanager
def explained(path: Path, by_hand: str) -> Iterator[None]:
    try:
        yield
    except NotUnderstood as error:
        raise RnmcpError(f"{path}, line {error.line}: {error}.\n{by_hand}") from error


def spliced(source: bytes, *splices: Splice) -> bytes:
    """Offsets are those of `source`. Insertions at one offset come out in the order given."""
    for start, end, text in reversed(sorted(splices, key=lambda splice: splice.start)):  # noqa: C413
        source = source[:start] + text + source[end:]
    return source


def line_end(source: bytes) -> bytes:
    return b"\r\n" if source.count(b"\r\n") * 2 > source.count(b"\n") else b"\n"


def line_at(source: bytes, offset: int) -> int:
    return source.count(b"\n", 0, offset) + 1


def decoded(source: bytes) -> str:
    try:
        return source.decode()
    except UnicodeDecodeError as error:
        raise NotUnderstood(
            "this is not UTF-8 text; save it as UTF-8", line_at(source, error.start)
        ) from error
