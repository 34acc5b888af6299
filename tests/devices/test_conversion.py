"""From an app's points to a device's, for the releases and hardware that the stand-ins do not play."""

from dataclasses import replace

import pytest

from rnmcp_cli.devices.android import display, tree
from rnmcp_cli.devices.android.adb import parse_devices
from rnmcp_cli.devices.geometry import Insets, Point, Screen
from rnmcp_cli.devices.ios import panel
from rnmcp_cli.devices.window import Window
from rnmcp_cli.errors import RnmcpError

WINDOW = Window(400, 800, 400, 800, 2.5, 1, Point(0, 0), False, 24, None)
ANDROID_16 = "InsetsSource id=a type=statusBars frame=[0,0][1000,60] visible=true flags="
ANDROID_12 = "InsetsSource type=ITYPE_STATUS_BAR frame=[0,0][1000,60] visible=true"
ANDROID_10 = "mStable=[0,60][1000,1880]"


def report(*lines, natural="1000x2000", now="1000x2000"):
    main = f"Display: mDisplayId=0\n init={natural} 400dpi cur={now}"
    return "\n".join(["Physical density: 400", main, *lines])


@pytest.mark.parametrize("bars", [ANDROID_16, ANDROID_12, ANDROID_10, ""])
@pytest.mark.parametrize(
    ("react_native", "is_edge_to_edge", "root_y", "pixel_y"),
    [
        ("0.76.9", False, 0, "310"),
        ("0.88.1", False, 0, "310"),
        ("0.85.3", True, -24, "250"),
        # Made edge-to-edge by Android 15 or by a library, which React Native does not know of.
        ("0.79.0", False, -24, "250"),
        ("0.86.0", True, 0, "250"),
        ("1.0.0", True, 0, "250"),
    ],
)
def test_the_status_bar_is_counted_once(bars, react_native, is_edge_to_edge, root_y, pixel_y):
    window = replace(WINDOW, is_edge_to_edge=is_edge_to_edge, root=Point(0, root_y))
    screen = display.read_screen(report(bars), window, react_native)
    assert display.to_pixels(Point(40, 100), screen) == ("100", pixel_y)


def test_a_hidden_bar_covers_nothing_and_a_side_bar_covers_its_side():
    side = "InsetsSource id=b type=navigationBars frame=[0,0][120,1000] visible=true"
    lines = report(ANDROID_16.replace("true", "false"), side, now="2000x1000")
    screen = display.read_screen(lines, WINDOW, "0.81.0")
    assert (screen.insets, screen.origin) == (Insets(left=48), (48, 0))


def test_an_unknown_display_or_status_bar_is_an_error():
    with pytest.raises(RnmcpError, match="did not report the size"):
        display.read_screen("Can't find service: window", WINDOW, "0.88.1")
    with pytest.raises(RnmcpError, match="height of the status bar"):
        display.read_screen(report(), replace(WINDOW, status_bar=None), "0.88.1")


@pytest.mark.parametrize("wanted", ["portrait", "landscape-left", "upside-down", "landscape-right"])
def test_a_tablet_that_is_wide_by_nature_turns_as_asked(wanted):
    turns = display.user_rotation(wanted, report(natural="2000x1000"))
    now = "1000x2000" if turns % 2 else "2000x1000"
    screen = display.read_screen(report(f"mCurrentRotation=ROTATION_{90 * turns}", now=now), None, "")
    assert (screen.orientation, screen.is_wide) == (wanted, wanted.startswith("landscape"))


@pytest.mark.parametrize(
    ("number", "size", "on_panel"),
    [
        (1, (393, 852), ("100", "50")),
        (2, (393, 852), ("293", "802")),
        (3, (852, 393), ("50", "752")),
        (4, (852, 393), ("343", "100")),
    ],
)
def test_each_ios_orientation(number, size, on_panel):
    orientation = panel.read_orientation(f"GraphicsOrientation = {number};", size[0] > size[1])
    assert panel.to_panel(Point(100.2, 49.9), Screen(*size, 3, orientation)) == on_panel


@pytest.mark.parametrize(
    ("defaults", "is_wide", "orientation"),
    [
        ("{}", False, "portrait"),
        ("GraphicsOrientation = 3;", False, "portrait"),
        ("{}", True, None),
        ("GraphicsOrientation = 9;", False, None),
        ("GraphicsOrientation = 3; GraphicsOrientation = 4;", True, None),
        (None, False, None),
    ],
)
def test_ios_orientation_where_the_app_and_the_simulator_disagree(defaults, is_wide, orientation):
    assert panel.read_orientation(defaults, is_wide) == orientation


def test_odd_rows_of_adb_devices():
    rows = (
        "adb-R5C (2)._adb-tls-connect._tcp device product:x model:SM_S911B device:y transport_id:3\n"
        "0123   no permissions (user in plugdev group); see [http://example.com/device.html] usb:1-1\n"
        "emulator-5556\toffline\n"
    )
    assert [(each.id, each.kind, each.name, each.state) for each in parse_devices(rows)] == [
        ("adb-R5C (2)._adb-tls-connect._tcp", "phone", "SM S911B", "ready"),
        ("0123", "phone", "", "no permissions"),
        ("emulator-5556", "emulator", "", "offline"),
    ]


def test_a_deep_tree_with_half_an_emoji_is_read():
    node = '<node bounds="[0,0][10,10]" text="a&#55357;" enabled="true">'
    elements = tree.parse(f"<hierarchy>{node * 3000}{'</node>' * 3000}</hierarchy>", Screen(1, 1, 1, None))
    assert (len(elements), elements[-1].depth, elements[-1].label) == (3000, 2999, "a\ufffd")
