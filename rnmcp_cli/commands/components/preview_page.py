"""A preview as one HTML page, from the views that runtime-js/app/preview/looks.js reports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rnmcp_cli.commands.imaging.pictures import Picture
from rnmcp_cli.devices.geometry import Box
from rnmcp_cli.devices.pictures import encode
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.pages import render_page
from rnmcp_cli.screen.secrets import Secrets

_SIDES = ("Top", "Right", "Bottom", "Left")
_CORNERS = ("TopLeft", "TopRight", "BottomRight", "BottomLeft")
_BLACK = 0xFF000000
_LENGTHS = ("fontSize", "lineHeight", "letterSpacing")
_WORDS = ("fontWeight", "fontStyle", "textAlign", "textTransform", "textDecorationLine", "opacity")
# Nothing else from the app enters a style, so none can end a declaration or name a URL.
_PLAIN_VALUE = re.compile(r"[\w .%-]{1,60}")


@dataclass
class _Node:
    style: str
    role: str | None
    label: str | None
    text_style: str = ""
    # Each a style and its text.
    runs: list[tuple[str, str]] = field(default_factory=list)
    png: bytes | None = None
    # How many elements end after this one begins, itself included.
    closes: int = 1


def page_of(title: str, views: list[Json], picture: Picture, secrets: Secrets) -> str:
    nodes: list[_Node] = []
    open_views: list[int] = []
    for index, view in enumerate(views):
        while open_views and open_views[-1] != view.get("parent"):
            open_views.pop()
            nodes[-1].closes += 1
        origin = Box(**views[open_views[-1]]["frame"]) if open_views else picture.area
        nodes.append(_node_of(view, origin, picture, secrets))
        nodes[-1].closes = 0
        open_views.append(index)
    if nodes:
        nodes[-1].closes += len(open_views)
    return render_page("preview/page.html", title=title, area=picture.area, nodes=nodes)


def _node_of(view: Json, origin: Box, picture: Picture, secrets: Secrets) -> _Node:
    box, style, kind = Box(**view["frame"]), view["style"], view.get("kind")
    element = Element.read(view, secrets)
    place = {"left": box.x - origin.x, "top": box.y - origin.y, "width": box.width, "height": box.height}
    rules = [f"{name}:{round(value, 1):g}px" for name, value in place.items()]
    role = element.role if element.role not in ("text", "scroll", "draggable") else None
    if view["isNative"] and (seen := box.within(picture.area)):
        # Only the headless host knows what these look like.
        whole = picture.image.crop(picture.pixels_of(seen))
        rules[2:] = [f"width:{seen.width:g}px", f"height:{seen.height:g}px"]
        png = encode(whole) if min(whole.size) else None
        return _Node(";".join(rules), role, element.label, png=png)
    # A text is not clipped: the browser's font may be a little wider than the one that the layout measured.
    clips = kind in ("scroller", "input") or (
        kind != "text" and style.get("overflow") in ("hidden", "scroll")
    )
    rules += _box_rules(style, clips)
    node = _Node(";".join(rules), role, element.label)
    if kind == "input":
        node.runs = [("", element.value)] if element.value else [("color:#999", element.placeholder or "")]
    elif kind == "text":
        node.runs = [(";".join(_text_rules(run["style"])), run["text"]) for run in view["runs"]]
        # A secret may lie across several runs.
        text = "".join(text for _, text in node.runs)
        if (safe := secrets.mask(text)) != text:
            node.runs = [("", safe)]
    node.text_style = ";".join([*_text_rules({**style, "opacity": None}), *_paragraph_rules(view)])
    return node


def _colour(argb: int) -> str:
    return f"#{argb & 0xFFFFFF:06x}" + (f"{argb >> 24:02x}" if argb >> 24 < 255 else "")


def _first_number(style: Json, *names: str, default: float = 0) -> float:
    return next((style[name] for name in names if isinstance(style.get(name), int | float)), default)


def _box_rules(style: Json, clips: bool) -> Iterator[str]:
    if style.get("backgroundColor"):
        yield f"background:{_colour(style['backgroundColor'])}"
    radii = [_first_number(style, f"border{corner}Radius", "borderRadius") for corner in _CORNERS]
    if any(radii):
        yield "border-radius:" + " ".join(
            f"{radius:g}px" for radius in (radii[:1] if len({*radii}) == 1 else radii)
        )
    # As shadows, since a border would move the children, whose places already allow for it.
    shadows = []
    for side, (x, y) in zip(_SIDES, ((0, 1), (-1, 0), (0, -1), (1, 0)), strict=True):
        if width := _first_number(style, f"border{side}Width", "borderWidth"):
            argb = int(_first_number(style, f"border{side}Color", "borderColor", default=_BLACK))
            shadows.append(f"inset {width * x:g}px {width * y:g}px {_colour(argb)}")
    if shadows:
        yield f"box-shadow:{','.join(shadows)}"
    if clips:
        yield "overflow:hidden"
    if isinstance(style.get("opacity"), int | float):
        yield f"opacity:{style['opacity']:g}"


def _text_rules(style: Json) -> Iterator[str]:
    if style.get("color") is not None:
        yield f"color:{_colour(style['color'])}"
    for name in (*_LENGTHS, *_WORDS):
        if style.get(name) is not None and _PLAIN_VALUE.fullmatch(value := str(style[name])):
            css_name = re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", name)
            yield f"{css_name}:{value}{'px' * (name in _LENGTHS)}"
    if _PLAIN_VALUE.fullmatch(family := str(style.get("fontFamily", ""))):
        yield f"font-family:'{family}',system-ui"


def _paragraph_rules(view: Json) -> Iterator[str]:
    style = view["style"]
    paddings = [
        _first_number(style, f"padding{side}", f"padding{axis}", "padding")
        + _first_number(style, f"border{side}Width", "borderWidth")
        for side, axis in zip(_SIDES, ("Vertical", "Horizontal") * 2, strict=True)
    ]
    if any(paddings):
        yield "margin:" + " ".join(f"{each:g}px" for each in paddings)
    line_height = _first_number(style, "lineHeight") or 1.2 * (_first_number(style, "fontSize") or 14)
    if lines := _first_number(view, "lines"):
        yield f"display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:{lines:g};overflow:hidden"
    elif view["frame"]["height"] - paddings[0] - paddings[2] < 1.8 * line_height:
        yield "white-space:pre"
    if view.get("kind") == "input":
        yield "margin-block:auto"
