"""The steps that a session has taken, from which `run_flow` saves a flow. Nothing here is masked yet."""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.link.protocol import Json

MAX_TAKEN = 1_000


@dataclass
class Sight:
    """What an action did to the screen."""

    # The moment of the app's journal at which it began.
    since: int
    # The new route, where it changed.
    route: Json | None
    came: list[str]
    went: list[str]
    # The testIDs of switches and checkboxes that changed, with their new state.
    toggled: dict[str, bool]
    # Of the element that it acted on.
    test_id: str | None
    is_secure: bool

    @classmethod
    def of(cls, answer: Json, settled: Json) -> "Sight":
        # What scrolling to the target or the keyboard shows or hides proves nothing of the touch.
        before, after = answer.get("prepared") or settled["before"], settled["after"]
        old, new = _readable(before), _readable(after)
        old_text, new_text = (" ".join(_readable({**each, "keyboard": None})) for each in (before, after))
        old_route, route = (screen.get("route") or {} for screen in (before, after))
        was = {item["key"]: item.get("checked") for item in before["items"]}
        return cls(
            settled["since"],
            route if route and route["names"] != old_route.get("names") else None,
            [text for text in new[:40] if text not in old_text],
            [text for text in old[:40] if text not in new_text],
            {
                item["testID"]: item["checked"]
                for item in after["items"]
                if item.get("testID") and {item.get("checked"), was.get(item["key"])} == {True, False}
            },
            (answer.get("element") or {}).get("testID"),
            bool(answer.get("secure")),
        )


def _readable(screen: Json) -> list[str]:
    if alert := screen.get("alert"):
        return [alert[part] for part in ("title", "message") if alert[part]]
    top = screen.get("keyboard")
    shown = (item for item in screen["items"] if top is None or item.get("bar") or item["box"][1] < top)
    return [item["text"] for item in shown if item.get("text")]


@dataclass
class Taken:
    command: str
    # With a selector in the place of each ref that has one.
    arguments: Json
    # The run of the app's JavaScript in which it began.
    run: str | None
    # In seconds since 1970.
    began: float
    sight: Sight | None = None


@dataclass
class Trail:
    is_on: bool = True
    # Each `rnmcp call` is a session of its own, so the app holds their steps, until it reloads.
    is_in_app: bool = False
    steps: deque[Taken] = field(default_factory=lambda: deque(maxlen=MAX_TAKEN))
    dropped: int = 0
    # Left by the action that is ending, for the step that it belongs to.
    sight: Sight | None = None
    # For each of the last runs, its requests as the runtime opens them.
    requests: dict[str, list[Json]] = field(default_factory=dict)
    # What was saved to each file, which may therefore be saved to again.
    saved: dict[Path, bytes] = field(default_factory=dict)

    def add(self, step: Taken) -> None:
        self.dropped += len(self.steps) == MAX_TAKEN
        self.steps.append(step)


def target_names(arguments: Json) -> list[str]:
    """The arguments that are targets. Inside a WebView, `target` is CSS."""
    names = ("webview",) if arguments.get("webview") else ("target", "selector", "until")
    return [name for name in names if arguments.get(name)]
