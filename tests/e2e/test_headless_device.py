"""What the app sees when the headless device is turned, sent keys and links, or dragged over."""

import pytest

from tests.support.pictures import BLACK, BLUE, RED, bounds, box, node, screenshot


@pytest.fixture
def turned(app):
    size = app.data("get_orientation")
    yield app
    for line in ("rotate portrait", f"resize {size['width']:g}x{size['height']:g}", "appearance light"):
        app.ok(f"device {line}")


@pytest.fixture(scope="module")
def android(lab):
    with lab.launch("android") as driver:
        yield driver


def names(app):
    return [name for name, *_ in app.seen()]


def drag(app, start, end):
    points = {name: {"x": x, "y": y} for name, (x, y) in (("from", start), ("to", end))}
    app.call("native", method="swipe", params={**points, "ms": 64})


def test_rotation_moves_the_safe_area_and_resizes_a_modal(turned):
    inside = node(
        "SafeAreaView", node("View", props={"testID": "safe"}, flex=1, backgroundColor="red"), flex=1
    )
    page = node("SafeAreaProvider", inside, backgroundColor="blue")
    turned.show("Painting.Page", nodes=[node("Modal", page)])
    turned.ok("device rotate landscape-right")
    screen = turned.data("get_orientation")
    assert (screen["turned"], screen["orientation"]) == ("landscape-right", "landscape")
    expected = {"ios": [47, 0, 750, 369], "android": [0, 24, 915, 364]}[turned.platform]
    assert list(bounds(turned, "#safe")) == expected
    image = screenshot(turned)
    assert (image.getpixel((780, 200)), image.getpixel((780, image.height - 2))) == (RED, BLUE)


def test_size_and_scheme_reach_the_hooks_and_outlive_a_reload(turned):
    turned.show("Painting.Listeners")
    assert "375x667 light" in turned.ok("device resize 375x667")
    assert "667x375 light" in turned.ok("device rotate landscape")
    assert "667x375 dark" in turned.ok("device appearance dark")
    turned.ok("device reload")
    turned.show("Painting.Listeners")
    turned.ok("expect #facts --text '667x375 dark'")
    assert screenshot(turned).getpixel((300, 200)) == {"ios": BLACK, "android": (48, 48, 48)}[turned.platform]


def test_the_apps_own_scheme_wins_over_the_systems(turned):
    turned.show("Painting.Listeners")
    turned.ok("evaluate", code="require('react-native').Appearance.setColorScheme('light')")
    turned.ok("device appearance dark")
    assert 'light"' in turned.ok("describe_ui")
    turned.ok("evaluate", code="require('react-native').Appearance.setColorScheme('unspecified')")
    assert 'dark"' in turned.ok("describe_ui")


def test_a_link_brings_the_app_back_from_the_background(app):
    app.show("Painting.Listeners")
    app.ok("device key home")
    assert "in the background" in app.ok("take_screenshot")
    app.ok("device open lab://a/b?c=1")
    leaving = [["state", "inactive"]] * (app.platform == "ios")
    assert app.seen() == [*leaving, ["state", "background"], ["state", "active"], ["url", "lab://a/b?c=1"]]


def test_back_goes_to_the_alert_the_keyboard_and_the_modal_in_turn(android):
    field = node("TextInput", props={"autoFocus": True})
    android.show("Painting.Page", nodes=[node("Modal", field, props={"onRequestClose": "note"})])
    options = "{cancelable: true, onDismiss: () => lab.seen.push(['onDismiss'])}"
    android.ok("evaluate", code=f"require('react-native').Alert.alert('Sure?', '', [], {options})")
    steps = []
    for _ in range(3):
        android.ok("device key back")
        steps.append(
            (names(android), android.ok("evaluate", code="require('react-native').Keyboard.isVisible()"))
        )
    assert steps == [(["onDismiss"], "true"), ([], "false"), (["onRequestClose"], "false")]


@pytest.mark.parametrize("is_taken", [True, False])
def test_a_back_key_that_nothing_takes_leaves_the_app(android, is_taken):
    android.show("Painting.Listeners", takesBack=is_taken)
    android.ok("device key back")
    assert android.seen() == [["back"], *[["state", "background"]] * (not is_taken)]
    android.ok("device launch")


