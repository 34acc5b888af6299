"""Android's accessibility tree, through uiautomator."""

import re
import secrets
from xml.etree import ElementTree

from rnmcp_cli.devices.android.adb import Adb
from rnmcp_cli.devices.android.display import from_pixels
from rnmcp_cli.devices.device import NativeElement
from rnmcp_cli.devices.geometry import Screen
from rnmcp_cli.errors import RnmcpError

_DUMP_SECONDS = 40.0
_ROLES = {
    "EditText": "textbox",
    "AutoCompleteTextView": "textbox",
    "TextView": "text",
    "ImageView": "image",
    "ImageButton": "button",
    "RadioButton": "radio",
    "SeekBar": "slider",
    **{name: name.lower() for name in ("Button", "CheckBox", "Switch", "ProgressBar", "WebView")},
}
# uiautomator writes half an emoji as a character reference, which XML forbids.
_SURROGATE = re.compile(r"&#(5[5-7]\d{3});")


async def dump(adb: Adb) -> str:
    # A name of its own: a failed dump exits with 0, and would leave an earlier one to be read.
    file = f"/data/local/tmp/rnmcp-{secrets.token_hex(4)}.xml"
    output = await adb.attempt(
        "shell", f"uiautomator dump {file} >&2; cat {file}; rm -f {file}", seconds=_DUMP_SECONDS
    )
    if "<hierarchy" in output.text:
        return output.text[output.text.index("<hierarchy") :]
    if "idle state" in output.both:
        raise RnmcpError(
            "Android gives its accessibility tree only of a still screen, and something is animating. "
            "Wait for it to end, or use take_screenshot."
        )
    raise adb.failure("uiautomator", output)


def parse(xml: str, screen: Screen) -> list[NativeElement]:
    try:
        root = ElementTree.fromstring(_SURROGATE.sub(_unless_surrogate, xml))
    except ElementTree.ParseError as error:
        raise RnmcpError(f"uiautomator's tree is not valid XML ({error}). Try again.") from error
    elements = []
    pending = [(node, 0) for node in reversed(root)]
    while pending:
        node, depth = pending.pop()
        if len(edges := re.findall(r"-?\d+", node.get("bounds", ""))) == 4:
            elements.append(_element(node, depth, list(map(int, edges)), screen))
        pending += [(child, depth + 1) for child in reversed(node)]
    return elements


def _unless_surrogate(reference: re.Match[str]) -> str:
    return "\ufffd" if 0xD800 <= int(reference[1]) <= 0xDFFF else reference[0]


def _element(node: ElementTree.Element, depth: int, edges: list[int], screen: Screen) -> NativeElement:
    flags = {name for name, value in node.items() if value == "true"}
    role = _ROLES.get(node.get("class", "").rpartition(".")[2], "")
    is_pressable = bool(flags & {"clickable", "long-clickable", "checkable"})
    if "scrollable" in flags:
        role = role or "scroll"
    elif is_pressable and role in ("", "text", "image"):
        role = "button"
    text, description, hint = (node.get(name, "") for name in ("text", "content-desc", "hint"))
    # An empty field reports its hint as its text.
    label, value = (
        (description or hint, text * (text != hint)) if role == "textbox" else (text or description, "")
    )
    states = {
        "disabled": "enabled" not in flags,
        "secure": "password" in flags,
        **{name: name in flags for name in ("checked", "selected", "focused")},
    }
    return NativeElement(
        depth,
        role,
        label,
        value,
        node.get("resource-id", "").rpartition(":id/")[2],
        tuple(name for name, holds in states.items() if holds),
        is_pressable or role in ("textbox", "scroll", "slider", "button"),
        from_pixels(edges, screen),
    )
