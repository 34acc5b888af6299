"""Untouched templates, after `rnmcp init` alone, in `rnmcp headless`, driven by `rnmcp call`."""

import re
import shutil
import tempfile
from contextlib import contextmanager
from functools import partial

import pytest

from tests.project.metro_server import RNMCP, new_user, wait_until
from tests.support.templates import install, move_to_sdk, put_first_on_path, unpack

pytestmark = [pytest.mark.soak, pytest.mark.timeout(1800)]

PLATFORMS = ["ios", "android"]
# By SDK, where it is not the SDK's own: the newest template that there is.
TEMPLATE_OF = {"default": {59: 58}, "blank": {59: 58}, "tabs": {58: 57, 59: 57}}


@pytest.fixture(params=[57, 58, 59])
def expo_template(request, tmp_path, monkeypatch):
    sdk = request.param
    if sdk > 57:
        put_first_on_path(monkeypatch, request.getfixturevalue("node22"))

    def make(name):
        release = TEMPLATE_OF[name].get(sdk, sdk)
        app = unpack(f"expo-template-{name}@{release}", tmp_path / "app")
        if sdk > 57:
            move_to_sdk(app, sdk)
        return install(app)

    return make


@contextmanager
def running(user, app, platform):
    """Gives `call`. On the way out, nothing may have failed or been missed."""
    with user.background(app, RNMCP, "headless", "--platform", platform) as log:
        wait_until(lambda: re.search("^ready|cannot", log.read_text(), re.MULTILINE), log.read_text, 900)
        assert "ready" in log.read_text(), log.read_text()
        call = partial(user.rnmcp, app, "call")
        wait_until(lambda: call("status", exit_code=None).startswith("connected"), log.read_text)
        yield call
        assert not re.search("^(error|missing)", log.read_text(), re.MULTILINE), log.read_text()


def on_each_platform(app, check):
    with new_user(app.with_name("user")) as user:
        # One Metro cache for all the templates.
        user.env["TMPDIR"] = tempfile.gettempdir()
        user.rnmcp(app, "init", "--yes")
        for platform in PLATFORMS:
            with running(user, app, platform) as call:
                check(call)
    shutil.rmtree(app / "node_modules")


def test_expos_default_template(expo_template, api):
    def check(call):
        call("expect", ':text("Welcome to Expo")', "--timeout-ms", "30000")
        screen = call("describe_ui")
        assert re.search(r'tab \S+ "Home" selected', screen) and "starter app" not in screen
        assert "route    / → /explore" in call("tap", ':role(tab):text("Explore")')
        screen = call("describe_ui")
        assert "starter app" in screen and "Welcome" not in screen
        assert "src/app/index.tsx" in call("tap", ':text("File-based routing")')
        assert "/explore → /" in call("navigate", "/")
        assert "has this path" in call("navigate", "/nowhere", exit_code=1)

        status = f"(await fetch('{api.url}/user')).status"
        assert call("evaluate", status).startswith("200")
        call("network_mock", "/user", "--status", "503", "--times", "1")
        assert call("evaluate", status).startswith("503")
        assert re.search(r"→ 200.*\n.*→ 503.*mocked", call("network"))

    on_each_platform(expo_template("default"), check)


def test_expos_tabs_template(expo_template):
    def check(call):
        call("expect", ':text("Open up the code for this screen:")', "--timeout-ms", "30000")
        assert "/ → /two" in call("tap", ':text("Tab Two")')
        assert "app/modal.tsx" in call("navigate", "/modal")
        assert "/modal → /two" in call("navigate", "back")
        assert "has this path" in call("navigate", "/nowhere", exit_code=1)

    on_each_platform(expo_template("tabs"), check)


def test_expos_blank_template(expo_template):
    def check(call):
        assert "Open up App.js" in call("describe_ui")

    on_each_platform(expo_template("blank"), check)


def test_the_community_template(tmp_path, monkeypatch, node22):
    put_first_on_path(monkeypatch, node22)

    def check(call):
        assert "Welcome to React Native" in call("describe_ui")

    app = unpack("@react-native-community/template", tmp_path / "app", "package/template")
    on_each_platform(install(app), check)
