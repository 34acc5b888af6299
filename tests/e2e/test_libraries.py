"""An Expo app that uses each library with a stand-in, through Expo's dev server, driven by the commands."""

import re

import pytest
from PIL import Image

from rnmcp_cli.devices.headless import copy_app
from rnmcp_cli.errors import RnmcpError
from tests.support.api_server import USER
from tests.support.lab import APPS, free_port, running_project


@pytest.fixture(scope="module")
def project(portal, tmp_path_factory):
    top = tmp_path_factory.mktemp("libraries")
    with running_project(portal, copy_app(APPS / "libraries", top / "app"), top / "home") as running:
        yield running


@pytest.fixture(scope="module", params=["ios-node", pytest.param("android-node", marks=pytest.mark.soak)])
def running(request, project):
    with project.launch(*request.param.split("-")) as driver:
        yield driver


@pytest.fixture
def app(project, running):
    """It names the project first so that pytest, given several, finishes with one before the next."""
    running.reload()
    running.ok("expect ':text(\"Write\")' --timeout-ms 30000")
    running.events.clear()
    return running


def tap(app, text, options=""):
    return app.ok(f"tap {options}", target=f':text("{text}")')


def press(app, title):
    """By its prop, since Android shows a Button's title in capitals."""
    return app.ok("tap", target=f"Button[title={title}]")


def heard(app):
    return app.data("query_selector #heard")["elements"][0]["text"]


def complaints(app):
    return [event.text for event in app.events if event.kind in ("error", "missing")]


def ref_of(screen, text):
    return re.search(rf'\[ref=(e\d+)\] "{text}"', screen)[1]


def picture(app, target, folder):
    app.ok("take_screenshot", target=target, path=str(folder / "picture.png"))
    return Image.open(folder / "picture.png").convert("RGB")


def test_it_boots_with_its_config_and_misses_nothing(app):
    app.reload()
    app.ok("expect ':text(\"Flavour: plum\")'")
    assert complaints(app) == [] and "missing" not in app.ok("status")


def test_an_edit_lands_through_expos_fast_refresh(app):
    app.ok("navigate /post/1")
    press(app, "Save")
    file = app.project.folder / "app/post/[id].js"
    source = file.read_text()
    try:
        file.write_text(source.replace("'Saved'", "'Kept'"))
        app.ok("expect ':text(\"Kept\")' --timeout-ms 30000")
    finally:
        file.write_text(source)
    app.ok("expect ':text(\"Saved\")' --timeout-ms 30000")


def test_a_stack_has_headers_and_a_back_button(app):
    assert '"Back"' not in app.ok("describe_ui")
    screen = tap(app, "Read post 7")
    assert '/ → /post/7 {id: "7"}' in screen and 'heading "Post 7"' in screen and "Flavour" not in screen
    assert "isSaved: false → true" in press(app, "Save")
    assert re.search("route .* → /\n", app.ok("tap", target=ref_of(screen, "Back")))
    assert "is gone" in app.fails("tap", target=ref_of(screen, "Back"))


def test_navigate_takes_paths_and_links(app):
    assert 'heading "Compose"' in app.ok("navigate /compose")
    assert "/compose → /\n" in app.ok("navigate back")
    assert "Post 3" in app.ok("navigate /post/[id]", params={"id": 3})
    assert "Post 4" in app.ok("navigate libraries://post/4")
    assert "Post 5" in app.ok("device open libraries://post/5")
    assert "Nothing sent" in app.ok("navigate /native/sent")
    for path in ("/nowhere", "/post/1/more", "/native/drafts"):
        assert "has this path" in app.fails("navigate", to=path)
    assert complaints(app) == []


def test_only_the_active_tab_shows(app):
    assert "/ → /settings" in tap(app, "Settings")
    assert "Flavour" not in app.ok("describe_ui")
    app.ok("navigate /native")
    screen = app.ok("describe_ui")
    assert '"Inbox" value="3" selected' in screen and "Nothing sent" not in screen
    assert "/native → /native/sent" in tap(app, "Outbox")
    screen = app.ok("describe_ui")
    assert '"Outbox" selected' in screen and "Nothing sent" in screen and "No mail" not in screen


def test_a_drawer_opens_by_its_button_and_from_the_edge(app):
    screen = app.ok("navigate /drawer")
    assert "Archive" not in screen and "Close drawer" not in screen
    assert '"Archive"' in app.ok("tap", target=ref_of(screen, "Show navigation menu"))
    assert "Old books" in tap(app, "Archive")
    assert '"Shelf"' in app.ok("swipe 10,400 --direction right --distance 250")


