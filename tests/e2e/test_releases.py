import os
import re
import subprocess
import sys

import pytest

from rnmcp_cli.devices.headless import copy_app
from tests.support.lab import REPOSITORY, running_project
from tests.support.releases import NEWEST, OLDEST, RELEASES, example_on, path_for

# Those that depend on React Native's own code.
SUITES = [
    "selectors",
    "screen",
    "state",
    "actions",
    "effects",
    "logs",
    "network",
    "mocks",
    "evaluate",
    "freshness",
]


@pytest.mark.parametrize(("release", "platform"), [(OLDEST, "android"), (NEWEST, "ios")])
def test_the_example_is_read_and_driven(release, platform, portal, tmp_path, monkeypatch, request):
    monkeypatch.setenv("PATH", path_for(release, request))
    folder = copy_app(example_on(release, tmp_path / "source"), tmp_path / "app")
    with running_project(portal, folder, tmp_path / "home") as project, project.launch(platform) as app:
        assert f"React Native {release}" in app.ok("status")
        assert app.data("inspect #email")["source"].startswith("src/screens/LoginScreen.tsx:")
        assert "loading: false" in app.ok("state LoginScreen")
        reply = app.log_in()
        assert "POST /api/login → 200" in reply and "useSession.user" in reply and "오늘의 소금빵" in reply
        app.ok("swipe", until=':text("감자 수프 5")')
        assert re.search(
            r"src/api.ts:\d+", app.fails("evaluate", code="await require('src/api.ts').fetchPosts('')")
        )
        app.ok("expect --no-errors")


@pytest.mark.soak
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("release", RELEASES)
def test_the_end_to_end_tests_pass(release, request):
    environment = {**os.environ, "PATH": path_for(release, request), "RNMCP_TEST_RELEASE": release}
    files = [f"tests/e2e/test_{suite}.py" for suite in SUITES]
    assert (
        subprocess.call([sys.executable, "-m", "pytest", "-q", *files], cwd=REPOSITORY, env=environment) == 0
    )
