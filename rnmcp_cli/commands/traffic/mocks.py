"""`network_mock`: the rules that the hub keeps and runtime-js/app/record/rules.js applies."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.scope import app_or_scope
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.bodies import masked_text
from rnmcp_cli.commands.traffic.url_patterns import REGEX_PREFIX, regex_of
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of, one_line, quote
from rnmcp_cli.screen.secrets import Secrets

EVERY_URL = "*"
MAX_DELAY_MS = 600_000
_TOKEN = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}")
_HALF_AN_EMOJI = re.compile("[\ud800-\udfff]")


@dataclass
class Mocks(Result):
    # What was done; empty for a plain listing.
    change: str
    # Newest first, which is the order in which they are tried.
    rules: list[str]

    def text(self) -> str:
        if self.change:
            return self.change + (
                f" ({count_of(len(self.rules), 'mock')} in all)" if len(self.rules) > 1 else ""
            )
        order = ", newest first; the first that matches wins" if len(self.rules) > 1 else ""
        return "\n".join([count_of(len(self.rules), "mock") + order, *self.rules])


@command(
    """network_mock "https://api.example.com/users" --status 500 --body '{"error": "서버 에러"}'""",
    """network_mock "/posts/*" --patch '{"author": null}' --times 1""",
    "network_mock --offline",
    "network_mock --remove",
)
async def network_mock(
    session: Session,
    url: Annotated[str | None, "substring, glob with *, or re:REGEX"] = None,
    status: Annotated[int | None, Between(200, 599)] = None,
    body: str | None = None,
    method: str | None = None,
    delay_ms: Annotated[int | None, Between(0, MAX_DELAY_MS)] = None,
    remove: Annotated[bool, "url's rules, or all"] = False,
    headers: dict[str, object] | None = None,
    times: Annotated[int | None, Between(1, 10**6)] = None,
    patch: Annotated[dict[str, object] | None, "merged into the real JSON"] = None,
    fail: Annotated[bool, "network error"] = False,
    offline: bool | None = None,
) -> Mocks:
    """Replace, patch, delay or fail matching requests; rules survive reloads. No arguments lists them.

    `status`, `body` and `headers` answer in the server's place. `patch` lets the request through and merges
    into its JSON, where a number as a key reaches into a list. `delay_ms` alone delays the real request.
    `offline` fails every request, until it is set to false. The newest matching rule wins. Rules belong to
    the project, can be set before the app starts, and end with the hub.
    """
    given = {
        "status": status,
        "body": body,
        "headers": headers,
        "patch": patch,
        "delay_ms": delay_ms,
        "times": times,
    }
    given = {name: value for name, value in given.items() if value is not None}
    method = _checked_method(method)
    if url is not None and not url.strip():
        raise UsageError(f"url is empty. For every request, pass {EVERY_URL}.")
    if offline:
        url = url or EVERY_URL
    if remove or (offline is False and not (given or fail)):
        if given or fail:
            raise UsageError(
                "remove takes only `url` and `method`. A new rule for a URL replaces the old one."
            )
        return await _remove(session, url, method, only_offline=offline is not None)
    if url is None:
        if given or fail or method:
            raise UsageError(f"network_mock needs `url`. For every request, pass {EVERY_URL}.")
        _, scope, _ = await app_or_scope(session)
        return Mocks("", _lines(await session.hub.ask(scope, "rules"), session.secrets))
    rule = {"url": url, "regex": regex_of(url), **_effect(given, fail or bool(offline))}
    return await _add(session, {**rule, **({"method": method} if method else {}), "offline": bool(offline)})


async def mock_lines(session: Session) -> list[str]:
    """The rules that can still match."""
    _, scope, _ = await app_or_scope(session)
    rules = await session.hub.ask(scope, "rules")
    return _lines([rule for rule in rules if not _is_used_up(rule)], session.secrets)


def _checked_method(method: str | None) -> str | None:
    if method is None or method.strip() in ("", "*"):
        return None
    if not re.fullmatch(r"[A-Za-z-]{1,20}", method.strip()):
        raise UsageError(f"method is {quote(method, 40)}. Name one, such as POST, or leave it out for all.")
    return method.strip().upper()


def _effect(given: Json, fails: bool) -> Json:
    answers = [name for name in ("status", "body", "headers", "patch") if name in given]
    if fails and answers:
        raise UsageError(f"A request that fails gets no response, so leave out `{answers[0]}`.")
    if "patch" in given and "body" in given:
        raise UsageError("body replaces the response and patch changes the real one. Pass one of them.")
    if _HALF_AN_EMOJI.search(given.get("body", "")):
        raise UsageError("body holds half of a surrogate pair, which no response can carry.")
    if fails or not answers:
        if not fails and "delay_ms" not in given:
            raise UsageError("Say what the rule does: pass status, body, patch, delay_ms, fail or remove.")
        return {**given, "effect": "failed" if fails else "delayed"}
    headers = _checked_headers(given.get("headers", {}))
    if "patch" in given:
        try:
            json.dumps(given["patch"], allow_nan=False)
        except ValueError as error:
            raise UsageError("patch holds NaN or Infinity, which JSON does not have.") from error
        return {**given, "effect": "patched", "headers": headers}
    if given.get("body") and "content-type" not in map(str.lower, headers):
        headers["Content-Type"] = _content_type(given["body"])
    return {**given, "effect": "mocked", "headers": headers}


def _checked_headers(headers: Json) -> dict[str, str]:
    for name, value in headers.items():
        if (
            not _TOKEN.fullmatch(name)
            or not isinstance(value, str | int | float)
            or re.search("[\r\n]", str(value))
        ):
            raise UsageError(
                f'The header {quote(name, 60)} is malformed. Write them like {{"Retry-After": "5"}}.'
            )
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in headers.items()}


def _content_type(body: str) -> str:
    with suppress(ValueError, RecursionError):
        json.loads(body)
        return "application/json"
    return "text/plain; charset=utf-8"


async def _add(session: Session, rule: Json) -> Mocks:
    app, scope, _ = await app_or_scope(session)
    is_regex = rule["url"].startswith(REGEX_PREFIX)
    if app and is_regex and (fault := await app.call("patternFault", regex=rule["regex"])):
        raise UsageError(f"The app's JavaScript engine cannot read that regular expression: {fault}")
    *older, added = await session.hub.ask(scope, "add_rule", rule)
    # Going offline is undone later, and must leave the other rules as they were.
    same = ("url", "method", "offline")
    replaced = [
        each
        for each in older
        if "times" not in rule
        and not _is_used_up(each)
        and all(each.get(key) == rule.get(key) for key in same)
    ]
    rules = [*older, added]
    if ids := [each["id"] for each in older if each in replaced or _is_used_up(each)]:
        rules = await session.hub.ask(scope, "remove_rules", {"ids": ids})
    change = f"mocking {_line(added, session.secrets)}" + ", in place of the last rule for it" * bool(
        replaced
    )
    if (
        rule.get("body", "").lstrip().startswith(("{", "["))
        and _content_type(rule["body"]) != "application/json"
    ):
        session.notify("That body is not valid JSON. It is sent as it is.")
    if app is None and not session.awaited_host:
        session.notify("No app is connected. The rule applies once one starts.")
    return Mocks(change, _lines(rules, session.secrets))


async def _remove(session: Session, url: str | None, method: str | None, only_offline: bool) -> Mocks:
    _, scope, _ = await app_or_scope(session)
    rules = await session.hub.ask(scope, "rules")
    ids = [
        rule["id"]
        for rule in rules
        if url in (None, rule["url"])
        and method in (None, rule.get("method"))
        and rule["offline"] >= only_offline
    ]
    if url and not ids:
        listed = "".join(f"\n  {line}" for line in _lines(rules, session.secrets))
        known = f"Pass a url as it is listed, or none to remove all:{listed}" if rules else "There are none."
        raise RnmcpError(f"No mock is for {quote(session.secrets.mask(url), 200)}. {known}")
    left = await session.hub.ask(scope, "remove_rules", {"ids": ids})
    return Mocks(f"removed {count_of(len(ids), 'mock')}", _lines(left, session.secrets))


def remainder_of(rule: Json) -> Json:
    """The rule to add for the uses that this one has left, since the hub counts a new rule's hits from 0."""
    return {**rule, "times": rule["times"] - rule["hits"]} if "times" in rule else rule


