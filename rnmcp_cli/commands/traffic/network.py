"""`network`: the app's requests and WebSockets."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

from rnmcp_cli.commands.budget import listing_heading, newest_that_fit
from rnmcp_cli.commands.debugging.logs import METRO_SECONDS
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.bodies import frame_of, masked_pairs, masked_text
from rnmcp_cli.commands.traffic.requests import SOCKET, Request, SocketFrame, size_text
from rnmcp_cli.commands.traffic.url_patterns import url_matcher
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen import values
from rnmcp_cli.screen.quoting import count_of, one_line, quote
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.source.symbolicate import Running, symbolicate

_MAX_CALLERS = 4
_NO_BODY = {
    "binary": "binary",
    "unread": "not read by the app, and Expo's fetch gives a body only once",
    "forgotten": "no longer kept",
}


@dataclass
class Requests(Result):
    how_to_narrow: ClassVar[str] = "narrow it with `url` or `limit`"

    requests: list[Request]
    total: int
    # Older requests that the app no longer keeps.
    dropped: int

    def text(self) -> str:
        origins = {request.origin for request in self.requests}
        shared = origins.pop() if len(origins) == 1 else ""
        lines = newest_that_fit(self.requests, lambda each: each.numbered_line(not shared, 200))
        heading = listing_heading(len(lines), self.total, "request")
        if shared:
            heading += f", to {one_line(shared, 200)}"
        if self.dropped:
            heading += f"; {self.dropped:,} older dropped"
        return "\n".join([heading, *lines])


@dataclass
class Side:
    """The request or the response."""

    headers: list[tuple[str, str]]
    # As it is printed; None where there is none.
    body: str | None
    is_cut: bool = False

    def lines(self, name: str) -> list[str]:
        lines = [f"  {one_line(header, 100)}: {one_line(value, 500)}" for header, value in self.headers]
        lines = [f"{name} headers", *lines] if lines else []
        return lines if self.body is None else [*lines, f"{name} body {self.body}"]


@dataclass
class OpenedRequest(Result):
    how_to_narrow: ClassVar[str] = "choose a part of the response with `path`, or lower `limit`"

    request: Request
    sent: Side
    received: Side
    redirected_to: str | None
    frames: list[SocketFrame]
    # The app's own lines that sent it, innermost first.
    sent_from: list[str]

    def text(self) -> str:
        request = self.request
        lines = [request.numbered_line(True, 2_000)]
        if self.sent_from:
            lines.append(one_line(f"sent from {' < '.join(self.sent_from)}", 500))
        if self.redirected_to:
            lines.append(f"redirected to {one_line(self.redirected_to, 500)}")
        lines += [*self.sent.lines("request"), *self.received.lines("response")]
        if self.received.is_cut:
            lines.append("`path` opens a part of the response, such as items[0] or [2000:4000].")
        if len(self.frames) < request.frames:
            lines.append(f"The last {count_of(len(self.frames), 'frame')}:")
        limit = 2_000 if len(self.frames) <= 3 else 300
        return "\n".join([*lines, *(frame.line(limit) for frame in self.frames)])


@command("network", "network /login", "network --id 3 --path items[0]", "network --har session.har")
async def network(
    session: Session,
    url: Annotated[str | None, "filter, as in network_mock"] = None,
    id: int | None = None,
    limit: Annotated[int, Between(1, 1000)] = 20,
    path: Annotated[str | None, "part of the response, e.g. items[0]"] = None,
    har: Annotated[str | None, "file to export to"] = None,
) -> Result:
    """List requests and WebSockets; id opens one with its source line, headers, bodies or frames.

    XMLHttpRequest, fetch, axios and Expo's fetch are each recorded once, from the app's start or its last
    reload. `limit` counts requests, or the frames of a socket. `har` writes every kept request that `url`
    or `id` selects to a HAR 1.2 file, masked like the replies.
    """
    if path is not None and (id is None or har):
        raise UsageError("path chooses a part of one response, so it needs `id`, and no `har`.")
    matches = url_matcher(url or "")
    if id is not None and not har:
        return await _open(session, id, path or "", limit)
    answer = await (await session.app()).call("requests")
    listed = (Request.of(summary, session.secrets) for summary in answer["requests"])
    found = [request for request in listed if matches(request.url) and id in (None, request.id)]
    if har:
        from rnmcp_cli.commands.traffic.har import export

        return await export(session, found, har)
    return Requests(found[-limit:], len(found), answer["dropped"])


async def requests_since(session: Session, since: int, until: float = math.inf) -> list[Request]:
    """Those that began between two moments of the app's journal, oldest first."""
    answer = await (await session.app()).call("requests", since=since)
    return [Request.of(each, session.secrets) for each in answer["requests"] if since < each["at"] <= until]


