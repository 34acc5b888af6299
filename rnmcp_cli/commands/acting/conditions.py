"""What `expect` can wait for. Each check says whether it holds, and what was seen."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from rnmcp_cli.commands.debugging.logs import errors_so_far
from rnmcp_cli.commands.debugging.set_state import read_value
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.network import requests_since
from rnmcp_cli.commands.traffic.requests import Request
from rnmcp_cli.commands.traffic.url_patterns import url_matcher
from rnmcp_cli.errors import closest
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import BEHIND, explain, unobstructed
from rnmcp_cli.screen.outline import Route
from rnmcp_cli.screen.quoting import count_of, one_line, quote
from rnmcp_cli.screen.selectors import tidy
from rnmcp_cli.screen.targets import Target, parse_target
from rnmcp_cli.screen.values import inline, masked_at, names_in, no_such_path, parse_path, plain

_WHOLE_VALUE = {"members": 20_000, "each": 200_000, "chars": 100_000, "depth": 60, "passive": False}


@dataclass(frozen=True)
class Finding:
    holds: bool
    # Some explanations take further calls, so they wait until they are wanted.
    seen: str | Callable[[], Awaitable[str]]
    # Waiting cannot change it.
    is_final: bool = False
    # There was nothing to judge, so its opposite does not hold either.
    is_unknown: bool = False

    async def describe(self) -> str:
        return self.seen if isinstance(self.seen, str) else await self.seen()


@dataclass(frozen=True)
class Condition:
    wording: str
    check: Callable[[], Awaitable[Finding]]

    def negated(self) -> "Condition":
        async def check() -> Finding:
            finding = await self.check()
            return replace(finding, holds=not finding.holds and not finding.is_unknown)

        return Condition(f"not {self.wording}", check)


async def _look(session: Session, target: Target) -> Json:
    app = await session.app()
    answer: Json = await app.call("look", target=target.wire)
    if answer.get("unseen", {}).get("obstacle") == "unknown ref":
        await unobstructed(answer["unseen"], target, app, session.secrets)
    return answer


def _unseen(session: Session, target: Target, obstacle: Json) -> Finding:
    async def describe() -> str:
        return await explain(obstacle, target, await session.app(), session.secrets)

    return Finding(False, describe)


def on_a_screen(session: Session, condition: Condition) -> Condition:
    """Everything is absent from an app that has crashed, is not in front, or has drawn nothing yet."""

    async def check() -> Finding:
        screen = await (await session.app()).call("describe")
        if screen["isBehind"]:
            return Finding(False, BEHIND)
        if not screen["items"] and "alert" not in screen:
            return Finding(False, "nothing at all is on screen; if a render failed, `logs` has the error")
        return await condition.check()

    return Condition(condition.wording, check)


def is_visible(session: Session, target: Target) -> Condition:
    async def check() -> Finding:
        answer = await _look(session, target)
        if not answer["seen"]:
            return _unseen(session, target, answer["unseen"])
        others = f", and {answer['seenCount'] - 1:,} more" * (answer["seenCount"] > 1)
        return Finding(True, f"{Element.read(answer['seen'][0], session.secrets).name()} is visible{others}")

    return Condition(f"{target} to be visible", check)


def count_is(session: Session, target: Target, count: int) -> Condition:
    async def check() -> Finding:
        answer = await _look(session, target)
        seen = f"{count_of(answer['count'], 'match', 'matches')}, {answer['seenCount']:,} in view"
        return Finding(answer["count"] == count, seen)

    return Condition(f"{count:,} of {target}", check)


def shows_text(session: Session, target: Target | None, text: str) -> Condition:
    shown = quote(session.secrets.mask(text), 200)

    async def check() -> Finding:
        if target and not (answer := await _look(session, target))["seen"]:
            return _unseen(session, target, answer["unseen"])
        app = await session.app()
        screens = await app.call("seenTexts", target=target and target.wire)
        if any(text in tidy(" ".join(texts)) for texts in screens):
            return Finding(True, f"{shown} is visible")
        return Finding(
            False, lambda: _why_no_text(session, target, text, [each for texts in screens for each in texts])
        )

    return Condition(f"the text {shown}{f' in {target}' if target else ''}", check)


async def _why_no_text(session: Session, target: Target | None, text: str, seen: list[str]) -> str:
    sought = parse_target(f":text({json.dumps(text[:300], ensure_ascii=False)})")
    unseen = (await _look(session, sought)).get("unseen")
    if unseen and unseen["obstacle"] != "no match":
        return await explain(unseen, sought, await session.app(), session.secrets)
    safe = [session.secrets.mask(each) for each in seen]
    near = [] if target else closest(text, safe)
    listed = ", ".join(quote(each, 80) for each in near or safe[:8])
    if near:
        return f"the nearest is {listed}"
    return f"it shows {listed or 'no text'}{', …' * (len(safe) > 8)}"


def field_holds(session: Session, target: Target, value: object) -> Condition:
    wanted = value if isinstance(value, str) else json.dumps(value)

    async def check() -> Finding:
        answer = await _look(session, target)
        if not answer["seen"]:
            return replace(_unseen(session, target, answer["unseen"]), is_unknown=True)
        if answer["seenCount"] > 1:
            return Finding(False, f"it matches {answer['seenCount']} elements", is_unknown=True)
        facts = answer["seen"][0]
        if facts.get("secret"):
            session.secrets.learn("password", wanted)
        held = facts.get("value", json.dumps(facts["checked"]) if "checked" in facts else None)
        element = Element.read(facts, session.secrets)
        if held is None:
            return Finding(False, f"{element.name()} has no value; for its text use `text`", is_unknown=True)
        shown = held if element.value is None else element.value
        return Finding(held == wanted, f"{element.name()} holds {quote(shown, 200)}")

    return Condition(f"{target} to hold the given value", check)


def state_is(session: Session, target: Target, path: str, value: object) -> Condition:
    steps, secrets = parse_path(path), session.secrets
    parsed, text = read_value(value)
    is_secret = secrets.hides_path(names_in(steps))

    async def check() -> Finding:
        app = await session.app()
        answer = await app.call(
            "readState", target=target.wire, name=target.source, path=steps, budget=_WHOLE_VALUE
        )
        if "obstacle" in answer:
            return replace(_unseen(session, target, answer), is_unknown=True)
        if "missing" in answer:
            return Finding(
                False, str(no_such_path(answer, names_in(steps), secrets, str(target))), is_unknown=True
            )
        held = plain(answer["value"])
        wanted = text if text is not None and isinstance(held, str) else parsed
        seen = inline(masked_at(answer, steps, secrets, ""), 300)
        return Finding(_same_json(held, wanted), f"{one_line(path, 100) or 'it'} is {seen}")

    shown = (
        "the given value"
        if is_secret
        else one_line(secrets.mask(json.dumps(parsed, ensure_ascii=False)), 200)
    )
    return Condition(f"{target}.{one_line(path, 100)} to be {shown}", check)


def _same_json(held: object, wanted: object) -> bool:
    """Python alone would find True equal to 1."""
    if isinstance(held, dict) and isinstance(wanted, dict):
        return held.keys() == wanted.keys() and all(_same_json(held[key], wanted[key]) for key in held)
    if isinstance(held, list) and isinstance(wanted, list):
        return len(held) == len(wanted) and all(map(_same_json, held, wanted))
    return held == wanted and isinstance(held, bool) == isinstance(wanted, bool)


def route_is(session: Session, name: str) -> Condition:
    async def check() -> Finding:
        route = Route.read((await (await session.app()).call("status")).get("route"), session.secrets)
        if route is None:
            return Finding(False, "no navigator is mounted", is_unknown=True)
        is_there = name == route.path or f"/{name}/" in f"/{'/'.join(route.names)}/"
        return Finding(is_there, f"the route is {route}")

    return Condition(f"the route {one_line(name, 200)}", check)


def request_matcher(pattern: str) -> Callable[[Request], bool]:
    """For `[METHOD] URL`."""
    parts = re.fullmatch(r"(?:([A-Za-z]+)\s+)?(.*)", pattern.strip(), re.DOTALL)
    assert parts is not None
    method, matches_url = parts[1] and parts[1].upper(), url_matcher(parts[2])
    return lambda request: matches_url(request.url) and method in (None, request.method)


def was_requested(session: Session, pattern: str, status: int | None) -> Condition:
    matches = request_matcher(pattern)

    async def check() -> Finding:
        requests = await requests_since(session, await session.last_action_moment())
        same = list(filter(matches, requests))
        if found := [each for each in same if status is None or each.status == status]:
            return Finding(True, found[-1].line())
        return Finding(
            False, f"saw {'; '.join(each.line() for each in (same or requests)[-5:]) or 'no request'}"
        )

    answered = f" answered with {status}" if status else ""
    return Condition(f"a request {one_line(session.secrets.mask(pattern), 200)}{answered}", check)


def has_no_errors(session: Session) -> Condition:
    async def check() -> Finding:
        errors = await errors_so_far(session)
        seen = f"{count_of(len(errors), 'error')}, the last: {errors[-1].line()}" if errors else "no errors"
        return Finding(not errors, seen, is_final=bool(errors))

    return Condition("no errors", check)