def _is_used_up(rule: Json) -> bool:
    return "times" in rule and bool(rule["hits"] >= rule["times"])


def _lines(rules: list[Json], secrets: Secrets) -> list[str]:
    return [f"{_line(rule, secrets)}, {_use(rule)}" for rule in reversed(rules)]


def _use(rule: Json) -> str:
    return "used up" if _is_used_up(rule) else count_of(rule["hits"], "hit")


def _line(rule: Json, secrets: Secrets) -> str:
    def shown(text: str) -> str:
        return one_line(masked_text({"text": text}, secrets) or "", 60)

    match rule["effect"]:
        case "mocked":
            outcome = f"{rule.get('status', 200)} {shown(rule.get('body', ''))}"
        case "patched":
            patch = json.dumps(rule["patch"], ensure_ascii=False)
            outcome = f"{rule.get('status', '')} patched with {shown(patch)}"
        case "failed":
            outcome = "offline" if rule["offline"] else "network error"
        case _:
            outcome = "the real response"
    delay = f" after {rule['delay_ms']:,} ms" if rule.get("delay_ms") else ""
    times = f", {count_of(rule['times'], 'time')}" if "times" in rule else ""
    request = f"{rule.get('method', '')} {one_line(secrets.mask(rule['url']), 200)}".lstrip()
    return f"{request} → {outcome.strip()}{delay}{times}"
