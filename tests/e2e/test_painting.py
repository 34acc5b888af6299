"""What take_screenshot draws on the headless host."""

import base64

import pytest
from PIL import ImageChops

from rnmcp_cli.assets import RUNTIME_JS
from rnmcp_cli.devices.headless.packages import installed_packages
from tests.support.lab import APPS, eventually
from tests.support.pictures import (
    BLACK,
    BLUE,
    LIME,
    RED,
    WHITE,
    bounds,
    box,
    count,
    ink,
    node,
    painted,
    screenshot,
)

HALVES = APPS / "lab" / "assets" / "halves.png"
SENTENCE = "The quick brown fox jumps over the lazy dog"
PINK = pytest.approx((255, 127, 127), abs=1)


@pytest.fixture(scope="module")
def ios(lab):
    """The host paints, whatever the engine. Only what differs by platform also runs on `app`."""
    with lab.launch() as driver:
        yield driver


def red(*children, **style):
    return box(*children, **{"backgroundColor": "red", **style})


def text(*children, props=None, **style):
    return node("Text", *children, props={"testID": "text", **(props or {})}, **style)


def picture(mode, source="halves", props=None, **style):
    props = {"source": source, "resizeMode": mode, **(props or {})}
    return node("Image", props=props, width=100, height=100, **style)


SIDES = {"borderTopColor": "blue", "borderRightColor": "lime", "borderBottomColor": "transparent"}
SCROLLED = {"contentOffset": {"x": 0, "y": 150}}
PIXELS = {
    "radius": (red(borderTopLeftRadius=40), {(3, 3): WHITE, (96, 3): RED, (20, 20): RED}),
    "percent radius": (red(borderRadius="50%"), {(90, 95): WHITE, (50, 97): RED}),
    "sides": (red(borderWidth=10, **SIDES), {(50, 5): BLUE, (95, 50): LIME, (50, 95): RED, (5, 50): BLACK}),
    "dashes": (box(borderTopWidth=4, borderStyle="dashed"), {(8, 2): BLACK, (20, 2): WHITE, (2, 50): WHITE}),
    "opacity of a group": (box(red(), backgroundColor="blue", opacity=0.5), {(50, 50): PINK}),
    "overflow": (box(red(margin=50)), {(140, 140): RED}),
    "round clip": (box(red(), overflow="hidden", borderRadius=50), {(3, 3): WHITE, (50, 50): RED}),
    "zIndex": (
        box(red(zIndex=1), red(marginTop=-50, backgroundColor="blue")),
        {(5, 75): RED, (5, 125): BLUE},
    ),
    "rotation": (
        red(height=20, marginTop=40, transform=[{"rotate": "90deg"}]),
        {(50, 5): RED, (5, 50): WHITE},
    ),
    "child of a view that is off screen": (box(red(left=1000), left=-1000), {(50, 50): RED}),
    "back face": (red(transform=[{"rotateY": "180deg"}], backfaceVisibility="hidden"), {(50, 50): WHITE}),
    "display none": (box(red(), display="none"), {(50, 50): WHITE}),
    "box shadow": (box(boxShadow="20px 20px 0 blue"), {(110, 110): BLUE, (50, 50): WHITE, (110, 10): WHITE}),
    "scroll offset": (
        box(node("ScrollView", red(height=200), red(height=200, backgroundColor="blue"), props=SCROLLED)),
        {(50, 45): RED, (50, 55): BLUE, (50, 105): WHITE},
    ),
    "cover": (picture("cover"), {(5, 5): RED, (95, 95): BLUE, (110, 50): WHITE}),
    "contain": (picture("contain"), {(5, 15): WHITE, (5, 50): RED, (95, 50): BLUE}),
    "center": (picture("center"), {(25, 50): WHITE, (35, 50): RED, (65, 50): BLUE}),
    "repeat": (picture("repeat"), {(10, 90): RED, (30, 90): BLUE, (50, 90): RED}),
    "tint": (picture("contain", tintColor="lime"), {(5, 15): WHITE, (5, 50): LIME}),
    "round image": (picture("stretch", borderRadius=50), {(3, 3): WHITE, (10, 50): RED}),
    "data URL": (
        picture(
            "stretch", {"uri": f"data:image/png;base64,{base64.b64encode(HALVES.read_bytes()).decode()}"}
        ),
        {(5, 5): RED, (95, 5): BLUE},
    ),
}


