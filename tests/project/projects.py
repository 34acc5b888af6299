"""Small projects on disk, and `init` run in them."""

import json
import os
from contextlib import chdir
from pathlib import Path

from rnmcp_cli.frontends.init import run_init

BABEL_CONFIG = "module.exports = {\n  presets: ['module:@react-native/babel-preset'],\n};\n"


def write(root, files):
    """A dict or list is written as JSON, and a Path as a link to it."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        elif content is not None:
            path.write_bytes(
                (content if isinstance(content, str) else json.dumps(content, indent=2)).encode()
            )
    return root


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def bare_app(**manifest):
    return {
        "package.json": {"dependencies": {"react-native": "0.86.3"}, **manifest},
        "app.json": {"name": "Shop"},
        "babel.config.js": BABEL_CONFIG,
    }


def expo_app(**manifest):
    return {
        "package.json": {"dependencies": {"expo": "catalog:", "react-native": "*"}, **manifest},
        "app.json": {"expo": {"name": "Shop"}},
    }


def snapshot(root):
    """Every folder, link and file below `root`, with its mode and bytes."""
    paths = (Path(parent, name) for parent, folders, files in os.walk(root) for name in (*folders, *files))
    return {
        path.relative_to(root).as_posix(): (
            path.lstat().st_mode,
            path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes(),
        )
        for path in paths
    }


def init(folder, *clients, app=None, dry_run=False, remove=False):
    with chdir(folder):
        assert run_init(app and Path(app), clients, True, dry_run, remove) == 0


def program(path, script):
    write(path.parent, {path.name: f"#!/bin/sh\n{script}\n"})
    path.chmod(0o755)
    return path


def isolate(monkeypatch, home):
    """A user with an empty home folder and none of the variables that rnmcp reads."""
    home.mkdir(exist_ok=True)
    for name in list(os.environ):
        if name.startswith(("RNMCP_HOME", "RNMCP_PORT", "XDG_", "ANDROID_", "NVM_", "VOLTA_", "FNM_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("RNMCP_DEVICES", "off")
    return home
