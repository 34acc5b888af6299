"""`device`, `get_orientation` and native input on the headless host."""

from dataclasses import replace

import pytest

from rnmcp_cli.commands.session import Session


@pytest.fixture(scope="module")
def app(lab):
    with lab.launch("android") as driver:
        yield driver


def test_rotation_and_size_reach_the_layout_and_the_screenshot(app):
    assert app.ok("get_orientation").startswith("portrait, 412x915 points, scale 3, insets top 24")
    assert "landscape-left, 915x412 points" in app.ok("device rotate landscape")
    assert "nothing happened" not in app.ok("device rotate landscape-right")
    assert "915x412 pixels" in app.ok("take_screenshot")
    app.ok("device rotate portrait")
    assert "portrait, 360x640 points" in app.ok("device resize 360x640")
    assert app.data("query_selector #email")["elements"][0]["bounds"][2] < 360
    assert "from 200 to 3000" in app.fails("device resize 10x10")


def test_a_link_and_the_back_key_move_between_screens(app):
    app.log_in()
    assert "Feed → Detail" in app.ok("device open morningfeed://posts/3")
    assert "→ Feed" in app.ok("device key back")


def test_clear_data_starts_the_app_afresh(app):
    assert app.ok("device clear_data").startswith("erased the data of the app")
    assert "#email" in app.ok("describe_ui")


def test_the_app_can_be_sent_away_and_brought_back(app):
    assert "not in front" in app.ok("device key home")
    assert "not in front" in app.fails("tap #login")
    for line in ("expect #login", "expect --text 로그인", "expect #login --absent"):
        assert "not in front" in app.fails(line, timeout_ms=0)
    app.ok("device launch")
    app.ok("tap #remember")


def test_dark_mode_and_native_input(app):
    app.show("Native")
    assert app.ok("device appearance dark") == "switched to dark"
    assert app.ok("evaluate", code="require('react-native').Appearance.getColorScheme()") == '"dark"'
    assert "count: 0 → 1" in app.ok("tap 70,110 --native")
    assert 'value="안녕"' in app.ok("type_text #field 안녕 --native --submit")
    assert "through the headless host" in app.ok("swipe #card --direction left")
    assert app.seen()[0] == "submit"


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("device location 1,2", "set its location"),
        ("device grant camera", "grant a permission"),
        ("device start_video", "record video"),
        ("device apps", "list installed apps"),
        ("device stop", "stop its app"),
        ("device clear_data com.example.bank", "act on 'com.example.bank'"),
        ("describe_ui --native", "read the system's accessibility tree"),
    ],
)
def test_what_it_cannot_do_is_an_error_by_name(app, line, what):
    assert app.fails(line).startswith(f"The headless host cannot {what}.")


def test_another_projects_app_is_not_erased_in_place_of_an_absent_one(lab, tmp_path):
    with (
        lab.launch(private=False) as theirs,
        lab.portal.wrap_async_context_manager(Session(tmp_path, lab.settings)) as session,
    ):
        stranger = replace(theirs, session=session)
        assert "headless-ios (ios headless)" in stranger.ok("device list")
        assert "no app is connected" in stranger.fails("device clear_data")