@pytest.mark.parametrize("name", PIXELS)
def test_a_style_gives_its_pixels(ios, name):
    shown, expected = PIXELS[name]
    image = painted(ios, shown)
    assert {point: image.getpixel(point) for point in expected} == expected


def test_each_platform_casts_its_own_kind_of_shadow(app):
    def is_cast(**style):
        return painted(app, box(backgroundColor="white", **style)).getpixel((50, 101)) != WHITE

    assert is_cast(elevation=8) == (app.platform == "android")
    assert is_cast(shadowOpacity=1, shadowOffset={"width": 0, "height": 4}) == (app.platform == "ios")


@pytest.mark.parametrize("style", [{}, {"fontWeight": "bold", "fontSize": 23}, {"letterSpacing": 2}])
def test_text_is_painted_as_wide_as_it_is_laid_out(app, style):
    left, _, right, _ = ink(painted(app, text("Hill of WAVES", alignSelf="flex-start", **style)))
    assert left <= 2 and right == pytest.approx(bounds(app, "#text")[2], abs=3)


def test_wrapped_text_fills_the_lines_that_layout_counted(app):
    _, _, right, bottom = ink(painted(app, text(SENTENCE, width=100, lineHeight=30)))
    height = bounds(app, "#text")[3]
    assert height in (90, 120) and height - 15 < bottom <= height and right <= 100


@pytest.mark.parametrize(
    ("mode", "start", "end"), [("tail", "The", "…"), ("head", "…", "dog"), ("middle", "The", "dog")]
)
def test_text_that_is_cut_gets_an_ellipsis(ios, mode, start, end):
    props = {"numberOfLines": 1, "ellipsizeMode": mode, "onTextLayout": "note"}
    _, _, right, bottom = ink(painted(ios, text(SENTENCE, props=props, width=120)))
    [[_, event]] = eventually(ios.seen)
    [line] = event["lines"]
    assert line["text"].startswith(start) and line["text"].endswith(end) and "…" in line["text"]
    assert 100 < right <= 120 and bottom < 20


def test_alignment_moves_the_line(ios):
    left, _, right, _ = ink(painted(ios, text("middle", textAlign="center")))
    assert left + right == pytest.approx(200, abs=2)
    assert ink(painted(ios, text("end", textAlign="right")))[2] >= 198


def test_spans_keep_their_own_styles_and_views_take_room_among_them(ios):
    inline = red(width=30, height=30, backgroundColor="lime")
    image = painted(ios, text(text("I", color="red"), inline, text("I", color="blue"), fontSize=60))
    row = [image.getpixel((x, 45)) for x in range(200)]
    assert row.index(RED) < row.index(LIME) < row.index(BLUE) and count(image, LIME) >= 29 * 29


def test_a_row_aligns_text_by_its_baseline(ios):
    row = box(text("I", fontSize=60, width=50), text("I"), flexDirection="row", alignItems="baseline")
    image = painted(ios, row)
    assert ink(image.crop((0, 0, 50, 200)))[3] == pytest.approx(ink(image.crop((50, 0, 200, 200)))[3], abs=1)


def test_case_slant_and_decoration(ios):
    plain = painted(ios, text("LOUD"))
    assert painted(ios, text("loud", textTransform="uppercase")) == plain
    assert painted(ios, text("LOUD", fontStyle="italic")) != plain
    assert ink(painted(ios, text("LOUD", textDecorationLine="underline")))[3] > ink(plain)[3]


