"""`init` in a bare React Native app, judged by what its real Metro builds."""

import os
import re
import shutil

import pytest

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import copy_app
from tests.project.metro_server import RUNTIME_MARK, START_UP_MODULE, new_user, wait_until
from tests.project.projects import write

DEVELOPMENT = "/index.bundle?platform=ios&dev=true&minify=false"


@pytest.fixture
def app(tmp_path):
    return copy_app(TEMPLATES / "example", tmp_path / "내 앱 (1)")


@pytest.fixture
def user(tmp_path):
    with new_user(tmp_path / "user") as user:
        yield user


def test_release_bundles_hold_nothing_of_rnmcp(app, user):
    user.rnmcp(app, "init", "--yes")
    with user.metro(app) as fetch:
        assert ".rnmcp/app/index.js" in fetch(START_UP_MODULE)
        served = fetch(DEVELOPMENT.replace("dev=true", "dev=false"))
    options = ["--platform=ios", "--dev=false", "--minify=false", "--entry-file=index.js"]
    user.run(app, app / "node_modules/.bin/react-native", "bundle", *options, "--bundle-output=release.js")
    for bundle in (served, (app / "release.js").read_text()):
        assert "LoginScreen" in bundle
        assert not re.search("(?i)rnmcp", bundle)


@pytest.mark.soak
def test_a_clone_builds_as_before_even_from_a_cache_that_knew_rnmcp(app, user):
    with user.metro(app) as fetch:
        before = fetch(DEVELOPMENT)
    user.rnmcp(app, "init", "--yes")
    with user.metro(app, "--reset-cache") as fetch:
        assert RUNTIME_MARK in fetch(DEVELOPMENT)
    shutil.rmtree(app / ".rnmcp")
    with user.metro(app) as fetch:
        assert RUNTIME_MARK not in fetch(DEVELOPMENT)
    with user.metro(app, "--reset-cache") as fetch:
        assert fetch(DEVELOPMENT) == before


@pytest.mark.soak
@pytest.mark.skipif(not shutil.which("watchman"), reason="Watchman is not installed")
def test_watchman_sees_the_git_ignored_folder_and_its_changes(app, user):
    socket = user.env["WATCHMAN_SOCK"] = str(user.folder / "w")
    files = [f"--{name}={user.folder / name}" for name in ("logfile", "pidfile")]

    def ask(*words):
        return user.run(app, "watchman", "--no-spawn", f"--sockname={socket}", *words)

    write(app, {".watchmanconfig": "{}"})
    user.run(app, "git", "init")
    user.rnmcp(app, "init", "--yes")
    with user.background(app, "watchman", "--foreground", "--no-save-state", f"--sockname={socket}", *files):
        wait_until(lambda: os.path.lexists(socket))
        with user.metro(app) as fetch:
            assert RUNTIME_MARK in fetch(DEVELOPMENT)
            # Metro passes over a Watchman as old as Debian's, 4.9, and crawls by itself.
            if "suffix-set" in ask("list-capabilities"):
                assert app.name in ask("watch-list")
            write(app, {".rnmcp/app/pairing.json": {"hubProofHash": "changed just now"}})
            wait_until(lambda: "changed just now" in fetch(DEVELOPMENT))
        ask("watch", app)
        assert ".rnmcp/app/index.js" in ask("find", app, ".rnmcp/app/*")
