"""The libraries app on other Expo SDKs: all its tests on the two newest, and its gestures on older ones."""

import shutil

import pytest

from tests.e2e import test_libraries as libraries
from tests.e2e.test_libraries import *  # noqa: F403
from tests.support.lab import APPS, running_project
from tests.support.templates import install, move_to_sdk, put_first_on_path, unpack

pytestmark = [pytest.mark.soak, pytest.mark.timeout(1800)]

SOURCE = APPS / "libraries"


@pytest.fixture(scope="module", params=[58, 59])
def project(request, portal, tmp_path_factory, node22):
    top = tmp_path_factory.mktemp("libraries")
    folder = shutil.copytree(SOURCE, top / "app", ignore=shutil.ignore_patterns("*-lock.json"))
    shutil.copy(folder / "later/hooks.js", folder / "app")
    with pytest.MonkeyPatch.context() as patch:
        put_first_on_path(patch, node22)
        move_to_sdk(folder, request.param)
        # No SDK has moved to this release, but it is what an app without Expo gets.
        install(folder, *(["@react-native-async-storage/async-storage@3"] if request.param == 59 else []))
        with running_project(portal, folder, top / "home") as running:
            yield running
    shutil.rmtree(folder / "node_modules")


def test_the_hooks_of_gesture_handler_3(app):
    app.ok("navigate /hooks")
    assert '→ "tap"' in app.ok("tap #tapped")
    assert '→ "pan 80"' in app.ok("swipe #panned --direction right --distance 80")


def test_a_named_database_outlives_a_reload_until_the_data_is_cleared(app):
    def call(method):
        return app.ok("evaluate", code=f"await nativeModuleProxy.RNAsyncStorage.{method}")

    call("setValues('notes', [{key: 'a', value: '1'}])")
    app.reload()
    assert (
        call("getValues('notes', ['a'])") == '[{key: "a", value: "1"}]' and call("getKeys('other')") == "[]"
    )
    app.reload()
    app.ok("device clear_data")
    assert call("getKeys('notes')") == "[]"


# Reanimated 3, and the first separate worklets.
@pytest.mark.parametrize("sdk", [53, 54])
def test_gestures_and_animations_on_older_sdks(sdk, portal, tmp_path, monkeypatch, node22):
    put_first_on_path(monkeypatch, node22)
    folder = unpack(f"expo-template-default@{sdk}", tmp_path / "app")
    shutil.rmtree(folder / "app")
    (folder / "app").mkdir()
    for screen in ("(tabs)/index.js", "gestures.js", "motion.js"):
        shutil.copy(SOURCE / "app" / screen, folder / "app")
    shutil.copy(SOURCE / "app.json", folder)

    # SDK 53's router imports this package without depending on it.
    install(folder, *(["query-string@7"] if sdk == 53 else []))

    with running_project(portal, folder, tmp_path / "home") as project, project.launch() as app:
        app.ok("expect ':text(\"Flavour: plum\")' --timeout-ms 30000")
        assert "has this path" in app.fails("navigate /nowhere")
        libraries.test_gestures_are_told_apart(app)
        libraries.test_animations_end_within_the_reply_and_call_back(app)
