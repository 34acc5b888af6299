"""What an action was seen to do, as the steps that check for it."""

import re

from rnmcp_cli.commands.history.stable_selectors import by_test_id
from rnmcp_cli.commands.history.trail import Taken
from rnmcp_cli.commands.traffic.requests import SOCKET
from rnmcp_cli.flows.saved_mocks import place_of
from rnmcp_cli.flows.sent import sent_fields
from rnmcp_cli.flows.stand_ins import Vault
from rnmcp_cli.flows.values import escaped
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.selectors import tidy

_MAX_REQUESTS = 3
_MAX_TEXT_CHARS = 80
_OF_A_REQUEST = {"request", "status", "body"}
# Clocks, dates, ages and generated numbers.
_PASSING_TEXT = re.compile(
    r"(?i)\d[:./-]\d|\d{4}|\d\s*(ms|s|m|h|d|sec|min|hour|day|week)s?\b|\bago\b|\d\s*[초분시일]"
)


def checks_after(step: Taken, requests: list[Json], typed: set[str], vault: Vault) -> list[Json]:
    """`requests` are those that it started, and `typed` is what has been typed so far."""
    sight = step.sight
    if sight is None:
        return []
    # What a swipe brings into view, and so what it loads, depends on the size of the screen.
    is_swipe = step.command == "swipe"
    ended = [
        each
        for each in requests
        if each["summary"]["method"] != SOCKET and each["summary"]["state"] == "done"
    ]
    writes = [each for each in ended if each["summary"]["method"] != "GET"]
    checks = [
        check
        for each in writes[:_MAX_REQUESTS] or ended[: not is_swipe]
        for check in _request_checks(each, typed, vault)
    ]
    screen: Json = {}
    if sight.route:
        # Expo Router's names are those of files, such as index.
        path = sight.route.get("path") or ""
        is_plain = path.startswith("/") and not re.search(r"[\d?]", path) and vault.is_clean(path)
        screen["route"] = escaped(path if is_plain else sight.route["names"][-1])
    came = [] if is_swipe else _steady(sight.came, vault)
    if came:
        screen["text"] = escaped(came[0])
    checks += [{"expect": screen}] if screen else []
    # A screen's own heading does not show that its data arrived.
    bodies = "".join(each["response"].get("body", {}).get("text", "") for each in ended)
    if shown := next(
        (text for text in came[1:] if f'"{text}"' in bodies and f'"{came[0]}"' not in bodies), None
    ):
        checks.append({"expect": {"text": escaped(shown)}})
    for test_id, is_on in [*sight.toggled.items()][:2]:
        checks.append(
            {"expect": {"target": escaped(by_test_id(test_id)) + (":checked" if is_on else ":not(:checked)")}}
        )
    if step.command in ("tap", "navigate") and not (screen or sight.toggled):
        checks += [
            {"expect": {"text": escaped(text), "absent": True}} for text in _steady(sight.went, vault)[:1]
        ]
    return checks


def without_repeated_checks(steps: list[Json]) -> list[Json]:
    """A user often expects, right after an action, the very thing that the action was seen to do."""
    kept: list[Json] = []
    since_action: list[Json] = []
    for step in steps:
        check = step.get("expect") or step.get("sent")
        check = {"target": check} if isinstance(check, str) else check
        if not check:
            since_action.clear()
        # A request stays made, but the screen may change and change back while other checks wait.
        elif check in (since_action if check.keys() <= _OF_A_REQUEST else since_action[-1:]):
            continue
        else:
            since_action.append(check)
        kept.append(step)
    return kept


def _request_checks(opened: Json, typed: set[str], vault: Vault) -> list[Json]:
    summary = opened["summary"]
    request = escaped(f"{summary['method']} {place_of(summary['url'], vault).partition('?')[0] or '/'}")
    body = {
        path: vault.text(value) for path, value in sent_fields(opened).items() if value and value in typed
    }
    answered = {"expect": {"request": request, "status": summary["status"]}}
    return [answered, *([{"sent": {"request": request, "body": body}}] if body else [])]


def _steady(texts: list[str], vault: Vault) -> list[str]:
    """In reading order, but those with no digit first."""
    usable = (tidy(text) for text in texts if vault.is_clean(text) and not _PASSING_TEXT.search(text))
    kept = [text[:_MAX_TEXT_CHARS].rstrip() for text in usable if re.search(r"\w", text)]
    return sorted(kept, key=lambda text: bool(re.search(r"\d", text)))
