"""The accessibility tree of iOS, as `idb ui describe-all --nested` prints it."""

import json

from rnmcp_cli.devices.device import NativeElement
from rnmcp_cli.devices.geometry import Box, Screen
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.protocol import Json

_CONTROLS = {
    **dict.fromkeys(("TextField", "SecureTextField", "SearchField", "TextArea", "TextView"), "textbox"),
    **dict.fromkeys(("Button", "Cell", "PopUpButton", "MenuItem", "Key"), "button"),
    **dict.fromkeys(("Switch", "CheckBox", "Toggle"), "switch"),
    "RadioButton": "radio",
    "Link": "link",
    "Slider": "slider",
    "Tab": "tab",
}
_OTHERS = {"StaticText": "text", "Heading": "heading", "Image": "image", "Alert": "alert", "Sheet": "dialog"}


def parse(printed: str, screen: Screen) -> list[NativeElement]:
    try:
        elements = []
        pending = [(node, 0) for node in reversed(json.loads(printed))]
        while pending:
            node, depth = pending.pop()
            if node.get("frame"):
                elements.append(_element(node, depth, screen))
            pending += [(child, depth + 1) for child in reversed(node.get("children") or [])]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise RnmcpError("idb printed something other than an accessibility tree. Update idb.") from error
    return elements


def _element(node: Json, depth: int, screen: Screen) -> NativeElement:
    kind = node.get("type") or ""
    role = _CONTROLS.get(kind) or _OTHERS.get(kind, "")
    value = "" if node.get("AXValue") is None else str(node["AXValue"])
    states = {
        "disabled": node.get("enabled") is False,
        "secure": "Secure" in f"{kind}{node.get('subrole')}",
        "checked": role == "switch" and value == "1",
    }
    return NativeElement(
        depth,
        role,
        "" if kind == "Application" else node.get("AXLabel") or node.get("title") or "",
        "" if role == "switch" else value,
        node.get("AXUniqueId") or "",
        tuple(name for name, holds in states.items() if holds),
        kind in _CONTROLS,
        screen.in_app(Box.from_json(node["frame"])),
    )
