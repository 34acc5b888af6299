"""Running code and tapping inside a react-native-webview."""

import json
import re
import secrets as randomness
import unicodedata
from typing import TYPE_CHECKING

from rnmcp_cli.assets import RUNTIME_JS
from rnmcp_cli.commands.acting.effects import Effects, begin_action, finish_action
from rnmcp_cli.commands.native.native_input import tap_through_device
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.client import CALL_SECONDS
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.obstacles import unobstructed
from rnmcp_cli.screen.quoting import name_or_quote, one_line, quote
from rnmcp_cli.screen.targets import Target, parse_target
from rnmcp_cli.screen.values import PathStep

if TYPE_CHECKING:
    from rnmcp_cli.source.snippets import Snippet

_TAP_MS = 5_000
_BY_TEXT = re.compile(r""":text\((?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>[^']*)')\)\s*$""")
_SILENCES = {
    "no page": "The WebView's page does not answer, so nothing ran. It is still loading or failed to load, "
    "or this is the headless host, which shows no pages.",
    "no bridge": "The page cannot answer, so nothing ran: this WebView has no onMessage, and a way back "
    "opens only for the next page. Evaluate `location.reload()` in it, and try again.",
    "pending": "The page has not finished in time, or has been left for another; outcome unknown.",
}


def page_script(body: str) -> Json:
    """`body` is that of an async function, which gets the page script's tools as its argument."""
    mark = f"rnmcp:{randomness.token_hex(16)}:"
    page = (RUNTIME_JS / "webview" / "page.js").read_text(encoding="utf-8").rstrip().removesuffix(";")
    # iOS fails a script whose last value it cannot convert.
    return {"mark": mark, "source": f"{page}({json.dumps(mark)}, async function () {{{body}\n}});true;"}


def _web_view(webview: str) -> Target:
    return parse_target("RNCWebView" if webview.strip().lower() in ("", "true", "webview") else webview)


async def evaluate_in_page(
    session: Session, webview: str, snippet: "Snippet", path: list[PathStep], ms: int
) -> Json:
    """`thrown`, or what `previewAt` found."""
    target, body, app = _web_view(webview), snippet.function_body(), await session.app()
    answer = await app.call(
        "evaluateInWebView",
        seconds=CALL_SECONDS + ms / 1000,
        target=target.wire,
        probe=page_script(""),
        script=page_script(body),
        ms=ms,
        path=path,
        reloads=bool(re.fullmatch(r"return \(\s*(window\.)?location\.reload\(\)\s*\)", body)),
    )
    if answer.get("silence") == "unreadable":
        place = snippet.error_place()
        raise RnmcpError(
            f"The code did not run: the page cannot read it.{f' Look at {place}.' if place else ''}"
        )
    if "silence" in answer:
        raise RnmcpError(_SILENCES[answer["silence"]])
    return await unobstructed(answer, target, app, session.secrets)


async def tap_in_page(
    session: Session, webview: str, selector: str, hold_ms: int, count: int, native: bool
) -> Effects:
    """A hold, and a second tap, are gestures that only the system can make of a touch."""
    wanted = json.dumps(_page_target(selector))
    action = await begin_action(
        session,
        "tapInWebView",
        _web_view(webview),
        lambda answer: _refusal(session, selector, answer["inside"]) if "inside" in answer else None,
        busy_ms=2 * _TAP_MS,
        probe=page_script(""),
        script=page_script(f"return arguments[0].aim({wanted})"),
        touch=page_script(f"return arguments[0].tap({wanted})"),
        ms=_TAP_MS,
        native=native or hold_ms > 0 or count > 1,
    )
    route = await tap_through_device(action, hold_ms, count)
    name = _name(session, action.answer["inside"]["elements"][0])
    effects = await finish_action(action, f"tapped {name} in WebView {action.element.ref}{route}")
    effects.notes.append("changes inside the page are not shown; `evaluate` with `webview` reads them")
    return effects


def _page_target(selector: str) -> Json:
    if not (found := _BY_TEXT.search(selector)):
        return {"css": selector, "text": None}
    text = found["single"] if found["double"] is None else re.sub(r"\\(.)", r"\1", found["double"])
    css = selector[: found.start()]
    css += "*" * (not css or css[-1] in " >+~")
    return {"css": css, "text": " ".join(unicodedata.normalize("NFC", text).split())}


def _name(session: Session, facts: Json) -> str:
    name, text = (
        session.secrets.mask(facts[part], was_cut=len(facts[part]) >= 200) for part in ("name", "text")
    )
    return "#".join(map(name_or_quote, name.split("#", 1))) + (f" {quote(text, 40)}" if text else "")


def _refusal(session: Session, selector: str, inside: Json) -> RnmcpError:
    if "silence" in inside:
        return RnmcpError(
            _SILENCES.get(inside["silence"], "The page's browser is too old for rnmcp's script.")
        )
    if "thrown" in inside:
        fault = one_line(session.secrets.mask(inside["thrown"]), 200)
        return RnmcpError(f'In a WebView a target is a CSS selector, which may end in :text("…"). {fault}')
    names, shown = [_name(session, each) for each in inside["elements"]], one_line(selector, 200)
    if not names:
        return RnmcpError(f"Nothing that is displayed in the page matches {shown}. Frames are not searched.")
    if inside["count"] > 1:
        return RnmcpError(
            f"{shown} matches {inside['count']:,} elements in the page: {', '.join(names)}. Narrow it."
        )
    if inside.get("isDisabled"):
        return RnmcpError(f"{names[0]} is disabled.")
    cover = inside["cover"]
    return RnmcpError(
        f"{names[0]} is covered by {_name(session, cover)}."
        if cover
        else f"{names[0]} is outside the page's view."
    )