def test_hangul_and_emoji_take_the_same_room_with_or_without_a_font(ios):
    first = painted(ios, text("가나😀", fontSize=50, alignSelf="flex-start"))
    assert bounds(ios, "#text")[2] == pytest.approx(50 * (0.92 * 2 + 1.25), abs=1)
    # Either the letters are drawn, and so differ, or the reply says that they are not.
    is_named = "no font for 가 나" in ios.ok("take_screenshot")
    assert is_named == (painted(ios, text("다라😀", fontSize=50)) == first)


def test_the_reply_names_what_the_picture_lacks(ios, api):
    sources = [f"{api.url}/gone.png?token=s3cr3t-value", f"{api.url}/page", "ic_launcher"]
    ios.show(
        "Painting.Page",
        nodes=[
            text("\U0010fffd", fontFamily="No Such Font"),
            *(picture("cover", {"uri": uri}) for uri in sources),
        ],
    )
    reply = ios.ok("take_screenshot")
    for part in (
        "no font for",
        "No Such Font is not loaded",
        "gone.png is left out: HTTP 404",
        "not an image",
    ):
        assert part in reply
    assert "ic_launcher is left out" in reply and "s3cr3t" not in reply


def test_only_images_on_screen_are_fetched_and_only_where_the_app_may_connect(lab, ios, api):
    nodes = [
        picture("cover", {"uri": f"{api.url}/moved"}),
        picture("cover", {"uri": f"{api.url}/far"}, top=5000),
    ]
    with lab.launch(offline=True) as offline:
        offline.show("Painting.Stage", nodes=nodes)
        assert "host is offline" in offline.ok("take_screenshot") and api.seen == []
    painted(ios, *nodes)
    assert api.seen == ["GET /moved", "GET /user"]


def test_an_image_reports_its_loading(app, api):
    listeners = dict.fromkeys(("onLoadStart", "onLoad", "onError", "onLoadEnd"), "note")

    def events(source):
        app.show("Painting.Stage", nodes=[picture("cover", source, listeners)])
        eventually(lambda: app.ok("evaluate", code="lab.seen.length") == "3")
        return dict(app.seen())

    loaded = events("halves")
    assert (
        list(loaded) == ["onLoadStart", "onLoad", "onLoadEnd"] and loaded["onLoad"]["source"]["width"] == 40
    )
    assert "HTTP 404" in events({"uri": f"{api.url}/gone.png"})["onError"]["error"]


def test_a_field_shows_its_placeholder_and_never_its_secret(ios):
    def field(**props):
        return painted(ios, node("TextInput", props=props, fontSize=40))

    assert count(field(placeholder="Hill", placeholderTextColor="red"), RED) > 50
    assert count(field(placeholder="Hill", placeholderTextColor="red", value="x"), RED) == 0
    assert field(value="abc", secureTextEntry=True) == field(value="•••")


def test_native_controls_show_their_state(app):
    def switch(value):
        props = {"value": value, "thumbColor": "red", "trackColor": {"true": "lime", "false": "blue"}}
        image = painted(app, box(node("Switch", props=props), alignItems="flex-start"))
        return image.getpixel((14, 14)), image.getpixel((35, 14))

    assert (switch(False), switch(True)) == ((RED, BLUE), (LIME, RED))
    assert ink(painted(app, node("ActivityIndicator")))
    assert not ink(painted(app, node("ActivityIndicator", props={"animating": False})))


def test_an_unknown_native_view_is_a_labelled_box(app):
    image = painted(app, node("Unknown", width=120, height=60))
    assert ink(image) == (0, 0, 120, 60)
    assert len(image.crop((5, 5, 115, 20)).getcolors()) == 1 < len(image.crop((5, 20, 115, 40)).getcolors())


