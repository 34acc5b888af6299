"""Writing recorded requests as HAR 1.2, with WebSocket frames in the form that Chrome reads."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from urllib.parse import parse_qsl

from rnmcp_cli import __version__
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.bodies import frame_of, masked_pairs, masked_text
from rnmcp_cli.commands.traffic.requests import SOCKET, Request
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of, quote
from rnmcp_cli.screen.secrets import Secrets

_TEXT_FRAME, _BINARY_FRAME = 1, 2
# The app sees neither the protocol's version nor the size of the headers on the wire.
_UNSEEN: Json = {"httpVersion": "", "cookies": [], "headersSize": -1}


@dataclass
class Exported(Result):
    path: str
    count: int

    def text(self) -> str:
        return f"wrote {count_of(self.count, 'request')} to {self.path}"


async def export(session: Session, requests: list[Request], name: str) -> Exported:
    if not name.lower().endswith(".har") or "\0" in name:
        raise UsageError(
            f"har is {quote(name, 100)}. Name a file that ends in .har, so that no other is replaced."
        )
    if not requests:
        raise RnmcpError("No request matches, so nothing was written. `network` lists them.")
    app, secrets = await session.app(), session.secrets
    opened = [await app.call("request", id=request.id) for request in requests]
    frames = await app.call("frames")
    entries = [_entry(each, frames, secrets) for each in opened if "summary" in each]
    log = {"version": "1.2", "creator": {"name": "rnmcp", "version": __version__}, "entries": entries}
    try:
        file = Path(name).expanduser().absolute()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"log": log}, indent=1, ensure_ascii=False), "utf-8", "replace")
    except (OSError, RuntimeError) as error:
        raise RnmcpError(f"Cannot write {quote(name, 200)}: {error}. Choose another file.") from error
    return Exported(str(file), len(entries))


def _entry(opened: Json, frames: list[Json], secrets: Secrets) -> Json:
    request = Request.of(opened["summary"], secrets)
    wait = opened["summary"].get("waitMs", request.ms or 0)
    total = max(request.ms or 0, wait)
    entry = {
        "startedDateTime": datetime.fromtimestamp(request.time, UTC).isoformat(timespec="milliseconds"),
        "time": total,
        "request": _request(request, opened["request"], secrets),
        "response": _response(request, opened["response"], secrets),
        "cache": {},
        "timings": {"send": 0, "wait": wait, "receive": total - wait},
        "comment": request.line(),
        "_mocked": request.mocked,
    }
    if request.method == SOCKET:
        entry["_resourceType"] = "websocket"
        entry["_webSocketMessages"] = [
            {
                "type": "send" if frame.sent else "receive",
                "time": frame.time,
                "opcode": _BINARY_FRAME if frame.text is None else _TEXT_FRAME,
                "data": frame.text or "",
            }
            for frame in (frame_of(raw, secrets) for raw in frames if raw["id"] == request.id)
        ]
    return entry


def _request(request: Request, side: Json, secrets: Secrets) -> Json:
    query = request.url.partition("#")[0].partition("?")[2]
    body = side.get("body", {})
    described = {
        **_UNSEEN,
        "method": "GET" if request.method == SOCKET else request.method,
        "url": request.url,
        "headers": _named(masked_pairs(side["headers"], secrets)),
        "queryString": _named(parse_qsl(query, keep_blank_values=True)),
        "bodySize": -1 if body else 0,
    }
    if "fields" in body:
        params = _named(masked_pairs(body["fields"], secrets))
        described["postData"] = {"mimeType": "multipart/form-data", "params": params}
    elif body:
        described["postData"] = {"text": "", **_content(side, secrets)}
    return described


def _response(request: Request, side: Json, secrets: Secrets) -> Json:
    return {
        **_UNSEEN,
        "status": request.status or 0,
        "statusText": responses.get(request.status or 0, ""),
        "headers": _named(masked_pairs(side["headers"], secrets)),
        "content": {"size": request.size or 0, **_content(side, secrets)},
        "redirectURL": "",
        "bodySize": -1,
    }


def _content(side: Json, secrets: Secrets) -> Json:
    types = (value for name, value in side["headers"].items() if name.lower() == "content-type")
    content, body = {"mimeType": next(types, "")}, side.get("body", {})
    if (text := masked_text(body, secrets)) is not None:
        content["text"] = text
    if body.get("isCut") or "none" in body:
        content["comment"] = f"The body is not whole: {body.get('none', 'cut')}."
    return content


def _named(pairs: list[tuple[str, str]]) -> list[Json]:
    return [{"name": name, "value": value} for name, value in pairs]
