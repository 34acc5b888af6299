"""Why a target cannot be used, in words that say what was seen and what to do next."""

from rnmcp_cli.errors import RnmcpError, closest
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.outline import Outline
from rnmcp_cli.screen.quoting import name_or_quote, quote
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.selectors import Step
from rnmcp_cli.screen.targets import Target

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
            listed = ", ".join([*map(_candidate, candidates), *([f"and {rest:,} more"] if rest else [])])
            return f"{target} matches {answer['count']:,} elements: {listed}. Pass one of these refs."
        case "several controls" if element:
            listed = ", ".join(map(_candidate, candidates))
            return f"{element.name()} holds several controls: {listed}. Pass one of these refs."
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


def _candidate(element: Element) -> str:
    place = ", ".join(filter(None, [element.owner, "hidden" if "hidden" in element.states else None]))
    return f"{element.name()} ({name_or_quote(element.type or '')}{f' in {place}' if place else ''})"


async def _suggestions(target: Target, answer: Json, app: App, secrets: Secrets) -> str:
    assert target.selector is not None
    known = await app.call("vocabulary")
    outline = Outline.read(await app.call("describe"), secrets)
    said = [*outline.texts, *(line.element.label for line in outline.lines if line.element.label)]
    steps = [step for steps in target.selector for step in steps]
    names = [*known["names"], *answer.get("stores", ())]
    near = [
        *(
            f"#{name_or_quote(each)}"
            for each in _near([name for step in steps for name in step["ids"]], known["testIds"])
        ),
        *map(name_or_quote, _near([name for step in steps for name in step["names"]], names)),
    ]
    for text in _near(_wanted_texts(target, steps), said, keep_exact=True):
        near.append(
            f":text({quote(text, 60)})"
            if text in outline.texts
            else f"[accessibilityLabel={quote(text, 60)}]"
        )
    near = [each for each in dict.fromkeys(near) if each != target.source][:5]
    if near:
        return f" Nearest: {', '.join(near)}."
    where = f" on {outline.route}" if outline.route else ""
    return f" `describe_ui` shows what is{where or ' on screen'}; `swipe --until` finds unmounted rows."


def _wanted_texts(target: Target, steps: list[Step]) -> list[str]:
    texts = [
        text for step in steps for text in (*step["texts"], *(each["value"] for each in step["attributes"]))
    ]
    # Words with no selector syntax around them were probably meant as text.
    return texts or ([target.source] if not set(target.source) & set("#[:>") else [])


def _near(wanted: list[str], known: list[str], keep_exact: bool = False) -> list[str]:
    found = []
    for word in wanted:
        if word and (keep_exact or word not in known):
            containing = [each for each in known if word.lower() in each.lower()]
            found += [*sorted(containing, key=len)[:3], *closest(word, known)]
    return found
