"""The real adb, a stand-in device, and no app connected."""

import io
import os

import pytest
from PIL import Image

from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.android.reverse import keep_reversed
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.presence import in_background
from tests.support.hardware.benches import android_bench, caller_with_no_app
from tests.support.hardware.glass import APP_ID
from tests.support.hardware.stubs import PLAYABLE, Said
from tests.support.lab import eventually, free_port


@pytest.fixture(scope="module")
def bench(portal, tmp_path_factory):
    with android_bench(portal, tmp_path_factory.mktemp("android")) as started:
        yield started


@pytest.fixture(scope="module")
def user(portal, bench, tmp_path_factory):
    with caller_with_no_app(portal, tmp_path_factory.mktemp("user")) as driver:
        yield driver


@pytest.fixture
def phone(bench):
    bench.emulator.reset()
    return bench.emulator


def test_a_deep_link_arrives_whole(user, phone):
    link = """shop://cart?a=1&b="two"&c='3'&d=$(touch owned)&e=`touch owned`;f=가 나|x>owned"""
    assert user.ok("navigate", to=link).startswith("opened shop://cart")
    [start] = phone.called("am")
    assert start[-4:] == ["-d", link, "-p", APP_ID]
    assert not (phone.adbd.root / "owned").exists()


def test_a_link_that_no_app_takes_fails_without_its_token(user, phone):
    text = user.fails("device open nowhere://x?token=s3cr3t-value")
    assert "unable to resolve Intent" in text and "s3cr3t" not in text


def test_a_screenshot_has_a_pixel_for_each_point(user, phone):
    [image] = user.reply("take_screenshot").result.images()
    assert Image.open(io.BytesIO(image)).size == (412, 915)


def test_an_exec_out_that_fails_with_exit_code_0_is_an_error(user, phone):
    phone.faults["screencap"] = Said(err="Capturing failed: no display", code=1)
    assert (
        user.fails("take_screenshot") == "`screencap` failed on emulator-5554: Capturing failed: no display"
    )
    phone.faults["screencap"] = Said(b"\x89PNG\r\n\x1a\n cut off")
    assert "not a whole PNG" in user.fails("take_screenshot")


def test_an_unauthorized_device_is_named_and_never_a_candidate(bench, user, phone):
    with bench.second_phone("Pixel 9", is_authorized=False) as (_, serial):
        assert f"{serial} (android phone) is unauthorized. Unlock it" in user.ok("device list")
        assert "unauthorized" in user.ok("status")
        assert "Allow USB debugging" in user.fails(f"device key home --id {serial}")
        user.ok("device key home")
    assert phone.called("input") == [["keyevent", "3"]]


def test_two_devices_need_a_choice(bench, user, phone):
    with bench.second_phone("Pixel 9") as (other, serial):
        refusal = user.fails("device key back")
        assert (
            refusal.startswith("2 devices are attached") and serial in refusal and "emulator-5554" in refusal
        )
        user.ok('device use "pixel 9"')
        user.ok("device key back")
        assert "unless it is an emulator" in user.fails("device location 1,2")
    assert (phone.called("input"), other.called("input")) == ([], [["keyevent", "4"]])


