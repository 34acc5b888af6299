"""`rnmcp doctor` beside the app's real Metro, whose cache is the usual reason that nothing connects."""

import re

import pytest

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import copy_app
from tests.project.metro_server import RNMCP, START_UP_MODULE, new_user, wait_until


@pytest.fixture
def user(tmp_path):
    with new_user(tmp_path / "user") as user:
        yield user


@pytest.fixture
def stale_app(tmp_path, user):
    """Set up after Metro has cached React Native's start-up module. It is for iOS only, to save a build."""
    app = copy_app(TEMPLATES / "example", tmp_path / "내 앱")
    (app / "index.js").rename(app / "index.ios.js")
    with user.metro(app) as fetch:
        fetch(START_UP_MODULE)
        # Metro answers before it has written to its cache.
        wait_until(lambda: any(file.stat().st_size for file in user.folder.glob("tmp/metro-cache/*/*")))
    user.rnmcp(app, "init", "--yes")
    return app


@pytest.mark.soak
def test_a_stale_cache_is_found(stale_app, user):
    (stale_app / "index.ios.js").write_text("import 'react-native/Libraries/Core/InitializeCore';")
    with user.metro(stale_app):
        report = user.rnmcp(stale_app, "doctor", exit_code=1)
    assert re.search(r"ok +Babel config", report)
    assert re.search(r"FAIL +iOS bundle +lacks the runtime: Metro's cache is stale", report)
    assert report.endswith(
        "1 check failed: iOS bundle. Stop Metro and run `npx react-native start --reset-cache`.\n"
    )


@pytest.mark.soak
def test_its_fixes_lead_to_a_connected_app(stale_app, user):
    app = stale_app
    assert "1 check failed: Metro" in user.rnmcp(app, "doctor", exit_code=1)
    with user.metro(app, "--reset-cache"):
        assert "1 check failed: Connected app" in user.rnmcp(app, "doctor", exit_code=1)
        (app / "index.ios.js").rename(app / "index.js")
        with user.background(app, RNMCP, "headless") as log:
            wait_until(
                lambda: user.rnmcp(app, "call", "status", exit_code=None).startswith("connected"),
                log.read_text,
            )
            report = user.rnmcp(app, "doctor")
    assert re.search(r"ok +Connected app +headless-ios", report)
    assert report.endswith("Every link works.\n")


@pytest.mark.soak
def test_a_block_list_that_hides_the_folder_is_found(stale_app, user):
    with (stale_app / "metro.config.js").open("a") as config:
        config.write(r"module.exports.resolver.blockList = [/\/\.\w+\//];")
    with user.metro(stale_app, "--reset-cache"):
        report = user.rnmcp(stale_app, "doctor", exit_code=1)
    assert "Metro does not see .rnmcp/" in report
