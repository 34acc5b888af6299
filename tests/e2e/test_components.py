"""`describe_component` and `render_component` beside a running app, and with none."""

import io

import pytest
from PIL import Image

from rnmcp_cli.commands.dispatch import dispatch
from rnmcp_cli.commands.session import Session
from tests.support.lab import place_of

UNUSED = """import { useTheme } from '@react-navigation/native';
import { Text } from 'react-native';
export default ({ size }: { size: number }) => (
  <Text style={{ width: size, height: size, backgroundColor: useTheme().colors.primary }} />
);
"""


@pytest.fixture(scope="module")
def app(lab):
    """A preview runs on Node whatever the app does, so one engine is enough, and Hermes the harder one."""
    with lab.launch("android", "hermes") as driver:
        driver.ok("expect #email --timeout-ms 60000")
        yield driver


def picture_of(reply):
    assert reply.exit_code == 0, reply.text
    [png] = reply.result.images()
    return Image.open(io.BytesIO(png))


def test_a_mounted_component_is_described_and_drawn_with_the_apps_own_data(example):
    assert "none mounted" in example.ok("describe_component PostRow")
    example.log_in()
    text = example.ok("describe_component PostRow")
    assert "src/components/PostRow.tsx:8" in text and "from src/screens/FeedScreen.tsx:" in text
    assert "<PostRow post={post} onOpen={onOpen} />" in text and 'title: "오늘의 소금빵"' in text
    assert "// src/api.ts\ntype Post = {" in text and "const [liked, setLiked]" in text
    assert "PostRow.tsx: PostRow ×" in example.ok("describe_component")

    example.ok("profile_renders start --library")
    page = example.data("render_component PostRow --format html")["html"]
    assert "오늘의 소금빵" in page and "좋아요 12" in page and "좋은 아침" not in page
    # The user is in a store, and the preview's own app has never logged in.
    assert "demo@example.com" in example.ok(
        "render_component ProfileModal --format html", props={"visible": True}
    )
    assert example.data("profile_renders stop")["renders"] == 0


def test_untyped_props_are_inferred_and_a_private_context_and_children_are_carried_over(app):
    app.show("Previews.Chips")
    text = app.ok("describe_component Chip")
    assert "## Props (inferred from live props" in text and "  count?: number;" in text
    assert "2 mounted" in text and "Not exported" in text
    picture = picture_of(app.reply("render_component Chip"))
    assert (picture.width, picture.getpixel((2, 2))) == (400, (0x0A, 0x7D, 0x3C))
    page = app.data("render_component Chip --format html")["html"]
    assert "&lt;script&gt;" in page and "<script" not in page and page.count("</style>") == 1
    assert 'role="switch"' in page and "data:image/png" in page


def test_a_page_masks_secrets(app):
    page = app.data("render_component ErrorNotice --format html", props={"message": "at /a?token=abc12345"})
    assert "token=•••" in page["html"]


def test_a_render_error_has_its_line(app):
    text = app.fails("render_component Broken")
    assert place_of("Previews.js", "reads a missing prop") in text and "`props` lacks user" in text


def test_a_screen_that_is_not_mounted_gets_a_navigator_and_the_whole_screen(app):
    reply = app.reply("render_component DetailScreen", props={"route": {"params": {"id": 1}}})
    assert picture_of(reply).height > 800 and "lacks" not in reply.text


def test_a_route_reaches_the_hook_too_and_its_lack_is_explained(app):
    assert '{"route": {"params"' in app.fails("render_component Routed")
    assert ">post 7<" in app.ok(
        "render_component Routed --format html", props={"route": {"params": {"id": 7}}}
    )


def test_what_a_component_loads_is_waited_for(app):
    assert ">loaded<" in app.ok("render_component Late --format html")


def test_sample_props_arrive_as_they_were_and_raise_no_warning(app):
    app.show("Previews.Pair")
    text = app.ok("render_component Stacked --format html")
    assert ">two<" in text and ">Infinity<" in text and "unique" not in text


def test_a_context_that_the_preview_also_has_gets_the_running_apps_data(app):
    app.ok("evaluate", code="void require('screens/Account')")
    app.ok("tap #enter")
    text = app.ok("render_component Greeting --format html")
    assert "with no props" in text and "Hello Mina" in text


def test_a_nameless_export_is_not_counted_as_its_neighbour(app):
    app.show("Nameless")
    assert "screens/Nameless.js: Unshown, Nameless ×1" in app.ok("describe_component")


def test_a_preview_reaches_no_backend_unless_it_is_mocked(app, api):
    props = {"url": f"{api.url}/orders"}
    text = app.ok("render_component Poster --format html", props=props)
    assert "not sent" in text and "offline" in text
    app.ok("network_mock /orders --body accepted")
    try:
        assert ">accepted<" in app.ok("render_component Poster --format html", props=props)
        assert "1 hit" not in app.ok("network_mock")
    finally:
        app.ok("network_mock --remove")
    assert not api.seen


def test_with_no_app_a_file_that_nothing_imports_is_drawn_inside_the_providers(lab):
    (lab.folder / "src/components/Unused.tsx").write_text(UNUSED)

    async def render(**arguments):
        async with Session(lab.folder, lab.settings) as session:
            return await dispatch(session, "render_component", arguments)

    picture = picture_of(lab.portal.call(lambda: render(name="Unused", props={"size": 30})))
    accent = (lab.folder / "src/theme.ts").read_text().lower()
    assert picture.size == (60, 60) and "#{:02x}{:02x}{:02x}".format(*picture.getpixel((30, 30))) in accent
    assert picture_of(lab.portal.call(lambda: render(name="Tall"))).height == 1500
