"""`render_component`."""

import base64
import math
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, most_tokens
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.geometry import Box
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line

if TYPE_CHECKING:
    from rnmcp_cli.commands.imaging.pictures import Picture
    from rnmcp_cli.source.prop_types import Prop

MAX_HEIGHT = 4_000
# Metro may have to build a file that the app does not import yet.
_STAGING_SECONDS = 120
_REMARKS_SHOWN = 5
# A component that speaks of these, and is not given them, gets those of the screen whose providers it has.
_FROM_A_NAVIGATOR = ("navigation", "route")
# A picture of a whole screen is as large as a screenshot; a smaller one can afford to be sharp.
_SHARP_UP_TO_POINTS = 400


@dataclass
class Rendering(Result):
    lines: list[str]
    width: int
    height: int
    html: str | None = None
    path: str | None = None
    pngs: list[bytes] = field(default_factory=list)
    # For a client with a panel: the picture in either format, and its elements.
    panel: Json | None = None

    def text(self) -> str:
        text = "\n".join(self.lines)
        fits = self.html and most_tokens(f"{text}\n{self.html}") < MAX_REPLY_TOKENS - 500
        return f"{text}\n{self.html}" if fits else text

    def data(self) -> Json:
        return {name: value for name, value in vars(self).items() if name not in ("pngs", "panel")}

    def images(self) -> Sequence[bytes]:
        return self.pngs


@command(
    "render_component PostRow",
    """render_component ErrorNotice --props '{"message": "서버 에러"}' --format html""",
    read_only=True,
)
async def render_component(
    session: Session,
    name: str,
    props: Annotated[Json | None, "default: a mounted instance's"] = None,
    format: Literal["png", "html"] = "png",
) -> Result:
    """Draw one component alone, inside the app's providers, offline. The running app is untouched.

    A new headless host draws it, so no device and no running app is needed. Mock rules apply, and every other
    request fails. A function prop that is left out becomes one that does nothing. See
    [components](components.md).
    """
    from rnmcp_cli.commands.components.choice import app_and_sources, choose_component, wire_of
    from rnmcp_cli.commands.components.preview_host import preview_session
    from rnmcp_cli.source.components import decoded
    from rnmcp_cli.source.prop_types import props_type_of

    running, sources = await app_and_sources(session)
    component = await choose_component(sources, name, running)
    parts = sources.parts_of(component)
    declared = props_type_of(sources, component.file, parts).props
    words = {*re.findall(r"\w+", decoded(parts.body.statement)), *(prop.name for prop in declared)}
    sample = await running.call("packSample", **wire_of(component)) if running else None
    async with preview_session(session, sources.app_dir, running) as own:
        app = await own.app()
        staged = await app.call(
            "stagePreview",
            seconds=_STAGING_SECONDS,
            component=wire_of(component),
            sample=sample,
            props=props,
            handlers=[prop.name for prop in declared if prop.is_function and prop.is_required],
            borrowed=[each for each in _FROM_A_NAVIGATOR if each in words],
        )
        is_sampled = props is None and staged.get("hasSample")
        given = "sample props" if is_sampled else "no props" if props is None else "the given props"
        subject = one_line(f"{component.name} ({component.place}) with {given}")
        remarks = await _remarks(own, staged["since"])
        has_failed = bool(staged["thrown"]) or staged["box"] is None
        if staged.get("isAtRest") is False:
            remarks.append("It was still busy when the wait gave up.")
        if not is_sampled:
            remarks += _lacking(declared, props or {}, has_failed)
        elif has_failed:
            remarks.append(
                "Sample props are copied as data: functions, methods and libraries' elements are lost."
            )
        has_params = "route" in (props or ()) or "route" in (sample or ())
        if has_failed and not has_params and words & {"route", "useRoute"}:
            remarks.append('Its route has no params. Pass them in `props`, as {"route": {"params": {…}}}.')
        if staged["thrown"]:
            thrown = one_line(session.secrets.mask(staged["thrown"]), 500)
            is_told = any(thrown[:100] in remark for remark in remarks)
            raise RnmcpError("\n".join([f"{subject} failed to render.", *[thrown] * (not is_told), *remarks]))
        if staged["box"] is None:
            raise RnmcpError("\n".join([f"{subject} draws nothing that has a size.", *remarks]))
        return await _draw(own, app, Box(**staged["box"]), format, session.has_panel, [subject, *remarks])