def test_gestures_are_told_apart(app):
    assert "#old" in app.ok("navigate /gestures")
    for options, gesture in (
        ("", "single tap"),
        ("--count 2", "double tap"),
        ("--hold-ms 900", "long press"),
    ):
        assert f'→ "{gesture}"\n' in tap(app, "Taps", options)
    assert "nothing happened" in app.ok("tap #off")
    assert "nothing happened" in app.ok("swipe #card --direction right")
    assert '"fling"' in app.ok("swipe #card --direction left")
    assert '"old tap"' in app.ok("tap #old")
    assert '"pan 80"' in app.ok("swipe #handle --direction right --distance 80")
    assert " at 84," in app.ok("query_selector #handle")
    for way in ("", "--native"):
        assert '→ "rect button"' in app.ok(f"tap #rect {way}")
        assert '→ "pressable"' in app.ok(f"tap #pressable {way}")
    assert "Delete" not in app.ok("describe_ui")
    app.ok("swipe #row --direction left")
    assert '"deleted"' in tap(app, "Delete")
    assert complaints(app) == []


def test_animations_end_within_the_reply_and_call_back(app):
    app.ok("navigate /motion")
    assert '"grown true"' in press(app, "Grow")
    assert "200×10" in app.ok("query_selector #bar")
    assert '- "Soon gone"' in press(app, "Fade")
    assert '"entered true"' in press(app, "Note")
    assert '"left true"' in press(app, "Note")
    assert '"slid true"' in press(app, "Slide")
    assert " at 100," in app.ok("query_selector #slider")
    assert '"scrolled 30"' in app.ok("swipe #pages --direction up --distance 30")
    assert complaints(app) == []


def test_a_worklet_cannot_call_the_app_directly(app):
    app.ok("navigate /motion")
    assert "synchronously call the non-worklet function" in press(app, "Misuse")
    assert heard(app) == "nothing"


def test_what_is_stored_outlives_a_reload_until_the_data_is_cleared(app):
    def recalled():
        app.ok("expect ':text(\"Write\")' --timeout-ms 30000")
        app.ok("navigate /system")
        press(app, "Recall")
        return heard(app)

    app.ok("navigate /system")
    press(app, "Store")
    assert 'prefs: {look: {theme: "dark", size: 2}}' in app.ok("state AsyncStorage")
    app.ok("set_state AsyncStorage --name prefs", value={"look": 1})
    app.reload()
    assert recalled() == '{"look":1} 천천히'
    app.ok("device clear_data")
    assert recalled() == "null null"


def test_the_system_answers(app):
    assert '"wifi true light true"' in app.ok("navigate /system")
    assert '"copied text"' in press(app, "Copy")
    assert '"libraries://post/1"' in press(app, "Link")
    press(app, "Ask")
    assert '"yes"' in tap(app, "Yes")
    assert '"keyboard"' in app.ok("type_text #field hello")
    app.ok("device key home")
    app.ok("device launch")
    assert heard(app) == "active" and complaints(app) == []


