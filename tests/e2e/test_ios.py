"""A stub of simctl and the real idb, whose touches go to the headless app at the point that idb was given."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image

from tests.support.hardware.benches import caller_with_no_app, ios_bench
from tests.support.hardware.glass import APP_ID, app_on_device
from tests.support.hardware.simulator import TWIN, UDID
from tests.support.hardware.stubs import PLAYABLE, Said


@pytest.fixture(scope="module")
def bench(portal, tmp_path_factory):
    with ios_bench(portal, tmp_path_factory.mktemp("ios")) as simulator:
        yield simulator


@pytest.fixture(scope="module")
def running(lab, bench):
    with app_on_device(lab, "ios") as driver:
        bench.driver = driver
        yield driver


@pytest.fixture(scope="module")
def user(portal, bench, tmp_path_factory):
    with caller_with_no_app(portal, tmp_path_factory.mktemp("user")) as driver:
        yield driver


@pytest.fixture
def simulator(portal, bench, running):
    bench.reset()
    portal.call(bench.turn, 1)
    running.show("Native")
    return bench


@pytest.mark.parametrize(
    ("number", "name"), [(1, "portrait"), (2, "upside-down"), (3, "landscape-right"), (4, "landscape-left")]
)
def test_a_tap_and_a_crop_find_a_small_button_in_each_orientation(portal, running, simulator, number, name):
    portal.call(simulator.turn, number)
    assert running.data("get_orientation")["turned"] == name
    text = running.ok("tap #dot --native")
    assert "through idb" in text and "count: 0 → 1" in text
    [crop] = running.reply("take_screenshot #dot").result.images()
    assert Image.open(io.BytesIO(crop)).getcolors() == [(400, (255, 0, 0))]


def test_both_ends_of_a_swipe_are_turned(running, simulator):
    assert "landscape-right, 844x390 points" in running.ok("device rotate landscape-right")
    running.ok("swipe #card --direction left")
    assert simulator.hid == [("swipe", (220, 210), (60, 210), 0.4)]
    assert running.seen() == ["card"]


def test_an_unknown_orientation_is_an_error(portal, running, simulator):
    portal.call(simulator.turn, 3)
    simulator.orientation = 1
    assert "orientation is unknown" in running.fails("tap #dot --native")
    assert "which way up is unknown" in running.ok("get_orientation")
    portal.call(simulator.turn, 1)
    simulator.faults["spawn"] = Said(err="Unable to lookup in current state", code=149)
    assert "orientation is unknown" in running.fails("tap #dot --native")
    assert simulator.touches == []


def test_a_sheet_is_tapped_from_its_own_corner_unless_it_floats(running, simulator):
    running.show("Native.Sheet")
    simulator.sheet_top = 57
    running.call("native", method="setSheetSize", params={"size": [390, 844 - 57]})
    assert "count: 0 → 1" in running.ok("tap #dot --native")
    running.call("native", method="setSheetSize", params={"size": [300, 400]})
    assert "floating sheet" in running.fails("tap #dot --native")


def test_holds_double_taps_and_text_use_idbs_units(running, simulator):
    running.ok("tap #dot --native --hold-ms 700")
    assert running.seen() == ["long press"]
    assert "count: 0 → 1 → 2" in running.ok("tap #dot --native --count 2")
    assert 'value="-n 1"' in running.ok("type_text #field --native", text="-n 1")
    assert "Nothing was typed" in running.fails("type_text #field café --native")


def test_an_alerts_button_is_found_in_the_systems_tree(running, simulator):
    running.ok("tap #confirm")
    assert "through idb" in running.ok("""tap ':text("Keep")'""")
    assert running.seen() == ["keep"]


def test_twin_simulators_are_told_apart_or_refused(running, simulator):
    simulator.booted, simulator.running = [UDID, TWIN], [TWIN]
    assert f"device   {TWIN}" in running.ok("status")
    simulator.running = [UDID, TWIN]
    assert "Say which: `device use ID`" in running.fails("take_screenshot")


def test_a_physical_iphone_says_what_is_not_possible(running, simulator, monkeypatch):
    hub = running.session.hub
    monkeypatch.setattr(hub, "apps", [replace(app, over_lan=True) for app in hub.apps])
    assert running.fails("take_screenshot").startswith(
        "On a physical iPhone, rnmcp cannot take a screenshot."
    )
    assert "count: 0 → 1" in running.ok("tap #dot")
    assert "390x844 points" in running.ok("get_orientation")
    assert simulator.calls == []


def test_a_dialog_is_tapped_with_no_app(portal, user, simulator):
    assert user.ok("device list") == f"1 device\n  {UDID} (ios simulator, iPhone 16, 18.0)"
    portal.call(simulator.open_dialog, "Open in Shop?", "Cancel", "Open")
    ref = user.ok("describe_ui --native").rpartition("ref=")[2].split("]")[0]
    user.ok(f"tap {ref}")
    assert simulator.pressed == ["Open"]
    assert "390x844 pixels" in user.ok("take_screenshot")


def test_each_action_reaches_the_simulator(user, simulator):
    link = """shop://cart?a=1&b="two"&c='3'&d=$(touch owned)"""
    user.ok("navigate", to=link)
    for line in ("location 37.5,-127", "appearance dark", "grant photos", "stop", "stop", "key home"):
        user.ok(f"device {line}")
    assert [call for call in simulator.calls if call[0] in ("openurl", "location", "ui", "privacy")] == [
        ["openurl", UDID, link],
        ["location", UDID, "set", "37.5000000,-127.0000000"],
        ["ui", UDID, "appearance", "dark"],
        ["privacy", UDID, "grant", "photos", APP_ID],
    ]
    assert (simulator.running, simulator.hid) == ([], ["HOME"])
    assert "navigate back" in user.fails("device key back")
    assert "no permission 'notifications'" in user.fails("device grant notifications")
    assert "failed to open" in user.fails("device open nowhere://x")