def test_the_reverse_rule_comes_back_after_a_replug(portal, bench, user):
    port = user.session.settings.port
    user.ok("status")
    with (
        bench.reaching(port),
        portal.wrap_async_context_manager(in_background(keep_reversed(port))),
        bench.second_phone("Pixel 9") as (other, serial),
    ):
        eventually(lambda: other.adbd.reversed)
        bench.adb("disconnect", serial)
        other.adbd.reversed.clear()
        bench.plug_in(serial)
        eventually(lambda: other.adbd.reversed)
        answer = portal.call(other.adbd.dial, port, b"GET /app HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b"rnmcp-hub" in answer


def test_a_single_command_restores_the_reverse_rule(user, phone):
    phone.adbd.reversed.clear()
    user.fails("describe_ui")
    end = f"tcp:{user.session.settings.port}"
    assert phone.adbd.reversed == {end: end}


def test_a_system_dialog_is_described_and_tapped(portal, user, phone):
    portal.call(phone.open_dialog, 'Allow "Shop"\nto take pictures?', "Allow", "Deny")
    text, field, allow, deny = user.ok("describe_ui --native").split("\n")
    assert text == r'text "Allow \"Shop\"\nto take pictures?"'
    assert field.endswith('#edit value="•••" secure')
    ref = deny.split("=")[1].split("]")[0]
    assert user.ok(f"tap {ref}").startswith(f'tapped {ref} "DENY" through adb\nscreen\n  text "Home"')
    assert phone.pressed == ["Deny"]

    portal.call(phone.open_dialog, "Allow Shop to record audio?", "Allow", "Deny")
    assert "is gone" in user.fails(f"tap {ref}")
    assert allow not in user.ok("describe_ui --native")
    assert phone.pressed == ["Deny"]


def test_a_native_field_is_replaced_and_swiped_over(user, phone):
    ref = user.ok("describe_ui --native").split("ref=")[1].split("]")[0]
    assert "100%sure" not in user.ok(f"type_text {ref} --submit", text="100%sure a&b")
    _, erasing, *typing = phone.called("input")
    assert erasing.count("67") == len("hunter2")
    assert typing == [["text", "100%"], ["text", "s"], ["text", "ure%sa&b"], ["keyevent", "66"]]
    user.ok("swipe --direction up --native")
    assert phone.called("input")[-1] == ["swipe", "618", "2196", "618", "549", "400"]


def test_a_screen_that_never_rests_has_no_tree(user, phone):
    phone.faults["uiautomator"] = Said(err="ERROR: could not get idle state.")
    assert "something is animating" in user.fails("describe_ui --native")


def test_only_a_named_and_installed_app_is_erased(user, phone):
    assert f"device clear_data {APP_ID}" in user.fails("device clear_data")
    assert f"Did you mean {APP_ID}?" in user.fails("device clear_data com.example.shoq")
    assert "not installed" in user.fails("device stop", value=f"{APP_ID}; pm clear com.example.bank")
    user.ok(f"device clear_data {APP_ID}")
    assert [words for words in phone.called("pm") if words[0] != "list"] == [["clear", APP_ID]]
    phone.faults["am"] = Said("Error: Activity class does not exist.")
    assert "does not exist" in user.fails("device launch com.example.bank")


@pytest.mark.parametrize(
    ("line", "program", "words"),
    [
        ("device stop", "am", ["force-stop", APP_ID]),
        ("device grant camera", "pm", ["grant", APP_ID, "android.permission.CAMERA"]),
        ("device revoke location", "pm", ["revoke", APP_ID, "android.permission.ACCESS_FINE_LOCATION"]),
        ("device appearance Dark", "cmd", ["uimode", "night", "yes"]),
        ("device location -33.5,151", "console", ["geo", "fix", "151.0000000", "-33.5000000"]),
        ("device rotate auto", "settings", ["put", "system", "accelerometer_rotation", "1"]),
    ],
)
def test_each_action_reaches_the_device(user, phone, line, program, words):
    user.ok(line)
    assert phone.called(program)[-1] == words


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("device key bakc", "Did you mean back?"),
        ("device grant microphone", "has not requested permission android.permission.RECORD_AUDIO"),
        ("device location 127,37", "latitude comes first"),
        ("device rotate sideways", "takes landscape, portrait"),
        ("device resize 375x667", "An Android device cannot change its screen size"),
        ("device push_file missing.txt", "is not a file"),
        ("device stop_video none.mp4", "is not recording"),
        ("tap 500,100 --native", "outside the screen"),
    ],
)
def test_a_wrong_order_says_what_is_wrong(user, phone, line, said):
    assert said in user.fails(line)


