"""The step `sent`. A mock answers whatever it is asked, so only this shows that the app asked rightly."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

from rnmcp_cli.commands.acting.conditions import request_matcher
from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.traffic.network import requests_since
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.document import MAX_DEPTH, Node
from rnmcp_cli.flows.model import Routine, Stage
from rnmcp_cli.flows.values import Scope, located
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import name_or_quote, one_line
from rnmcp_cli.screen.secrets import MASK, Secrets


def read_sent(node: Node, scope: Scope) -> Routine:
    fields = node.fields("sent", ("request", "body"), ("request", "body"))
    request = scope.text(fields["request"], "request")
    with located(fields["request"]):
        request_matcher(request)
    wanted = fields_of(scope.argument(fields["body"], Parameter("body", dict)))
    if not wanted:
        fields["body"].fail("body names no field, which any request would satisfy.")
    return Routine(node.place, f"sent {request}", partial(_await_sent, request, wanted))


def fields_of(data: object) -> dict[str, str]:
    """Each scalar as text, by a path such as `user.emails.0`. A form has no types, so none are compared."""

    def leaves(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict | list) and value and len(path) < MAX_DEPTH:
            for key, each in value.items() if isinstance(value, dict) else enumerate(value):
                yield from leaves(each, (*path, str(key)))
        elif path:
            yield ".".join(path), value if isinstance(value, str) else json.dumps(value)

    return dict(leaves(data, ()))


def sent_fields(opened: Json) -> dict[str, str]:
    """Of a request as the runtime opens it, with a body of JSON or a form. Not masked."""
    body = opened.get("request", {}).get("body", {})
    text = body.get("text", "")
    with suppress(ValueError, RecursionError):
        return fields_of(json.loads(text))
    return dict(body.get("fields") or parse_qsl(text, keep_blank_values=True))


async def _await_sent(request: str, wanted: dict[str, str], stage: Stage) -> Result:
    session, matches = stage.session, request_matcher(request)
    deadline, moment, wait_ms = time.monotonic() + session.target_wait_ms / 1000, None, 0.0
    while True:
        app = await session.app()
        moment = (await app.call("awaitEvent", since=moment, kinds=["request"], ms=wait_ms))["now"]
        seen = "there was no such request"
        for each in filter(matches, await requests_since(session, await session.last_action_moment())):
            fields = sent_fields(await app.call("request", id=each.id))
            if not (seen := "; ".join(_differences(wanted, fields, session.secrets))):
                return Message(f"ok: {each.line()}")
        if (wait_ms := min((deadline - time.monotonic()) * 1000, 1000)) <= 0:
            names = ", ".join(map(name_or_quote, wanted))
            raise RnmcpError(
                f"Expected {one_line(session.secrets.mask(request), 200)} to send {names}, but {seen}."
            )


def _differences(wanted: dict[str, str], fields: dict[str, str], secrets: Secrets) -> Iterator[str]:
    for path, value in wanted.items():
        if path not in fields:
            others = ", ".join(map(name_or_quote, [*fields][:20])) or "no fields"
            yield f"it has no {name_or_quote(path)} (it has {others})"
        elif fields[path] != value:
            held, given = (one_line(secrets.mask_named(path, each), 100) for each in (fields[path], value))
            yield f"{name_or_quote(path)} " + (
                "differs" if MASK in held + given else f'is "{held}", not "{given}"'
            )
