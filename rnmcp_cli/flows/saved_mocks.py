"""The responses that an app got, as the mocks that give them again."""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rnmcp_cli.commands.traffic.bodies import raw_text
from rnmcp_cli.commands.traffic.requests import SOCKET
from rnmcp_cli.flows.stand_ins import Vault
from rnmcp_cli.flows.values import escaped
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.link.router import MAX_RULES
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.screen.secrets import MASK

# A flow file may have 4 MB.
_MAX_BODY_BYTES = 3_000_000
_MAX_MOCKS = MAX_RULES - 100
_KEPT_HEADERS = re.compile(r"(?i)content-type|content-range|link|x-(total|page|next|per-page)[\w-]*")
# Secrets, timestamps and UUIDs differ from one run to the next.
_VOLATILE = re.compile(
    rf"{MASK}|(?<==)\d{{10,13}}(?=&|$)|(?<==)[0-9a-f]{{8}}(-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}"
)


@dataclass
class SavedMocks:
    # The arguments of each network_mock, oldest first.
    rules: list[Json] = field(default_factory=list)
    # Requests that still need their server, and why.
    unmocked: list[str] = field(default_factory=list)


def place_of(url: str, vault: Vault) -> str:
    """The path and query, as a glob. The origin differs between a simulator, a phone and CI."""
    return _VOLATILE.sub("*", vault.secrets.mask(re.sub(r"^\w+://[^/?#]*|#.*", "", url)))[:1_500]


def mocks_for(requests: list[Json], vault: Vault) -> SavedMocks:
    saved, room = SavedMocks(), _MAX_BODY_BYTES
    answers: defaultdict[tuple[str, str], list[Json]] = defaultdict(list)
    hosts: defaultdict[str, set[str]] = defaultdict(set)
    for summary in (each["summary"] for each in requests):
        hosts[place_of(summary["url"], vault)].add(_host_of(summary["url"]))
    for each in requests:
        method, url = each["summary"]["method"], each["summary"]["url"]
        place, body = place_of(url, vault), raw_text(each["response"].get("body", {"text": ""}))
        size = len((body or "").encode(errors="replace"))
        if why := _why_not(each, body) or (
            "the file is full" if size > room or len(answers) > _MAX_MOCKS else ""
        ):
            saved.unmocked.append(f"{method} {one_line(place, 100)}: {why}")
            continue
        is_vague = len(hosts[place]) > 1 or not place.partition("?")[0].strip("/")
        known = answers[method, f"*{'//' + _host_of(url) if is_vague else ''}{place}"]
        known.append(_answer(each, body or "", vault))
        room -= size * (known[-1:] != known[-2:-1])
    # The newest rule wins: so the longest pattern comes last, and of a sequence of answers the first.
    for (method, pattern), sequence in sorted(answers.items(), key=lambda item: len(item[0][1])):
        *earlier, (last, _) = ((answer, len([*same])) for answer, same in itertools.groupby(sequence))
        head = {"url": escaped(pattern), "method": method}
        saved.rules += [
            {**head, **last},
            *({**head, "times": times, **answer} for answer, times in reversed(earlier)),
        ]
    saved.unmocked = [*dict.fromkeys(saved.unmocked)]
    return saved


def _host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.rpartition("@")[2]
    except ValueError:
        return ""


def _why_not(opened: Json, body: str | None) -> str:
    summary = opened["summary"]
    if summary["method"] == SOCKET:
        return "it is a WebSocket"
    if summary["state"] in ("pending", "open"):
        return "it had not ended"
    if summary["state"] != "done":
        return ""
    kept = opened["response"].get("body", {})
    if kept.get("isCut"):
        return "its body is over 1 MB"
    if body is None and kept.get("none") != "unread":
        return "its body is binary" if kept.get("none") == "binary" else "its body is no longer kept"
    return ""


def _answer(opened: Json, body: str, vault: Vault) -> Json:
    summary = opened["summary"]
    if summary["state"] != "done" or not 200 <= summary.get("status", 0) < 600:
        return {"fail": True}
    headers = {
        name: vault.text(value, stand_in=True)
        for name, value in opened["response"]["headers"].items()
        if _KEPT_HEADERS.fullmatch(name) and not value.startswith("application/json")
    }
    parts = {"headers": headers, "body": vault.json_text(body, stand_in=True)}
    return {"status": summary["status"], **{name: part for name, part in parts.items() if part}}
