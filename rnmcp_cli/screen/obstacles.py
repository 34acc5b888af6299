"""Why a target cannot be used, in words that say what was seen and what to do next."""

from rnmcp_cli.errors import RnmcpError, closest
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.outline import Outline
from rnmcp_cli.screen.quoting import name_or_quote, quote
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.selectors import Step
from rnmcp_cli.screen.targets import Target, is_plain_words

BEHIND = (
    "The app is not in front. `describe_ui` with `native` shows the dialog or app that is, and "
    "`device launch` brings the app back."
)
_ABOUT_THE_ELEMENT = {
    "hidden": "is hidden: it is on a screen that is not the active one, or is not displayed. "
    "`describe_ui` shows the active screen.",
    "disabled": "is disabled.",
    "off screen": "is off screen. `swipe --until` brings it into view, if it is in something that scrolls.",
    "transparent": "is invisible: its opacity is 0.",
    "no size": "has no size on screen.",
    "keyboard": "is behind the keyboard.",
    "no field": "is not a text field and holds none. `query_selector TextInput` lists them.",
    "no submit": "is a multiline field, whose return key makes a new line. Leave `submit` out.",
    "nothing scrolls": "neither scrolls nor drags that way, and nothing around it does.",
}


class Obstructed(RnmcpError):
    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message)
        self.kind = kind


async def unobstructed(answer: Json, target: Target | None, app: App, secrets: Secrets) -> Json:
    """The runtime's answer, unless that is an obstacle."""
    if "obstacle" in answer:
        raise Obstructed(await explain(answer, target, app, secrets), answer["obstacle"])
    return answer


async def explain(answer: Json, target: Target | None, app: App, secrets: Secrets) -> str:
    kind = answer["obstacle"]
    element, by = (
        Element.read(answer[name], secrets) if answer.get(name) else None for name in ("element", "by")
    )
    candidates = [Element.read(each, secrets) for each in answer.get("elements", ())]
    match kind:
        case "no match" if target and target.point:
            return f"Nothing is at {target}."
        case "no match" if target:
            return f"Nothing matches {target}.{await _suggestions(target, answer, app, secrets)}"
        case "dead ref" | "gone":
            return f"{target} is gone: it was removed, or the app reloaded. `describe_ui` gives new refs."
        case "unknown ref":
            return f"There is no {target}. Refs come from `describe_ui` and `query_selector`."
        case "several":
            rest = answer["count"] - len(candidates)
            listed = _listed(candidates) + (f", and {rest:,} more" if rest else "")
            return f"{target} matches {answer['count']:,} elements: {listed}. Pass one of these refs."
        case "several controls" if element:
            return f"{element.name()} holds several controls: {_listed(candidates)}. Pass one of these refs."
        case "covered" if element and by:
            return f"{element.name()} is covered by {by.typed_name()}."
        case "untouchable" if element and by:
            whose = "its" if by.ref == element.ref else f"{by.typed_name()} has"
            return f"{element.name()} takes no touches: {whose} pointerEvents set to ignore them."
        case "behind":
            return BEHIND
        case "alert":
            alert = Outline.read({"alert": answer["alert"], "omitted": 0}, secrets)
            return "\n".join(["An Alert covers the screen. Tap one of its buttons first:", *alert.body()])
        case "nothing scrolls" if not element:
            return "Nothing on this screen scrolls or drags that way."
    return f"{element.name() if element else target} {_ABOUT_THE_ELEMENT[kind]}"


def _listed(candidates: list[Element]) -> str:
    """The rows of a list are all of one kind, which is then said once."""
    kinds = [_kind(each) for each in candidates]
    if len(kinds) > 2 and len(set(kinds)) == 1:
        return f"{', '.join(each.name() for each in candidates)} (each {kinds[0]})"
    return ", ".join(f"{each.name()} ({kind})" for each, kind in zip(candidates, kinds, strict=True))


def _kind(element: Element) -> str:
    place = ", ".join(filter(None, [element.owner, "hidden" if "hidden" in element.states else None]))
    return name_or_quote(element.type or "") + (f" in {place}" if place else "")


async def _suggestions(target: Target, answer: Json, app: App, secrets: Secrets) -> str:
    assert target.selector is not None
    known = await app.call("vocabulary")
    outline = Outline.read(await app.call("describe"), secrets)
    said = [*outline.texts, *(line.element.label for line in outline.lines if line.element.label)]
    steps = [step for steps in target.selector for step in steps]
    names = [*known["names"], *answer.get("stores", ())]
    # `describe_ui` shows roles and testIDs, and a caller passes them back bare.
    word = target.source
    near = [
        *([f":role({word})"] if any(line.element.role == word for line in outline.lines) else []),
        *([f"#{name_or_quote(word)}"] if word in known["testIds"] else []),
        *(
            f"#{name_or_quote(each)}"
            for each in _near([name for step in steps for name in step["ids"]], known["testIds"])
        ),
        *map(name_or_quote, _near([name for step in steps for name in step["names"]], names)),
    ]
    for text in _near(_wanted_texts(target, steps), said, keep_exact=True):
        near.append(f":text({quote(text, 60)})" if text in outline.texts else _by_label(text, outline))
    near = [each for each in dict.fromkeys(near) if each != target.source][:5]
    if near:
        return f" Nearest: {', '.join(near)}."
    if not outline.lines:
        return " The screen is empty. If a render failed, `logs` has the error, and `device reload` restarts."
    where = f" on {outline.route}" if outline.route else ""
    return f" `describe_ui` shows what is{where or ' on screen'}; `swipe --until` finds unmounted rows."


def _by_label(label: str, outline: Outline) -> str:
    """A ref where there is one, since the system's own labels, such as Back, are no prop."""
    refs = [line.element.ref for line in outline.lines if line.element.label == label and line.element.ref]
    return f"{refs[0]} ({quote(label, 60)})" if len(refs) == 1 else f"[accessibilityLabel={quote(label, 60)}]"


def _wanted_texts(target: Target, steps: list[Step]) -> list[str]:
    texts = [
        text for step in steps for text in (*step["texts"], *(each["value"] for each in step["attributes"]))
    ]
    return texts or ([target.source] if is_plain_words(target.source) else [])


def _near(wanted: list[str], known: list[str], keep_exact: bool = False) -> list[str]:
    found = []
    for word in wanted:
        if word and (keep_exact or word not in known):
            containing = [each for each in known if word.lower() in each.lower()]
            found += [*sorted(containing, key=len)[:3], *closest(word, known)]
    return found
