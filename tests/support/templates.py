"""The templates from which people start an app, fetched from npm as they are."""

import json
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path


def npm(folder, *arguments):
    done = subprocess.run(["npm", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def put_first_on_path(patch, program):
    patch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")


def unpack(package, dest, inner="package"):
    dest.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=dest.parent) as scratch:
        npm(scratch, "pack", "--silent", package)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        Path(scratch, inner).rename(dest)
    return dest


def _has_release(package):
    return subprocess.run(["npm", "view", package, "version"], capture_output=True).stdout.strip()


def move_to_sdk(app, sdk):
    """As `expo install --fix` does. A package that lacks the wanted release gets the last before it."""
    expo = unpack(f"expo@{sdk}", app.with_name("expo"))
    wanted = json.loads((expo / "bundledNativeModules.json").read_text())
    wanted["expo"] = json.loads((expo / "package.json").read_text())["version"]
    manifest = json.loads((app / "package.json").read_text())
    for name in manifest["dependencies"].keys() & wanted.keys():
        ranges = (
            each
            for each in (wanted[name], f"<={wanted[name].lstrip('~^')}")
            if _has_release(f"{name}@{each}")
        )
        manifest["dependencies"][name] = next(ranges)
    (app / "package.json").write_text(json.dumps(manifest))


def install(app, *more):
    npm(
        app,
        "install",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
        "--legacy-peer-deps",
        *more,
    )
    return app
