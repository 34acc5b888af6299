"""take_screenshot on the headless host: crops, refs, files and baselines."""

import io

import pytest
from PIL import Image

RED = (255, 0, 0)


@pytest.fixture(scope="module")
def running(lab):
    with lab.launch() as driver:
        yield driver


@pytest.fixture
def app(running):
    running.show("Native")
    return running


def image_of(reply):
    [png] = reply.result.images()
    return Image.open(io.BytesIO(png))


def test_a_pixel_is_a_point_and_the_reply_says_what_drew_it(app):
    reply = app.reply("take_screenshot")
    assert "headless rendering" in reply.text
    assert image_of(reply).size == (390, 844) and image_of(reply).getpixel((70, 110)) == RED


def test_a_target_is_cut_out_at_any_scale(app):
    assert image_of(app.reply("take_screenshot #dot")).getcolors() == [(20 * 20, RED)]
    assert image_of(app.reply("take_screenshot #dot --scale 3")).getcolors() == [(60 * 60, RED)]
    assert "Nothing matches #dog" in app.fails("take_screenshot #dog")


def test_refs_are_drawn_around_their_elements(app):
    plain, marked = (image_of(app.reply("take_screenshot", refs=refs)) for refs in (False, True))
    edge_of_card, nowhere = (140, 239), (300, 600)
    assert marked.getpixel(edge_of_card) != plain.getpixel(edge_of_card)
    assert marked.getpixel(nowhere) == plain.getpixel(nowhere)


def test_a_baseline_shows_what_changed_and_where(app, tmp_path):
    file = str(tmp_path / "shots" / "첫 화면.png")
    assert app.reply("take_screenshot", path=file).result.images() == []
    assert app.ok("take_screenshot --refs", baseline=file).startswith("matches the baseline\n")
    app.ok("tap #dot")
    reply = app.reply("take_screenshot", baseline=file)
    assert reply.exit_code == 1 and reply.text.startswith("differs from the baseline: ")
    x, y = map(int, reply.text.split("within ")[1].split()[0].split(","))
    assert 120 <= x < 220 and 100 <= y < 120
    assert image_of(reply).size == (390, 844)
    assert app.data("take_screenshot --tolerance 1", baseline=file)["changed_percent"] > 0
    assert "which is 390x844 pixels" in app.fails("take_screenshot #dot", baseline=file)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_any_plain_png_is_a_baseline(app, tmp_path, mode):
    Image.new("RGB", (20, 20), RED).convert(mode).save(file := tmp_path / "dot.PNG")
    assert app.data("take_screenshot #dot", baseline=str(file))["matches"] is True
    Image.new("RGB", (20, 20), "blue").convert(mode).save(file)
    assert "400 pixels (100%)" in app.fails("take_screenshot #dot", baseline=str(file))


def test_a_missing_or_broken_baseline_is_never_a_pass(app, tmp_path):
    file = tmp_path / "home.png"
    assert "There is no baseline" in app.fails("take_screenshot", baseline=str(file))
    assert not file.exists()
    file.write_text("version https://git-lfs.github.com/spec/v1")
    assert "not a whole PNG" in app.fails("take_screenshot", baseline=str(file))
    assert "one file" in app.fails("take_screenshot", baseline=str(file), path=str(file))


def test_only_a_screenshot_is_overwritten(app, tmp_path):
    Image.new("RGB", (8, 8)).save(icon := tmp_path / "icon.png")
    before = icon.read_bytes()
    assert "so it is kept" in app.fails("take_screenshot", path=str(icon))
    assert icon.read_bytes() == before
    assert "must end in .png" in app.fails("take_screenshot", path=str(tmp_path / "App.tsx"))
    assert "Cannot write" in app.fails("take_screenshot", path=str(icon / "inside.png"))
    for target in ("#dot", "#card"):
        app.ok(f"take_screenshot {target}", path=str(shot := tmp_path / "shot.png"))
    assert Image.open(shot).size == (200, 60)
