"""Which of the files that an app is running have changed on disk."""

import hashlib
import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path


def changed_files(app_dir: Path, running: dict[str, str]) -> dict[str, float]:
    """Path -> when it was saved. A deleted file is left to Metro, which fails if it is still imported."""
    changed = {}
    for path, running_hash in running.items():
        # Every action comes here, and Path objects would take most of the time.
        file = f"{app_dir}/{path}"
        try:
            status = os.stat(file)  # noqa: PTH116
            if _hash_of(file, (status.st_mtime_ns, status.st_ctime_ns, status.st_size)) != running_hash:
                changed[path] = status.st_mtime
        except OSError:
            continue
    return changed


def last_saved(app_dir: Path, paths: Iterable[str]) -> float:
    files = (app_dir / path for path in paths)
    return max((file.stat().st_mtime for file in files if file.is_file()), default=0)


@lru_cache(maxsize=50_000)
def _hash_of(file: str, _version: tuple[int, ...]) -> str:
    """As runtime-js/babel/annotate.cjs makes it, from the text that Metro decoded."""
    return hashlib.sha256(Path(file).read_bytes().decode(errors="replace").encode()).hexdigest()[:16]
