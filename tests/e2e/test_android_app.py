"""The real adb and a stand-in device, whose touches go to the headless app at the pixel that adb got."""

import io
import shutil
from dataclasses import replace

import pytest
from PIL import Image

from tests.support.hardware.benches import android_bench
from tests.support.hardware.glass import app_on_device
from tests.support.hardware.phone import HEIGHT, STATUS_BAR, WIDTH
from tests.support.hardware.stubs import Said


@pytest.fixture(scope="module")
def bench(portal, tmp_path_factory):
    with android_bench(portal, tmp_path_factory.mktemp("android")) as started:
        yield started


@pytest.fixture(scope="module")
def running(lab, bench):
    with app_on_device(lab, "android") as driver:
        bench.emulator.driver = driver
        yield driver


@pytest.fixture
def phone(portal, bench, running):
    bench.emulator.reset()
    running.call("native", method="setEdgeToEdge", params={"isOn": False})
    running.show("Native")
    return bench.emulator


def go_edge_to_edge(phone):
    phone.is_edge_to_edge = True
    phone.driver.call("native", method="setEdgeToEdge", params={"isOn": True})


@pytest.mark.parametrize(("turns", "is_edge_to_edge"), [(0, False), (0, True), (1, False), (1, True)])
def test_a_native_tap_and_a_crop_find_a_small_button(running, phone, turns, is_edge_to_edge):
    phone.turns = turns
    if is_edge_to_edge:
        go_edge_to_edge(phone)
    text = running.ok("tap #dot --native")
    assert "through adb, settled in" in text and "count: 0 → 1" in text and '"count 1"' in text
    [crop] = running.reply("take_screenshot #dot").result.images()
    assert Image.open(io.BytesIO(crop)).getcolors() == [(400, (255, 0, 0))]


def test_the_stand_in_misses_where_the_status_bar_is_miscounted(running, phone):
    phone.is_edge_to_edge = True
    assert "nothing happened" in running.ok("tap #dot --native")
    assert phone.touches == [(70, 110 + STATUS_BAR)]


def test_a_place_in_a_screenshot_is_a_target(running, phone):
    [whole] = running.reply("take_screenshot").result.images()
    image = Image.open(io.BytesIO(whole))
    assert image.size == (WIDTH, HEIGHT - STATUS_BAR) and image.getpixel((70, 110)) == (255, 0, 0)
    assert "count: 0 → 1" in running.ok("tap 70,110 --native")


def test_a_baseline_ignores_the_clock(running, phone, tmp_path):
    go_edge_to_edge(phone)
    running.ok("take_screenshot", path=(file := str(tmp_path / "home.png")))
    assert running.ok("take_screenshot", baseline=file).startswith("matches the baseline\n")


def test_the_checks_come_before_a_native_touch(running, phone):
    assert "is disabled" in running.fails("tap #locked --native")
    assert phone.touches == []
    running.ok("tap #dot --native --hold-ms 700")
    assert running.seen() == ["long press"]


def test_a_native_gesture_goes_through_the_device_by_itself(running, phone):
    assert "through adb" not in running.ok("tap #dot")
    assert "through adb" in running.ok("tap #card")
    assert running.seen() == ["card"]
    assert "through adb" in running.ok("swipe #card --direction left --distance 500")
    assert phone.called("input")[-1] == ["swipe", "420", "702", "0", "702", "400"]
    assert running.seen() == ["card"]


def test_an_alerts_button_is_found_in_the_systems_tree(running, phone):
    assert "Alert" in running.ok("tap #confirm")
    assert "through adb" in running.ok("""tap ':text("Delete")'""")
    assert running.seen() == ["delete"]


def test_text_reaches_the_field_as_text(running, phone):
    text = """a b&c; $(reboot) 'q' "%s" `x` -1"""
    reply = running.ok("type_text #field --native", text=text)
    assert "through adb" in reply and "the app changed" not in reply
    assert "Nothing was typed" in running.fails("type_text #field 안녕 --native")
    assert running.data("query_selector #field")["elements"][0]["value"] == text


def test_an_app_behind_a_system_dialog_is_not_tapped(portal, running, phone):
    portal.call(phone.open_dialog, "Allow Shop to take pictures?", "Allow")
    assert "not in front" in running.fails("tap #dot")
    assert "not in front" in running.ok("describe_ui")
    ref = running.ok("describe_ui --native").rpartition("ref=")[2].split("]")[0]
    assert "settled in" in running.ok(f"tap {ref}")
    assert phone.pressed == ["Allow"]
    assert "count: 0 → 1" in running.ok("tap #dot")


def test_the_app_is_paired_with_the_twin_that_runs_it(bench, running, phone):
    with bench.second_phone("Headless") as (twin, _):
        assert "device   emulator-5554 (android emulator" in running.ok("status")
        assert "count: 0 → 1" in running.ok("tap #dot --native")
        phone.faults["logcat"] = "nothing"
        assert "Say which: `device use ID`" in running.fails("tap #dot --native")
        running.ok("device use emulator-5554")
        assert "count: 1 → 2" in running.ok("tap #dot --native")
    assert twin.touches == []


def test_an_app_on_wi_fi_is_paired_only_with_a_phone_that_shows_its_mark(running, phone, monkeypatch):
    hub = running.session.hub
    monkeypatch.setattr(hub, "apps", [replace(app, over_lan=True) for app in hub.apps])
    shutil.rmtree(running.session.settings.home / "devices/choices", ignore_errors=True)
    assert "count: 0 → 1" in running.ok("tap #dot --native")
    for log in ("that of a twin", Said(err="logcat: unexpected EOF", code=1)):
        phone.faults["logcat"] = log
        assert "attach it with `adb connect`" in running.fails("tap #dot --native")
    assert len(phone.touches) == 1


def test_a_missing_adb_is_named_with_its_install_command(running, phone, monkeypatch):
    monkeypatch.setattr("rnmcp_cli.devices.programs.find_program", lambda name: None)
    text = running.fails("tap #card")
    assert "recognised by native code" in text and "apt install adb" in text
    assert "count: 0 → 1" in running.ok("tap #dot")
    assert "412x915 points" in running.ok("get_orientation")


def test_a_split_screen_is_refused(running, phone):
    whole = [WIDTH, HEIGHT]
    running.call("native", method="setSizes", params={"window": [WIDTH, 450], "screen": whole})
    assert "shares the display" in running.fails("tap #dot --native")
    running.call("native", method="setSizes", params={"window": whole, "screen": whole})


def test_reload_returns_with_the_new_run_on_screen(running, phone):
    assert running.ok("device reload").startswith("reloaded; connected as")
    assert "#email" in running.ok("describe_ui")
