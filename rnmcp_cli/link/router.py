"""The hub's decisions, with no sockets: who is connected, and where each frame goes."""

import itertools
import json
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from rnmcp_cli.link import protocol
from rnmcp_cli.link.protocol import AppInfo, Json, MalformedFrame, encode
from rnmcp_cli.link.ref_count import RefCount

MAX_RULES = 500
MAX_LAST_ERRORS = 20
MAX_ERROR_CHARS = 100_000
MAX_TURNED_AWAY = 20

Send = Callable[[str], None]


@dataclass(eq=False)
class Controller:
    send: Send


@dataclass(eq=False)
class App:
    send: Send
    info: AppInfo
    # The hub's own call number -> who asked, and under which number.
    calls: dict[int, tuple[Controller, object]] = field(default_factory=dict)


class Router:
    def __init__(self, refs: RefCount) -> None:
        self.controllers: set[Controller] = set()
        self._apps: dict[str, App] = {}
        self._numbers = itertools.count(1)
        self._rule_numbers = itertools.count(1)
        self._refs = refs
        self._rules: defaultdict[str, list[Json]] = defaultdict(list)
        self._last_errors: defaultdict[str, deque[str]] = defaultdict(lambda: deque(maxlen=MAX_LAST_ERRORS))
        self._turned_away: dict[str, str] = {}
        self._started = time.monotonic()
        self._left_at: dict[str, float] = {}

    def add_controller(self, send: Send) -> Controller:
        controller = Controller(send)
        self.controllers.add(controller)
        send(self._roster())
        return controller

    def remove_controller(self, controller: Controller) -> None:
        self.controllers.discard(controller)
        for app in self._apps.values():
            app.calls = {number: call for number, call in app.calls.items() if call[0] is not controller}

    def add_app(self, send: Send, project: str, over_lan: bool, hello: Json) -> App:
        texts = ("run", "platform", "react_native", "model", "os_version", "bundle_url", "host")
        described: Json = {key: str(hello.get(key) or "") for key in texts}
        platform = "android" if described["platform"] == "android" else "ios"
        info = AppInfo(
            **described,
            id=self._free_id(f"headless-{platform}" if described["host"] else platform, hello),
            project=project,
            fabric=hello.get("fabric") is True,
            private=hello.get("private") is True,
            over_lan=over_lan,
        )
        app = self._apps[info.id] = App(send, info)
        self._refs.raise_to(hello.get("refs"))
        self._turned_away.pop(project, None)
        self._left_at.pop(project, None)
        send(self._rules_frame(app.info.scope))
        self._announce()
        return app

    def remove_app(self, app: App) -> None:
        del self._apps[app.info.id]
        if not app.info.private:
            self._left_at[app.info.project] = time.monotonic()
        self._announce()
        for controller, call_id in app.calls.values():
            controller.send(encode({"type": "reply", "id": call_id, "lost": True}))

    def turn_away(self, project: str, reason: str) -> None:
        """Remembers a refused app, so that `status` can say why nothing is connected."""
        if self._turned_away.get(project) == reason:
            return
        self._turned_away[project] = reason
        if len(self._turned_away) > MAX_TURNED_AWAY:
            del self._turned_away[next(iter(self._turned_away))]
        self._announce()

    def from_app(self, app: App, head: Json, body: str) -> None:
        match head:
            case {"type": "reply", "id": int(number)}:
                self._refs.raise_to(head.get("refs"))
                if call := app.calls.pop(number, None):
                    call[0].send(encode({"type": "reply", "id": call[1], "refs": self._refs.next}, body))
            case {"type": "error"}:
                if len(body) <= MAX_ERROR_CHARS:
                    self._last_errors[app.info.scope].append(body)
            case {"type": "rule used", "rule": int(number)}:
                for rule in self._rules[app.info.scope]:
                    rule["hits"] += rule["id"] == number
            case _:
                raise MalformedFrame("not a frame that an app sends")

    def from_controller(self, controller: Controller, head: Json, body: str) -> None:
        match head:
            case {"type": "call", "id": call_id, "app": str(app_id), "run": run, "method": str(method)}:
                app = self._apps.get(app_id)
                if app is None or app.info.run != run:
                    controller.send(encode({"type": "reply", "id": call_id, "gone": True}))
                    return
                self._refs.raise_to(head.get("refs"))
                number = next(self._numbers)
                app.calls[number] = (controller, call_id)
                app.send(
                    encode({"type": "call", "id": number, "method": method, "refs": self._refs.next}, body)
                )
            case {"type": "ask", "id": call_id, "scope": str(scope), "method": str(method)}:
                answer = self._answer(scope, method, body)
                controller.send(encode({"type": "reply", "id": call_id}, json.dumps(answer)))
            case _:
                raise MalformedFrame("not a frame that a controller sends")

    def _answer(self, scope: str, method: str, body: str) -> Json:
        rules = self._rules[scope]
        match method, protocol.parse_object(body):
            case "last_errors", _:
                return {"result": list(self._last_errors[scope])}
            case "rules", _:
                return {"result": rules}
            case "add_rule", rule:
                if len(rules) >= MAX_RULES or len(body) + len(json.dumps(rules)) > protocol.MAX_KEPT_CHARS:
                    limits = f"{MAX_RULES} rules and {protocol.MAX_KEPT_CHARS // 2**20} MB"
                    return {"error": f"A project's mocks are limited to {limits}. Remove some first."}
                rules.append({**rule, "id": next(self._rule_numbers), "hits": 0})
            case "remove_rules", {"ids": list(ids)}:
                rules[:] = [rule for rule in rules if rule["id"] not in ids]
            case _:
                raise MalformedFrame("not a question that the hub answers")
        for app in self._apps.values():
            if app.info.scope == scope:
                app.send(self._rules_frame(scope))
        return {"result": rules}

    def _free_id(self, stem: str, hello: Json) -> str:
        if hello.get("private") is True:
            stem = f"private-{stem}"
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in self._apps)

    def _rules_frame(self, scope: str) -> str:
        return encode({"type": "rules"}, json.dumps(self._rules[scope]))

    def _roster(self) -> str:
        now = time.monotonic()
        roster = {
            "apps": [asdict(app.info) for app in self._apps.values()],
            "turned_away": self._turned_away,
            "age": now - self._started,
            "left_ago": {project: now - moment for project, moment in self._left_at.items()},
        }
        return encode({"type": "roster"}, json.dumps(roster))

    def _announce(self) -> None:
        roster = self._roster()
        for controller in self.controllers:
            controller.send(roster)