def test_files_stay_inside_the_apps_data_and_go_with_it(user, simulator, tmp_path):
    (file := tmp_path / "a.pdf").write_text("pages")
    user.ok("device push_file", value=str(file))
    assert (simulator.container / "Documents/a.pdf").read_text() == "pages"
    assert "inside the app's data" in user.fails("device push_file --to ../a.pdf", value=str(file))
    assert "Cannot copy a.pdf" in user.fails("device push_file --to Documents/a.pdf/b", value=str(file))

    (kept := tmp_path / "Documents").mkdir()
    simulator.faults["get_app_container"] = str(tmp_path)
    assert "names no data folder" in user.fails(f"device clear_data {APP_ID}")
    simulator.faults.clear()
    assert "keychain" in user.ok(f"device clear_data {APP_ID}")
    assert kept.is_dir() and list((simulator.container / "Documents").iterdir()) == []


def test_a_video_is_finished_before_it_is_moved(user, simulator, tmp_path):
    user.ok("device start_video")
    assert "already recording" in user.fails("device start_video")
    user.ok("device stop_video", value=str(file := tmp_path / "run.mp4"))
    assert file.read_text() == PLAYABLE and "--codec=h264" in simulator.called("io")[0]
    simulator.faults["io"] = Said(err="Host recording is already in progress", code=16)
    assert "already in progress" in user.fails("device start_video")


def test_logs_has_this_simulators_crash_reports(user, simulator, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (folder := tmp_path / "Library/Logs/DiagnosticReports").mkdir(parents=True)
    ours, daemons = {"bundleID": APP_ID}, {"app_name": "backboardd"}
    for number, (udid, head, symbol) in enumerate(
        [(UDID, ours, "-[Cart total]"), (TWIN, ours, "elsewhere"), (UDID, daemons, "elsewhere")]
    ):
        report = {
            "coalitionName": f"com.apple.CoreSimulator.SimDevice.{udid}",
            "exception": {"type": "EXC_CRASH", "signal": "SIGABRT"},
            "faultingThread": 0,
            "threads": [{"frames": [{"imageIndex": 0, "imageOffset": 1, "symbol": symbol}]}],
            "usedImages": [{"name": "Shop"}],
        }
        (folder / f"{number}.ips").write_text(f"{json.dumps(head)}\n{json.dumps(report, indent=2)}")
    (folder / "half.ips").write_text("{")
    text = user.ok("logs")
    assert "EXC_CRASH (SIGABRT)\n  Shop -[Cart total]" in text and "elsewhere" not in text