STAND_IN = """module.exports = (native) => ({
  views: {
    LabMap: {
      draw: () => [
        {svg: '<svg viewBox="0 0 2 2"><rect width="1" height="2" fill="red"/></svg>'},
        {path: 'M0 0h10v10h-10z', box: {x: 150, y: 150, width: 10, height: 10}, fill: 'blue'},
      ],
      drawOver: () => [{box: {x: 0, y: 0, width: 10, height: 10}, fill: 0xff00ff00}],
      shownChildren: (view) => view.children.slice(0, 1),
    },
  },
  controls: {font: ({uri}) => native.request('registerFont', 'Own', uri)},
});"""


def test_a_stand_in_draws_its_view_and_loads_a_font(lab, tmp_path):
    (tmp_path / "map.js").write_text(STAND_IN)
    packages = installed_packages(RUNTIME_JS / "headless", "the headless host") / "node_modules"
    font = packages / "@expo-google-fonts/roboto/100Thin/Roboto_100Thin.ttf"
    children = [red(width=20, height=20, backgroundColor="black")] * 2
    with lab.launch(stand_ins=(tmp_path / "map.js",)) as app:
        image = painted(app, node("Unknown", *children, width=100, height=100))
        expected = {(5, 5): LIME, (15, 15): BLACK, (15, 30): RED, (75, 50): WHITE, (155, 155): BLUE}
        assert {point: image.getpixel(point) for point in expected} == expected

        painted(app, text("Hill of WAVES", fontFamily="Own", fontSize=25, alignSelf="flex-start"))
        width = bounds(app, "#text")[2]
        app.call("native", method="font", params={"uri": font.as_uri()})
        assert "not loaded" not in app.ok("take_screenshot") and bounds(app, "#text")[2] < width


def test_a_modal_lies_over_later_views_and_outside_its_parents_clip(app):
    modal = node("Modal", red(marginTop=300), props={"transparent": True})
    app.show(
        "Painting.Page", nodes=[box(modal, overflow="hidden"), node("View", flex=1, backgroundColor="blue")]
    )
    image = screenshot(app)
    assert (image.getpixel((50, 350)), image.getpixel((150, 350))) == (RED, BLUE)


def test_an_alert_and_the_keyboard_cover_the_app_until_they_go(app):
    field = node("TextInput", props={"testID": "field"}, marginTop=100, height=40)
    app.show("Painting.Page", nodes=[node("View", field, flex=1, backgroundColor="blue")])
    before = screenshot(app)
    app.ok("evaluate", code="require('react-native').Alert.alert('Sure?', 'Really', [{text: 'Yes'}])")
    alerted = screenshot(app)
    assert min(alerted.getpixel((80, alerted.height // 2 - 20))) > 200 and alerted.getpixel((5, 200))[2] < 220
    app.ok("""tap ':text("Yes")'""")
    assert screenshot(app) == before
    app.ok("tap #field")
    assert min(screenshot(app).getpixel((1, 700))) > 200


def test_a_warning_paints_no_toast(app):
    app.show("Painting.Page", nodes=[])
    before = screenshot(app)
    app.ok("evaluate", code="console.error('boom'); await new Promise((done) => setTimeout(done, 50))")
    assert ImageChops.difference(screenshot(app), before).getbbox() is None


def test_a_covered_screen_is_not_painted_and_a_header_is(example, tmp_path):
    top = example.data("get_orientation")["insets"]["top"]
    header = (0, top + 4, 390, top + 40)
    assert len(screenshot(example).crop(header).getcolors()) == 1
    example.log_in()
    example.ok("take_screenshot", path=str(tmp_path / "feed.png"))
    assert ink(screenshot(example).crop(header))
    example.ok("navigate Detail --params '{\"id\": 1}'")
    assert len(screenshot(example).crop((0, 500, 390, 800)).getcolors()) == 1
    example.ok("navigate back")
    assert "matches" in example.ok("take_screenshot", baseline=str(tmp_path / "feed.png"))


def test_a_button_has_its_colour_back_right_after_a_tap(example):
    example.log_in()
    like = "'#like:first-of-type'"
    example.ok(f"tap {like}")
    assert screenshot(example, like).getpixel((6, 24)) == (0x43, 0x38, 0xCA)
