"""The gestures and animations of the libraries app, on the releases that other Expo SDKs bring."""

import shutil

import pytest

from tests.e2e import test_libraries as libraries
from tests.support.lab import APPS, running_project
from tests.support.templates import install, move_to_sdk, put_first_on_path, unpack

pytestmark = [pytest.mark.soak, pytest.mark.timeout(1800)]

NEWEST_TEMPLATE = 58


# Reanimated 3, the first separate worklets, and gesture-handler 3.
@pytest.mark.parametrize("sdk", [53, 54, 59])
def test_gestures_and_animations(sdk, portal, tmp_path, monkeypatch, node22):
    put_first_on_path(monkeypatch, node22)
    folder = unpack(f"expo-template-default@{min(sdk, NEWEST_TEMPLATE)}", tmp_path / "app")
    screens = ["app/(tabs)/index.js", "app/gestures.js", "app/motion.js"]
    if sdk > NEWEST_TEMPLATE:
        move_to_sdk(folder, sdk)
        screens.append("later/hooks.js")
    for routes in ("app", "src"):
        shutil.rmtree(folder / routes, ignore_errors=True)
    (folder / "app").mkdir()
    for screen in screens:
        shutil.copy(APPS / "libraries" / screen, folder / "app")
    shutil.copy(APPS / "libraries/app.json", folder)

    # SDK 53's router imports this package without depending on it.
    install(folder, *(["query-string@7"] if sdk == 53 else []))

    with running_project(portal, folder, tmp_path / "home") as project, project.launch() as app:
        app.ok("expect ':text(\"Flavour: plum\")' --timeout-ms 30000")
        assert "has this path" in app.fails("navigate /nowhere")
        libraries.test_gestures_are_told_apart(app)
        libraries.test_animations_end_within_the_reply_and_call_back(app)
        if sdk > NEWEST_TEMPLATE:
            app.ok("navigate /hooks")
            assert '→ "tap"' in app.ok("tap #tapped")
            assert '→ "pan 80"' in app.ok("swipe #panned --direction right --distance 80")