def test_keys_edit_the_focused_field(app):
    listeners = dict.fromkeys(("onKeyPress", "onSubmitEditing"), "note")
    field = node("TextInput", props={"testID": "field", "maxLength": 4, **listeners}, height=40)
    app.show("Painting.Stage", nodes=[field])
    assert app.fails("device key enter") == "No text field has the focus. Tap one first."
    app.ok("tap #field")
    assert app.call("native", method="typeText", params={"text": "한a😀b"}) == "한a😀"
    assert 'value="한a"' in app.ok("device key delete")
    app.ok("device key enter")
    *keys, (_, submitted) = app.seen()
    assert [event["key"] for _, event in keys] == ["한", "a", "😀", "b", "Backspace"]
    assert submitted["text"] == "한a"
    if app.platform == "ios":
        assert app.fails("device key back").startswith("iOS has no back key.")


def test_a_drag_scrolls_the_list_and_presses_no_row(app):
    row = node("Pressable", props={"testID": "row", "onPress": "note"}, height=1000)
    app.show("Painting.Stage", nodes=[node("ScrollView", row, props={"onScrollEndDrag": "note"})])
    drag(app, (50, 280), (50, 160))
    assert names(app) == ["onScrollEndDrag"] and bounds(app, "#row")[1] == 100 - 120


def test_a_drag_turns_a_page_or_pulls_to_refresh(app):
    pages = [box(props={"testID": f"page{number}"}, width=200) for number in range(3)]
    pager = node("ScrollView", *pages, props={"horizontal": True, "pagingEnabled": True})
    refresh = ["RefreshControl", {"refreshing": False, "onRefresh": "note"}]
    app.show("Painting.Stage", nodes=[node("ScrollView", pager, props={"refreshControl": refresh})])
    drag(app, (180, 150), (50, 150))
    assert bounds(app, "#page1")[0] == 0 and names(app) == []
    drag(app, (100, 120), (100, 280))
    assert names(app) == ["onRefresh"]


def test_a_pan_responder_keeps_the_finger_from_the_list(app):
    app.show("Painting.Slider")
    drag(app, (100, 400), (100, 300))
    assert app.seen() == [["released", -100]]


def test_a_native_gesture_takes_the_finger_from_react_and_from_the_list(lab, tmp_path):
    stand_in = tmp_path / "gesture.js"
    stand_in.write_text("""module.exports = (native) => {
      native.eventObservers.push((view, type) => {
        if (type === 'topTouchMove') native.takeTouch();
        if (type === 'topTouchEnd') native.realm.lab.seen.push(['native end']);
      });
      return {};
    };""")
    row = box(props=dict.fromkeys(("onTouchCancel", "onTouchEnd"), "note"), height=1000)
    with lab.launch(stand_ins=(stand_in,)) as app:
        app.show("Painting.Stage", nodes=[node("ScrollView", row, props={"onScroll": "note"})])
        drag(app, (50, 280), (50, 160))
        assert names(app) == ["onTouchCancel", "native end"]


def test_clear_data_wipes_cookies_and_what_stand_ins_keep(lab, api, tmp_path):
    stand_in = tmp_path / "store.js"
    stand_in.write_text("""module.exports = (native) => {
      native.on('clearData', () => native.post('log', 'log', 'store wiped'));
      return {};
    };""")
    with lab.launch(stand_ins=(stand_in,)) as app:
        for step in ("reload", "clear_data", None):
            app.ok("evaluate", code=f"void (await fetch('{api.url}/login'))")
            if step:
                app.ok(f"device {step}")
        assert [event.text for event in app.events].count("store wiped") == 1
    assert [bool(cookie) for cookie in api.cookies] == [False, True, False]


def test_each_engine_has_the_at_that_libraries_call(app):
    code = (
        "[[1, 2].at(-1), 'ab'.at(0), Uint8Array.of(7).at(-1), [1].at(-2) ?? 0, Object.keys(Array.prototype)]"
    )
    assert app.ok("evaluate", code=code) == '[2, "a", 7, 0, []]'
