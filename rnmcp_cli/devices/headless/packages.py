"""npm packages, installed on first use into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import platformdirs

from rnmcp_cli.devices.programs import environment_for, require_program
from rnmcp_cli.errors import RnmcpError

_LOCK = "package-lock.json"
_NPM_CI = ("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=http")
_SHOWN_LINES = 12


def cache_folder() -> Path:
    return platformdirs.user_cache_path("rnmcp")


def installed_packages(source: Path, purpose: str) -> Path:
    """A folder whose node_modules holds what the lock file in `source` names."""
    if not (source / _LOCK).is_file():
        raise RnmcpError(f"{source} has no {_LOCK}. Run npm install there first.")
    lock = (source / _LOCK).read_bytes()
    folder = cache_folder() / "packages" / hashlib.sha256(lock).hexdigest()[:16]
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="installing-") as scratch:
            draft = Path(scratch, "packages")
            draft.mkdir()
            for name in ("package.json", _LOCK, ".npmrc"):
                if (source / name).is_file():
                    shutil.copyfile(source / name, draft / name)
            _install(draft, purpose, total=lock.count(b'"node_modules/'))
            # The folder appears whole or not at all; of two that install at once, the first wins.
            draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():
            raise RnmcpError(f"Cannot install packages into {folder.parent}: {error.strerror}.") from error
    return folder


def copy_app(source: Path, dest: Path) -> Path:
    """Makes `dest` a working copy of an app, with its packages.

    The files in node_modules are hard links into the cache: replace one, never write into it.
    A link to the whole folder would be quicker, but Metro does not look outside the project.
    """
    packages = installed_packages(source, f"the {source.name} app")
    skipped = shutil.ignore_patterns("node_modules", ".rnmcp")
    shutil.copytree(source, dest, ignore=skipped, copy_function=shutil.copyfile, dirs_exist_ok=True)
    if not (dest / "node_modules").exists():
        _link_tree(str(packages / "node_modules"), str(dest / "node_modules"))
    return dest


def _link_tree(source: str, dest: str) -> None:
    # With tens of thousands of files, Path objects and copytree's stat calls would double the time.
    os.mkdir(dest)  # noqa: PTH102
    for entry in list(os.scandir(source)):
        target = f"{dest}{os.sep}{entry.name}"
        if entry.is_symlink():
            Path(target).symlink_to(Path(entry.path).readlink())
        elif entry.is_dir():
            _link_tree(entry.path, target)
        else:
            try:
                os.link(entry.path, target)
            except OSError:
                shutil.copy(entry.path, target)


def _install(folder: Path, purpose: str, total: int) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    npm = require_program("npm")
    console = Console(stderr=True)
    console.print(f"Installing the npm packages of {purpose} (first use only)", markup=False, highlight=False)
    columns = (SpinnerColumn(), BarColumn(), TimeElapsedColumn())
    complaints = []
    with (
        Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress,
        subprocess.Popen(
            [npm, *_NPM_CI],
            cwd=folder,
            env=environment_for(npm),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        task = progress.add_task(purpose, total=total)
        for line in process.stdout or ():
            if not line.startswith("npm http"):
                complaints.append(line)
            elif ".tgz" in line:
                progress.advance(task)
    if process.returncode != 0:
        said = "".join(complaints[-_SHOWN_LINES:])
        raise RnmcpError(
            f"npm could not install the packages of {purpose}:\n{said}Fix that and run this again."
        )
