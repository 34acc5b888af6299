import asyncio
from types import SimpleNamespace

import pytest

from rnmcp_cli.commands.native.outline import NativeScreen
from rnmcp_cli.devices.device import DeviceInfo, NativeElement
from rnmcp_cli.devices.geometry import Box
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.screen.secrets import Secrets


def node(depth, role, label, y, x=0):
    return NativeElement(depth, role, label, "", "", (), role in ("button", "scroll"), Box(x, y, 50, 20))


@pytest.fixture
def read(tmp_path):
    def reading(*tree):
        async def native_tree():
            return list(tree)

        session = SimpleNamespace(settings=SimpleNamespace(home=tmp_path), secrets=Secrets())
        device = SimpleNamespace(info=DeviceInfo("phone", "android", "phone"), native_tree=native_tree)
        return asyncio.run(NativeScreen.read(session, device))

    return reading


def rows(*names, top=0):
    for index, name in enumerate(names):
        yield node(0, "button", "Delete", top + 30 * index)
        yield node(0, "text", name, top + 30 * index, x=60)


def test_wrappers_fold_away_and_a_button_takes_the_text_inside_it(read):
    screen = read(
        node(0, "", "", 0),
        node(1, "scroll", "", 0),
        node(2, "button", "", 30),
        node(3, "", "", 30),
        node(4, "text", "Wi-Fi", 30),
        node(4, "text", "On", 30),
        node(1, "text", "Footer", 90),
    )
    assert screen.lines() == ["scroll [ref=n1]", '  button [ref=n2] "Wi-Fi On"', 'text "Footer"']
    assert screen.lines("n2") == ['button [ref=n2] "Wi-Fi On"']


def test_a_ref_follows_its_element_and_never_passes_to_the_next_row(read):
    assert read(*rows("Ann", "Bob", "Cy")).refs()[2] == "n2"
    assert read(*rows("Ann", "Bob", "Cy", top=200)).find("n2").box.y == 230
    with pytest.raises(RnmcpError, match="n2 is gone"):
        read(*rows("Ann", "Cy")).find("n2")
    with pytest.raises(RnmcpError, match="n99 was never given out"):
        read(*rows("Ann")).find("n99")