async def lines_since(session: Session, since: int, until: int | None = None) -> list[str]:
    """A line for each request that ended or opened between two moments, and for each frame."""
    app = await session.app()
    events = [
        (summary["changedAt"], Request.of(summary, session.secrets).numbered_line())
        for summary in (await app.call("requests", since=since))["requests"]
    ]
    events += [
        (raw["at"], f"#{raw['id']} {frame_of(raw, session.secrets).line()}")
        for raw in await app.call("frames", since=since)
    ]
    return [line for at, line in sorted(events) if at > since and (until is None or at <= until)]


async def _open(session: Session, number: int, path: str, limit: int) -> OpenedRequest:
    app, secrets, steps = await session.app(), session.secrets, values.parse_path(path)
    answer = await app.call("request", id=number, path=steps)
    if "summary" not in answer:
        kept = f"has #{answer['dropped'] + 1} to #{answer['count']}" if answer["count"] else "has made none"
        raise RnmcpError(f"There is no request #{number}: the app {kept}. Numbers start again at a reload.")
    request, response = Request.of(answer["summary"], secrets), answer["response"]
    if steps and "preview" not in response.get("body", {}):
        raise RnmcpError(f"The response to #{number} is not kept as text, so `path` has nothing to open.")
    if steps and isinstance(steps[0], str) and not response["body"]["isJson"]:
        why = "is over the 1 MB that is kept" if response["body"]["isCut"] else "is not JSON"
        raise RnmcpError(f"The response to #{number} {why}, so `path` takes only a range, such as [0:2000].")
    frames = await app.call("frames", id=number) if request.method == SOCKET else []
    [stack] = await symbolicate(
        [(Running(app.info.run, answer["edits"]), answer["frames"])], app.folder, METRO_SECONDS
    )
    return OpenedRequest(
        request,
        _side(answer["request"], [], secrets),
        _side(response, steps, secrets),
        secrets.mask(response["url"]) if "url" in response else None,
        [frame_of(raw, secrets) for raw in frames[-limit:]],
        [*dict.fromkeys(frame.place for frame in stack if frame.is_own)][:_MAX_CALLERS],
    )


def _side(side: Json, steps: list[values.PathStep], secrets: Secrets) -> Side:
    headers, body = masked_pairs(side["headers"], secrets), side.get("body")
    if body is None:
        return Side(headers, None)
    size = size_text(body["size"]) if body.get("size") else ""
    if "preview" in body:
        preview = values.masked_at(body["preview"], steps, secrets, "The response")
        note = f" (of {size}, the first 1 MB is kept)" if body.get("isCut") else ""
        return Side(headers, values.block(preview) + note, values.is_cut(preview))
    if "fields" in body:
        fields = (
            f"{one_line(name, 100)}={quote(value, 200)}"
            for name, value in masked_pairs(body["fields"], secrets)
        )
        return Side(headers, f"form: {' '.join(fields)}")
    if (text := masked_text(body, secrets)) is not None:
        return Side(headers, quote(text, 2_000))
    return Side(headers, f"({', '.join(filter(None, [_NO_BODY[body['none']], size]))})")