def test_pictures_are_drawn(app, tmp_path):
    app.ok("navigate /pictures")
    app.ok("expect #heard --text 'loaded 8x4'")
    app.ok("expect #failure --text 'not an image'")
    app.ok("expect #icon")
    screen = app.ok("describe_ui")
    assert '#icon "square"' in screen and re.search(r"FuelGauge \S+ #gauge", screen)
    colours = {"#photo": (0, 255, 0), "#chart": (255, 0, 0), "#sky": (0, 0, 255), "#icon": (255, 0, 255)}
    for target, colour in colours.items():
        drawn = picture(app, target, tmp_path)
        assert drawn.getpixel((drawn.width // 2, drawn.height // 2)) == colour, target


def test_a_recycled_row_is_another_element(app):
    first = ref_of(app.ok("navigate /list"), "Row 3")
    app.ok("swipe #rows", until=':text("Row 100")')
    rows = [int(number) for number in re.findall(r'"Row (\d+)"', app.ok("describe_ui"))]
    assert rows == list(range(rows[0], rows[-1] + 1)) and 100 in rows
    assert '"row 100"' in tap(app, "Row 100")
    app.fails("tap", target=first)


def test_paper(app):
    screen = app.ok("navigate /paper")
    assert '"Send" disabled' in screen and "outer-layer" not in screen
    app.ok("type_text #name Mina")
    assert "agrees: false → true" in tap(app, "Agree")
    assert "Sent to Mina" in tap(app, "Send")
    assert "covered" in app.fails("tap", target=':text("More")')
    tap(app, "Done")
    tap(app, "More")
    assert '"Archived"' in tap(app, "Archive")
    assert complaints(app) == []


def test_nativewind(app, tmp_path):
    assert "The details" not in app.ok("navigate /wind")
    assert picture(app, "#toggle", tmp_path).getpixel((60, 30)) == (255, 0, 0)
    assert "The details" in app.ok("tap #toggle")
    app.ok("device appearance dark")
    dark = picture(app, "#toggle", tmp_path).getpixel((60, 30))
    app.ok("device appearance light")
    assert dark == (0, 0, 255)


def test_redux_and_queries_are_found_with_no_wiring(app, api):
    assert "GET /user → 200" in app.ok("navigate /data", params={"api": api.url})
    assert "store.cart.count: 0 → 1" in press(app, "Add")
    assert "2 in the cart" in app.ok("set_state store --name dispatch", value={"type": "cart/added"})
    assert "count: 2" in app.ok("state store")
    assert USER["name"] in app.ok("state queryClient")
    assert '"Hana"' in app.ok("set_state queryClient --name user", value={"name": "Hana"})


def test_expos_fetch_and_axios_are_logged_and_mocked(app, api):
    app.ok("navigate /data", params={"api": api.url})
    app.ok("network_mock /user --times 1", body='{"name": "Mock"}')
    reply = press(app, "Refetch")
    assert "(mocked)" in reply and '"Mock"' in reply
    assert re.search(r"POST /echo → 201.*echoed 0", press(app, "Post"), re.DOTALL)
    app.ok("network_mock /echo --status 500 --times 1")
    assert "status code 500" in press(app, "Post")


def test_expos_fetch_streams_redirects_and_fails(app, api):
    def run(code):
        return app.ok("evaluate", code=f"const api = '{api.url}'; {code}")

    assert run("await (await fetch(api + '/echo', {method: 'POST', body: '가😀'})).text()") == '"가😀"'
    assert "data: one" in run(
        "const reader = (await fetch(api + '/events')).body.getReader(), {value} = await reader.read();"
        "await reader.cancel(); new TextDecoder().decode(value)"
    )
    moved = "const {status, redirected} = await fetch(api + '/moved', {redirect: '%s'}); [status, redirected]"
    assert [run(moved % mode) for mode in ("follow", "manual")] == ["[200, true]", "[302, false]"]
    assert run("(await (await fetch(api + '/user')).blob()).size > 0").startswith("true")
    assert "fetch failed" in run(
        f"await fetch('http://127.0.0.1:{free_port()}').catch((error) => error.message)"
    )
    stopped = (
        "const stop = new AbortController(), reply = await fetch(api + '/events', {signal: stop.signal});"
    )
    assert "abort" in run(f"{stopped} stop.abort(); await reply.text().catch((error) => error.message)")


def test_each_call_into_missing_native_code_is_named(app):
    app.ok("navigate /system")
    for _ in range(2):
        assert "the app called ExpoBattery.getBatteryLevelAsync" in press(app, "Battery")
    assert "the app called Linking.openURL" in press(app, "Leave")
    assert "ExpoBattery.getBatteryLevelAsync, Linking.openURL" in app.ok("status")


def test_a_project_supplies_an_expo_module_or_learns_which_one_stopped_it(project, running, tmp_path):
    stand_in = tmp_path / "stand-in.js"
    modules = "module.exports = (native) => ({{modules: {{ {} }}}});"
    stand_in.write_text(modules.format("ExpoBattery: {getBatteryLevelAsync: native.later(() => 0.8)}"))
    with project.launch(running.platform, stand_ins=(stand_in,)) as app:
        app.ok("expect ':text(\"Write\")' --timeout-ms 30000")
        app.ok("navigate /system")
        assert "→ 0.8" in press(app, "Battery")

    stand_in.write_text(modules.format("ExpoLinking: {}"))
    with pytest.raises(RnmcpError, match=r"(?s)cannot boot.*no stand-in: ExpoLinking\.getLinkingURL"):
        project.launch(stand_ins=(stand_in,)).__enter__()