def test_a_launch_says_whether_the_app_has_connected(user, phone, monkeypatch):
    assert f"{APP_ID} (this project)" in user.ok("device apps")
    monkeypatch.setattr("rnmcp_cli.commands.native.app_actions.ARRIVAL_SECONDS", 0.1)
    monkeypatch.setattr("rnmcp_cli.commands.native.app_actions.has_footer", lambda folder: True)
    assert user.ok("device reload").startswith(f"restarted {APP_ID}, but the app has not connected")
    assert [words[-1] for words in phone.called("am")] == [APP_ID, f"{APP_ID}/.MainActivity"]
    assert user.ok("device launch com.example.bank") == "launched com.example.bank"


def test_rotation_is_read_back(user, phone, monkeypatch):
    assert "landscape-left, 915x412 points, scale 3, insets top 24" in user.ok("device rotate landscape")
    assert user.data("get_orientation")["orientation"] == "landscape"
    phone.is_locked_upright = True
    monkeypatch.setattr("rnmcp_cli.commands.native.device_actions._TURN_SECONDS", 0)
    assert "still landscape" in user.fails("device rotate portrait")


def test_files_and_media_keep_their_names(user, phone, tmp_path):
    file = tmp_path / "a b&'c'.png"
    file.write_bytes(content := os.urandom(100_000))
    assert user.ok("device push_file", value=str(file)) == f"copied to /sdcard/Download/{file.name}"
    user.ok("device add_media", value=str(file))
    for folder in ("Download", "DCIM"):
        assert (phone.adbd.root / "sdcard" / folder / file.name).read_bytes() == content
    assert phone.called("am")[0][-1].endswith("/sdcard/DCIM/a%20b%26%27c%27.png")


def test_a_video_is_finished_before_it_is_copied(user, phone, tmp_path):
    assert "30 minutes" in user.ok("device start_video")
    assert "already recording" in user.fails("device start_video")
    user.ok("device stop_video", value=str(file := tmp_path / "new" / "run.mp4"))
    assert file.read_text() == PLAYABLE
    assert "exists" in user.fails("device stop_video", value=str(file))
    phone.faults["screenrecord"] = Said(err="Unable to get output buffers", code=1)
    assert "Unable to get output buffers" in user.fails("device start_video")


def test_logs_has_the_recent_native_crashes_of_this_app(user, phone):
    def java(package, seconds_ago, message):
        lines = ["FATAL EXCEPTION: main", f"Process: {package}, PID: 7", message, "\tat a.B.c(B.kt:9)"]
        phone.crash(package, seconds_ago, "AndroidRuntime", *lines)

    java(APP_ID, 5000, "java.lang.Error: yesterday")
    java("com.example.bank", 9, "java.lang.Error: another app")
    java(APP_ID, 8, "java.lang.IllegalStateException: password=hunter2")
    tombstone = [
        f"pid: 7, name: mqt_js  >>> {APP_ID} <<<",
        "signal 11 (SIGSEGV)",
        "  #00 pc 0001 libhermes.so",
    ]
    phone.crash(APP_ID, 3, "DEBUG   ", "*** *** *** ***", *tombstone)
    text = user.ok("logs")
    assert "IllegalStateException: password=•••\n  at a.B.c(B.kt:9)" in text
    assert "signal 11 (SIGSEGV)\n  #00 pc 0001 libhermes.so" in text
    assert "yesterday" not in text and "another app" not in text


def test_a_hanging_adb_is_ended_with_an_error(portal, phone):
    # It waits for ever for a device that is not there.
    with pytest.raises(RnmcpError, match=r"adb did not finish within 0\.5 s and was ended"):
        portal.call(lambda: Adb("gone").run("logcat", "-d", seconds=0.5))
    with pytest.raises(RnmcpError, match="gone is no longer attached"):
        portal.call(Adb("gone").shell, "true")


def test_only_a_command_for_a_device_starts_the_adb_server(bench, user, monkeypatch):
    bench.adb("kill-server")
    with monkeypatch.context() as patch:
        # The bench's own port always accepts, and passes on what it can.
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
        assert "emulator" not in user.ok("status")
    eventually(lambda: "emulator-5554 (android emulator, Headless)" in user.ok("device list"))
