"""The real react-native-webview in the headless app, with its page in Chromium."""

import pytest

from tests.support.hardware.namespace import require
from tests.support.hardware.page import STAND_IN, chromium_page

# Twice as wide as the WebView, so that a pixel of the page is half a point. Its policy forbids eval.
SHOP = """<!doctype html><meta name="viewport" content="width=600">
<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'"><title>가게</title>
<body style="margin: 0">
<button id="buy" style="position: absolute; left: 100px; top: 40px; width: 80px; height: 40px"
  onclick="toApp('bought')"><b>Buy</b> now</button>
<p style="margin-top: 200px"><a class="row">One</a> <a class="row">Two</a> <button disabled>Sold out</button>
<input type="checkbox" id="gift"> <button id="under">Under</button>
<div id="banner"></div>
<button id="far" style="margin-top: 3000px">Far</button>
<script>
  heard = [];
  for (const type of ['pointerdown', 'touchstart', 'pointerup', 'touchend', 'mousedown', 'mouseup', 'click'])
    far.addEventListener(type, () => heard.push(type));
</script>"""


@pytest.fixture(scope="module")
def page(portal, tmp_path_factory):
    with portal.wrap_async_context_manager(
        chromium_page(require("chromium"), tmp_path_factory.mktemp("profile"))
    ) as opened:
        yield opened


@pytest.fixture(scope="module", params=["ios-node", "android-hermes"])
def running(request, lab, page):
    with lab.launch(*request.param.split("-"), stand_ins=(STAND_IN,), on_event=page.hear) as driver:
        page.driver = driver
        yield driver


@pytest.fixture
def shop(portal, page, running):
    running.show("Native.Web")
    portal.call(page.load, SHOP)
    return running


def in_page(app, code, **arguments):
    return app.reply("evaluate --webview #shop", code=code, **arguments).text


def test_code_runs_in_the_page_and_the_app_hears_nothing(shop):
    assert in_page(shop, "document.title") == '"가게"'
    assert in_page(shop, "const n = await Promise.resolve(2); n * 21") == "42"
    assert in_page(shop, "document.querySelectorAll('.row')") == '["<a> One", "<a> Two"]'
    assert in_page(shop, "const a = {token: 'abcd1234'}; a.self = a; a") == '{token: "•••", self: "<cycle>"}'
    assert in_page(shop, "({rows: [1, {b: 2}]})", path="rows[1].b") == "2"
    assert in_page(shop, "void toApp('its own')") == "undefined"
    assert shop.seen() == ["its own"]


def test_code_that_fails_says_how(shop):
    assert in_page(shop, "missing.x") == "threw ReferenceError: missing is not defined"
    assert "EvalError" in in_page(shop, "eval('1')")
    assert in_page(shop, "1 +* 2").startswith("The code did not run")
    assert "outcome unknown" in in_page(shop, "new Promise(() => {})", timeout_ms=100)
    assert "is not a react-native-webview" in shop.fails("evaluate 1 --webview Text")
    assert shop.seen() == []


def test_a_tap_in_the_page_reports_its_effects_in_the_app(shop):
    text = shop.ok("""tap ':text("Buy now")' --webview WebView""")
    assert text.startswith('tapped button#buy "Buy now" in WebView e') and '"message: bought"' in text
    assert shop.seen() == ["bought"]


def test_a_tap_scrolls_to_its_element_and_sends_a_fingers_events(portal, page, shop):
    shop.ok("tap #far --webview #shop")
    assert (
        portal.call(page.run, "heard.join(' ')")
        == "pointerdown touchstart pointerup touchend mousedown mouseup click"
    )
    shop.ok("tap #gift --webview #shop")
    assert portal.call(page.run, "gift.checked") is True


def test_a_native_tap_lands_on_the_element_in_a_zoomed_page(shop):
    shop.ok("""evaluate "const {call} = __rnmcpHeadless; __rnmcpHeadless.call = (name, params) => \
        { if (name === 'touch') lab.seen.push([params.x, params.y]); return call(name, params) }; 0\"""")
    assert "through the headless host" in shop.ok("tap #buy --webview #shop --native")
    assert shop.seen() == [[20 + 140 / 2, 100 + 60 / 2]]


def test_a_tap_that_a_finger_could_not_make_is_refused(portal, page, shop):
    def refusal(target):
        return shop.fails("tap --webview #shop", target=target)

    assert refusal(".row") == '.row matches 2 elements in the page: a "One", a "Two". Narrow it.'
    assert refusal('button:text("Sold")') == 'button "Sold out" is disabled.'
    assert refusal("#none").startswith("Nothing that is displayed")
    assert "CSS selector" in refusal("a[")
    portal.call(page.run, "banner.style = 'position: fixed; inset: 0'")
    assert refusal("#under") == 'button#under "Under" is covered by div#banner.'
    shop.show("Native.Web", veil=True)
    portal.call(page.load, SHOP)
    assert "covered by View" in refusal("#buy")
    assert shop.seen() == []


def test_a_web_view_with_no_on_message_can_be_asked_too(portal, page, shop):
    shop.show("Native.Web", listens=False)
    portal.call(page.load, SHOP, False)
    if shop.platform == "android":
        assert "Evaluate `location.reload()`" in in_page(shop, "document.title = 'changed'")
        assert in_page(shop, "location.reload()") == "undefined"
    assert in_page(shop, "document.title") == '"가게"'
