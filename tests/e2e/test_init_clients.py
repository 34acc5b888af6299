"""The real AI clients, started on what `init` wrote, with no login and no network.

Opt-in: set RNMCP_TEST_CLIENTS to a folder that holds `claude`, `gemini`, `opencode` and `codex`.
"""

import json
import os
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from rnmcp_cli.project.locate import find_app
from tests.project.metro_server import RNMCP, new_user
from tests.project.projects import bare_app, program, under, write

CLIENTS = os.environ.get("RNMCP_TEST_CLIENTS")
pytestmark = [pytest.mark.soak, pytest.mark.skipif(not CLIENTS, reason="RNMCP_TEST_CLIENTS is not set")]

# Only loopback exists in there, and whatever the client starts ends with it.
OFFLINE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "sh", "-c"]


@pytest.fixture
def root(tmp_path):
    files = {"package.json": {"workspaces": ["apps/*"]}, **under("apps/내 앱", bare_app()), "docs/a.md": ""}
    return write(tmp_path / "my project", files)


@pytest.fixture
def user(tmp_path, root):
    """With rnmcp where pipx puts it, and a PATH that lacks it."""
    with new_user(tmp_path / "home") as user:
        write(user.folder, {".local/bin/rnmcp": RNMCP, "node/node": Path(shutil.which("node"))})
        kept = {
            name: user.env[name] for name in ("HOME", "TMPDIR", "RNMCP_HOME", "RNMCP_PORT", "RNMCP_DEVICES")
        }
        user.env = {**kept, "PATH": f"{user.folder / 'node'}:/usr/bin:/bin:/usr/sbin"}
        user.run(root, "git", "init")
        user.rnmcp(root, "init", "--yes", "--client", "claude-code,gemini,opencode,codex")
        (user.folder / ".local/bin/rnmcp").unlink()
        program(
            user.folder / ".local/bin/rnmcp", f'printf "%s\\n" "$PWD" "$@" > ~/started; exec "{RNMCP}" "$@"'
        )
        yield user


def ask(user, cwd, client, *arguments):
    script = 'ip link set lo up && unset RNMCP_HOME RNMCP_PORT && "$@"'
    return user.run(cwd, *OFFLINE, script, "sh", Path(CLIENTS, client), *arguments)


def assert_connected(listing, user, root):
    assert re.search(r"(?i)rnmcp.*connected", listing), listing
    assert not re.search(r"(?i)not connected|disconnected|failed", listing), listing
    # A listing ends before the server looks for the app, so this does that from where it was started.
    folder, *_, project = (user.folder / "started").read_text().splitlines()
    with chdir(folder):
        assert find_app(Path(project)) == root / "apps/내 앱"


@pytest.mark.parametrize("start", [".", "docs"])
def test_claude_code_connects(user, root, start):
    approved = {"hasTrustDialogAccepted": True, "enabledMcpjsonServers": ["rnmcp"]}
    write(user.folder, {".claude.json": {"projects": {str(root): approved}}})
    assert_connected(ask(user, root / start, "claude", "mcp", "list"), user, root)


def test_gemini_connects(user, root):
    write(user.folder, {".gemini/trustedFolders.json": {str(root): "TRUST_FOLDER"}})
    assert_connected(ask(user, root, "gemini", "mcp", "list"), user, root)


@pytest.mark.parametrize("start", [".", "docs"])
def test_opencode_connects(user, root, start):
    assert_connected(ask(user, root / start, "opencode", "mcp", "list"), user, root)


def test_codex_parses_the_entry(user, root):
    write(user.folder, {".codex/config.toml": f'[projects."{root}"]\ntrust_level = "trusted"\n'})
    listing = ask(user, root, "codex", "mcp", "list", "--json")
    (server,), _ = json.JSONDecoder().raw_decode(listing)
    assert (server["name"], server["enabled"]) == ("rnmcp", True)
    assert server["transport"]["command"] == str(user.folder / ".local/bin/rnmcp")
    assert server["transport"]["args"] == ["serve", "--project", str(root / "apps/내 앱")]