def _lacking(declared: list["Prop"], props: Json, has_failed: bool) -> list[str]:
    """A prop that no type requires is named only where something went wrong."""
    needed = (each for each in declared if each.is_required and (each.is_declared or has_failed))
    names = [
        each.name for each in needed if not each.is_function and each.name not in (*props, *_FROM_A_NAVIGATOR)
    ]
    return [f"`props` lacks {one_line(', '.join(names))}."] if names else []


async def _remarks(own: Session, since: int) -> list[str]:
    from rnmcp_cli.commands.debugging.logs import METRO_SECONDS, problems_since
    from rnmcp_cli.commands.traffic.network import requests_since

    problems = await problems_since(own, since, METRO_SECONDS)
    requests = await requests_since(own, since)
    errors_first = sorted(problems, key=lambda entry: entry.level != "error")
    lines = [f"{entry.level:<8} {entry.line()}" for entry in errors_first[:_REMARKS_SHOWN]]
    lines += [f"network  {request.line()}" for request in requests[:_REMARKS_SHOWN]]
    if not all(request.mocked for request in requests):
        lines.append("A preview is offline. `network_mock` gives it answers.")
    return lines


async def _draw(
    own: Session, app: App, box: Box, format: str, has_panel: bool, lines: list[str]
) -> Rendering:
    from rnmcp_cli.commands.components.preview_page import page_of
    from rnmcp_cli.commands.imaging.spots import explained_spots_in
    from rnmcp_cli.devices.pictures import encode

    picture, notes = await _picture(app, box)
    subject, area = lines[0], picture.area
    heading = f"{subject}, {area.width:g}×{area.height:g} points, drawn headless"
    remarks = (one_line(own.secrets.mask(note)) for note in notes)
    result = Rendering([heading, *lines[1:], *remarks], round(area.width), round(area.height))
    png = encode(picture.image)
    if format == "png":
        result.pngs = [png]
    else:
        looks = await app.call("readLooks")
        result.html = page_of(subject, looks["views"], picture, own.secrets)
        result.path = _saved(result.html)
        result.lines += ["The page holds only its first views."] * looks["isPartial"] + [
            f"saved {result.path}"
        ]
    if has_panel:
        own_picture = {} if result.pngs else {"png": base64.b64encode(png).decode()}
        result.panel = {"spots": await explained_spots_in(own, area), "width": area.width, **own_picture}
    return result


async def _picture(app: App, box: Box) -> tuple["Picture", list[str]]:
    from rnmcp_cli.commands.imaging.pictures import cut_out
    from rnmcp_cli.devices.headless.device import HeadlessDevice
    from rnmcp_cli.devices.pictures import open_picture

    device = HeadlessDevice(app)
    screen = await device.screen()
    if round(box.height) == screen.height:
        # It takes whatever height there is, as a screen does.
        box = screen.box
    elif (bottom := math.ceil(box.y + box.height)) > screen.height:
        await device.resize(round(screen.width), min(bottom, MAX_HEIGHT))
        screen, box = await device.screen(), Box(**await app.call("measurePreview") or box._asdict())
    whole = Box.between(*map(math.floor, box.edges[:2]), *map(math.ceil, box.edges[2:]))
    area = whole.within(screen.box)
    if area is None:
        raise RnmcpError(f"It lies off the screen, at {box}.")
    scale = 2 if area.height <= _SHARP_UP_TO_POINTS else 1
    drawn = await app.call("native", method="screenshot", params={"scale": scale, "systemBars": False})
    cut = [f"It is {box.width:.0f}×{box.height:.0f} points in all; the rest is cut off."] * (area != whole)
    return cut_out(open_picture(base64.b64decode(drawn["png"]), "The preview"), screen, area, scale), [
        *cut,
        *drawn["notes"],
    ]


def _saved(html: str) -> str:
    try:
        with tempfile.NamedTemporaryFile(prefix="rnmcp-", suffix=".html", delete=False) as file:
            file.write(html.encode())
    except OSError as error:
        raise RnmcpError(f"Cannot save the page: {error}. TMPDIR picks another folder.") from error
    return file.name
