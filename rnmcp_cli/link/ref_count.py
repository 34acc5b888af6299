"""The next ref. It only rises, across apps, reloads and hubs, so an old ref names no new element."""

import time
from contextlib import suppress
from pathlib import Path

# No caller remembers a ref for this long, and small numbers cost fewer tokens.
FORGOTTEN_AFTER_SECONDS = 24 * 3600
_MAX_REF = 2**48


class RefCount:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.next = 1
        with suppress(OSError, ValueError):
            if time.time() - file.stat().st_mtime < FORGOTTEN_AFTER_SECONDS:
                self.next = int(file.read_text())

    def raise_to(self, seen: object) -> None:
        if isinstance(seen, int) and self.next < seen < _MAX_REF:
            self.next = seen
            # A full disk must not stop the routing.
            with suppress(OSError):
                self._file.write_text(str(seen))
