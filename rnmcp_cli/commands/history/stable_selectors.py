"""For a ref, the selector that is most likely to find the same element in a later run."""

import re
from collections.abc import Iterator

from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.selectors import MAX_LENGTH, parse_selector, tidy
from rnmcp_cli.screen.targets import parse_target

# What a native header's back button has in place of a selector.
BACK_BUTTON = "back"
# Each costs the app a search.
_MAX_TRIED = 24
_TEXTS_OF_A_ROW = 4
_TITLE_CHARS = 24
_NARROWING = 6


async def stable_selector(session: Session, target: str, exact: bool) -> str | None:
    """None where the ref names nothing of the app's."""
    if (ref := parse_target(target).ref) is None:
        return None
    app = await session.app()
    lineage = await app.call("lineage", ref=ref)
    if not lineage:
        return None
    if "isBackButton" in lineage:
        return BACK_BUTTON
    if "alertButton" in lineage:
        return _text(lineage["alertButton"])
    ranked = dict.fromkeys(_candidates(lineage["own"], lineage["around"], session.secrets))
    tried = [each for each in ranked if len(each) < MAX_LENGTH - 30][:_MAX_TRIED]
    places = await app.call("placesAmong", ref=ref, selectors=[*map(parse_selector, tried)], exact=exact)
    found = [(selector, place) for selector, place in zip(tried, places, strict=False) if place["position"]]
    return _best(found) if found else None


def _best(found: list[tuple[str, Json]]) -> str:
    """Of the selectors that match the element, of which only the last can match it alone."""
    last, is_alone = found[-1][0], found[-1][1]["count"] == 1
    if is_alone and not _has_digits(last):
        return last
    # The first of a few rows with one title outlasts a row that is known by its count of likes.
    most = max(place["count"] for _, place in found)
    narrow = [each for each in found if not _has_digits(each[0]) and each[1]["count"] * _NARROWING <= most]
    if is_alone and not narrow:
        return last
    selector, place = min(narrow, key=lambda each: each[1]["count"]) if narrow else found[0]
    return f"{selector}:nth-of-type({place['position']})"


def by_test_id(test_id: str) -> str:
    return f"#{test_id if re.fullmatch(r'[A-Za-z0-9_./-]+', test_id) else _quoted(test_id)}"


def _candidates(own: Json, around: list[Json], secrets: Secrets) -> Iterator[str]:
    """Best first. Text with digits comes last, since counts, prices and dates change."""
    base = _base(own)
    said = [
        *(
            f"{_type(own)}[{name}={_quoted(value)}]"
            for name, value in own["props"]
            if _is_usable(value, secrets)
        ),
        *(base + _text(text) for text in _titles_first(own["texts"]) if _is_usable(text, secrets)),
    ]
    rows = [
        f"{_base(outer)}{_text(text)} {base}"
        for outer in around[:2]
        for text in _titles_first(outer["texts"])[:_TEXTS_OF_A_ROW]
        if text not in own["texts"] and _is_usable(text, secrets)
    ]
    steady = [each for each in said if not _has_digits(each)]
    if own.get("testID"):
        yield base
    yield from steady
    for outer in around:
        if own.get("testID") or outer.get("testID"):
            yield from (f"{_base(outer)} {each}" for each in (steady[:1] or [base]))
    yield from (each for each in rows if not _has_digits(each))
    yield from (base, *(f"{_base(outer)} {each}" for outer in around[:1] for each in (*steady[:1], base)))
    yield from (*rows, *said)


def _base(marks: Json) -> str:
    return by_test_id(marks["testID"]) if marks.get("testID") else _type(marks)


def _type(marks: Json) -> str:
    # A component called e1 would read as a ref.
    name = marks["type"]
    return name if re.fullmatch(r"[A-Z][\w.]*", name) else f":display-name({_quoted(name)})"


def _titles_first(texts: list[str]) -> list[str]:
    """A title or a name is reworded less often than a sentence."""
    return sorted(texts, key=lambda text: len(text) > _TITLE_CHARS)


def _is_usable(text: str, secrets: Secrets) -> bool:
    return bool(tidy(text)) and secrets.mask(text) == text and not re.search("[\ud800-\uf8ff]", text)


def _has_digits(selector: str) -> bool:
    return bool(re.search(r'(?:\(|=)"[^"]*\d', selector))


def _text(text: str) -> str:
    return f":text({_quoted(tidy(text))})"


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
