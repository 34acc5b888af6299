"""The flow files of react-native-mcp: one table from its steps onto ours."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from rnmcp_cli.commands.parameters import Between, Parameter
from rnmcp_cli.commands.registry import MODULES
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.traffic.url_patterns import regex_of
from rnmcp_cli.flows import foreign_steps as steps
from rnmcp_cli.flows.calls import label_of
from rnmcp_cli.flows.document import Node, proper_name
from rnmcp_cli.flows.model import Flow, Retry, Routine, Stage, Step
from rnmcp_cli.flows.values import Scope, located
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.selectors import parse_selector

PLATFORM = Parameter("platform", str, choices=("ios", "android"))
RETRY_PAUSE_MS = 500
_GESTURE_PAUSE_MS = 1_000
_GESTURES = ("tap", "doubleTap", "longPress", "swipe", "scrollUntilVisible")
_CONFIG = ("platform", "timeout", "bundleId", "deviceId", "orientation", "continueOnError", "retryOnFail")
_OPPOSITE = {"down": "up", "up": "down", "left": "right", "right": "left"}

# Any other field is text.
_FIELDS = {
    each.name: each
    for each in (
        *(
            Parameter(name, int)
            for name in ("timeout", "interval", "maxScrolls", "count", "minCount", "maxCount")
        ),
        *(Parameter(name, int, range=Between(0, 600_000)) for name in ("ms", "delay")),
        *(Parameter(name, float, range=Between(-180, 180)) for name in ("latitude", "longitude")),
        *(Parameter(name, bool) for name in ("isRegex", "update")),
        Parameter("duration", int, range=Between(0, 10_000)),
        Parameter("status", int, range=Between(200, 599)),
        Parameter("threshold", float, range=Between(0, 1)),
        Parameter("direction", str, choices=tuple(_OPPOSITE)),
        Parameter("headers", dict),
        Parameter("paths", list),
    )
}


@dataclass(frozen=True)
class Config:
    app_ids: dict[str, str]
    retries: int


class _Values(dict[str, object]):
    def __missing__(self, name: str) -> None:
        return None


Translation = Callable[[Stage, Json], Awaitable[Result]]


def _on_first(command: str, arguments: Callable[[Json], Json]) -> Translation:
    """Where a selector matches several elements, react-native-mcp takes the first."""

    async def perform(stage: Stage, step: Json) -> Result:
        target = step["selector"] and await steps.first_match(stage, step["selector"])
        return await stage.do(command, target=target, **arguments(step))

    return perform


def _as(command: str, arguments: Callable[[Json], Json]) -> Translation:
    return lambda stage, step: stage.do(command, **arguments(step))


def _device(action: str, value: Callable[[Json], object]) -> Translation:
    return _as("device", lambda step: {"action": action, "value": value(step)})


def _timeout(step: Json) -> Json:
    return {"timeout_ms": step["timeout"] and min(step["timeout"], 120_000)}


_TEXT = _on_first("expect", lambda step: {"text": step["text"], **_timeout(step)})
_VISIBLE = _as("expect", lambda step: {"target": step["selector"], **_timeout(step)})
_NOT_VISIBLE = _as("expect", lambda step: {"target": step["selector"], "absent": True, **_timeout(step)})

# Each step's fields, with ? after an optional one and = before one that is the step's whole value.
TABLE: dict[str, tuple[str, Translation]] = {
    "tap": ("selector duration?", _on_first("tap", lambda step: {"hold_ms": step["duration"]})),
    "doubleTap": ("selector interval?", _on_first("tap", lambda step: {"count": 2})),
    "longPress": ("selector duration?", _on_first("tap", lambda step: {"hold_ms": step["duration"] or 800})),
    "swipe": ("selector direction distance? duration?", steps.swipe),
    "scrollUntilVisible": (
        "selector scrollableSelector? direction? maxScrolls?",
        # Its direction is that of the scrolling, and ours is the finger's.
        lambda stage, step: steps.scroll_until(stage, step, _OPPOSITE[step["direction"] or "down"]),
    ),
    "typeText": ("selector text", _on_first("type_text", lambda step: {"text": step["text"]})),
    "clearText": ("selector", _on_first("type_text", lambda step: {"text": ""})),
    "inputText": ("text", lambda stage, step: steps.append_text(stage, step["text"])),
    "copyText": ("selector", steps.copy_text),
    "pasteText": ("", lambda stage, step: steps.append_text(stage, stage.clipboard)),
    "hideKeyboard": ("", steps.hide_keyboard),
    "pressButton": ("button", _device("key", lambda step: step["button"].lower())),
    "back": ("", _device("key", lambda step: "back")),
    "home": ("", _device("key", lambda step: "home")),
    "wait": ("=ms", steps.wait),
    "waitForText": ("text selector? timeout? interval?", _TEXT),
    "waitForVisible": ("selector timeout? interval?", _VISIBLE),
    "waitForNotVisible": ("selector timeout? interval?", _NOT_VISIBLE),
    "assertText": ("text selector?", _TEXT),
    "assertVisible": ("selector", _VISIBLE),
    "assertNotVisible": ("selector", _NOT_VISIBLE),
    "assertCount": ("selector count? minCount? maxCount?", steps.assert_count),
    "assertValue": ("selector expected", _on_first("expect", lambda step: {"value": step["expected"]})),
    "launch": ("=app", steps.launch),
    "terminate": ("=app", steps.terminate),
    "clearState": ("=app", steps.clear_state),
    "openDeepLink": ("url", _device("open", lambda step: step["url"])),
    "setLocation": (
        "latitude longitude",
        _device("location", lambda step: f"{step['latitude']:f},{step['longitude']:f}"),
    ),
    "addMedia": ("paths", steps.add_media),
    "evaluate": ("script", _as("evaluate", lambda step: {"code": steps.called(step["script"])})),
    "webviewEval": (
        "webViewId script",
        _as("evaluate", lambda step: {"code": step["script"], "webview": steps.web_view(step)}),
    ),
    "webviewTap": (
        "webViewId selector webViewSelector?",
        _as("tap", lambda step: {"target": step["selector"], "webview": steps.web_view(step)}),
    ),
    "mockNetwork": (
        "urlPattern isRegex? method? status? statusText? headers? body? delay?",
        steps.mock_network,
    ),
    "clearNetworkMocks": ("", steps.clear_mocks),
    "screenshot": ("path?", steps.screenshot),
    "compareScreenshot": (
        "baseline selector? threshold? update? saveDiff? saveCurrent?",
        steps.compare_screenshot,
    ),
    "startRecording": ("path?", steps.start_recording),
    "stopRecording": ("", steps.stop_recording),
}
# Its repeat, retry and if are ours.
STEP_NAMES = (*TABLE, "runFlow")


def read_config(node: Node, scope: Scope, flow: Flow) -> Config:
    fields = node.fields("config", _CONFIG)

    def read(parameter: Parameter, default: object) -> object:
        return scope.argument(fields[parameter.name], parameter) if parameter.name in fields else default

    if "platform" in fields:
        flow.platform = scope.argument(fields["platform"], PLATFORM)
    flow.connection_ms = int(str(read(_FIELDS["timeout"], 90_000)))
    flow.goes_on_after_failure = bool(read(Parameter("continueOnError", bool), False))
    if ids := fields.get("bundleId"):
        is_one = isinstance(ids.value, str)
        nodes = dict.fromkeys(PLATFORM.choices, ids) if is_one else ids.fields("bundleId", PLATFORM.choices)
        flow.app_ids = {platform: scope.text(each, "bundleId") for platform, each in nodes.items()}
    return Config(flow.app_ids, int(str(read(Parameter("retryOnFail", int, range=Between(0, 100)), 0))))


def step_name(written: str, node: Node) -> str | None:
    """None for a step of ours, which may stand among them. `tap`, `swipe` and `evaluate` are in both."""
    name = proper_name(written, STEP_NAMES)
    if name and proper_name(written, MODULES):
        keys = node.value if isinstance(node.value, dict) else ()
        return (
            name
            if any(proper_name(key, ("selector", "script")) for key in keys) or written == "runFlow"
            else None
        )
    return name


def read_step(name: str, node: Node, scope: Scope, config: Config) -> Step:
    fields, translation = TABLE[name]
    known = [each.strip("=?") for each in fields.split()]
    required = [each for each in fields.split() if not each.endswith("?")]
    nodes = {known[0]: node} if fields.startswith("=") else node.fields(name, known, required)
    values: Json = _Values(
        {
            key: scope.argument(each, _FIELDS.get(key, Parameter(key, str)))
            for key, each in nodes.items()
            if not (each.is_null and not each.is_cut and f"{key}?" in fields)
        }
    )
    label = label_of(name, values, ["selector", "ms", "app"])
    with located(node):
        _prepare(name, node, values)
    if "baseline" in nodes:
        values["baseline"] = scope.path(nodes["baseline"], "baseline")
    values.update(app_ids=config.app_ids)
    step = Routine(node.place, label, partial(_perform, translation, values), needs_app=name != "mockNetwork")
    if config.retries and name in _GESTURES:
        return Retry(node.place, "", config.retries, [step], _GESTURE_PAUSE_MS)
    return step


async def _perform(translation: Translation, values: Json, stage: Stage) -> Result:
    return await translation(stage, values)


def _prepare(name: str, node: Node, values: Json) -> None:
    # There, a field's bare testID does as well as a selector.
    if name in ("typeText", "clearText") and re.fullmatch(r"[a-z][\w.-]*", values["selector"]):
        values["selector"] = f"#{values['selector']}"
    for key in ("webViewSelector",) if name == "webviewTap" else ("selector", "scrollableSelector"):
        if key in values:
            parse_selector(values[key])
    if name == "mockNetwork":
        regex_of(steps.url_of(values))
    if name == "assertCount" and len(values) == 1:
        node.fail("assertCount needs count, minCount or maxCount.")
    if "distance" in values and not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?%?", values["distance"]):
        node.fail("distance is a number of points, or a percentage such as 50%.")
