"""`state`."""

from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.debugging.state_changes import StateHistory, read_history
from rnmcp_cli.commands.locating import ask_about
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.quoting import name_or_quote
from rnmcp_cli.screen.values import Preview, block, is_cut, masked_at, names_in, parse_path, plain, write_path

_HISTORY_LENGTH = 50
_MAX_KEYS_LISTED = 12
_OVERVIEW = {"members": 150, "each": 60, "chars": 200}
_OPENED = {"members": 400, "each": 60, "chars": 400}
# The usual hooks need no mention.
_UNREMARKABLE = {"useState", "this.state"}


@dataclass
class State(Result):
    how_to_narrow = "open a part with `path`"

    name: str
    title: str
    path: str
    value: Preview
    # Variable -> the hook that it comes from.
    hooks: dict[str, str]

    def text(self) -> str:
        if self.path or not isinstance(self.value, dict) or "entries" not in self.value:
            lines = [f"{self.name}{'.' * (self.path[:1] not in '[')}{self.path}: {block(self.value)}"]
        else:
            lines = [self.title, *(self._variable(name, value) for name, value in self.value["entries"])]
            if rest := self.value["size"] - len(self.value["entries"]):
                lines.append(f"  …{rest:,} more")
            if not self.value["size"]:
                lines.append("  (no state)")
        if is_cut(self.value):
            lines.append("`path` opens what is cut, as in name.key[2] or name[20:40].")
        if any(": <getter>" in line for line in lines):
            lines.append("Name a getter in `path` to call it. Its library may then render more often.")
        return "\n".join(lines)

    def data(self) -> Json:
        return {"name": self.name, "path": self.path, "value": plain(self.value), "hooks": self.hooks}

    def _variable(self, name: str, value: Preview) -> str:
        hook = self.hooks.get(name, "useState")
        origin = "" if hook in _UNREMARKABLE else f" ({name_or_quote(hook)})"
        return f"  {name_or_quote(name)}{origin}: {block(value, '  ')}"


@dataclass
class Holders(Result):
    components: list[Json]
    stores: list[Json]

    def text(self) -> str:
        lines = [
            *(
                _holder(each, f"×{each['count']}" if each["count"] > 1 else f"[ref=e{each['ref']}]")
                for each in self.components
            ),
            *(_holder(each, f"({each['kind']})") for each in self.stores),
        ]
        if not lines:
            return "No store, and no component of the active screen, holds state."
        return "\n".join([*lines, "`state NAME` shows the values."])


def _holder(holder: Json, remark: str) -> str:
    keys = [
        *map(name_or_quote, holder["keys"][:_MAX_KEYS_LISTED]),
        *["…"] * (len(holder["keys"]) > _MAX_KEYS_LISTED),
    ]
    return f"{name_or_quote(holder['name'])} {remark}: {', '.join(keys) or '(empty)'}"


@command(
    "state LoginScreen",
    "state FeedScreen --path posts[3].title",
    "state useSession --changes",
    read_only=True,
)
async def state(
    session: Session,
    target: Annotated[str | None, "component or store; none lists them"] = None,
    path: Annotated[str, "e.g. posts[3].title, posts[20:40]"] = "",
    changes: Annotated[bool, "recent history"] = False,
) -> Result:
    """Hook values by variable name, class state, contexts; Zustand and Redux stores, query caches,
    AsyncStorage.

    A store goes by the name of its variable, such as `useSession` or `queryClient`. For a view, or an
    element of a library, the answer is the state of the app's own component that made it. State inside one
    of the app's own hooks stands under that hook's name. The history keeps the last 1,000 changes.
    """
    if changes:
        history = await read_history(session, target, 1_000 if path else _HISTORY_LENGTH)
        return _only_at(history, path) if path else history
    if target is not None:
        return await read_state(session, target, path)
    if path:
        raise UsageError("`path` needs a target: state LoginScreen --path email")
    answer = await (await session.app()).call("surveyState")
    stores = [{**each, "keys": [*map(session.secrets.mask_key, each["keys"])]} for each in answer["stores"]]
    return Holders(answer["components"], stores)


async def read_state(session: Session, target: str, path: str, budget: Json | None = None) -> State:
    steps = parse_path(path)
    budget = budget or (_OPENED if steps else _OVERVIEW)
    answer = await ask_about(session, "readState", target, name=target.strip(), path=steps, budget=budget)
    name = name_or_quote(answer["name"])
    remarks = [
        f"({answer['kind']})" if "kind" in answer else f"[ref=e{answer['ref']}]",
        "hidden" if answer.get("hidden") else "",
        f"(it made {Element.read(answer['via'], session.secrets).name()})" if "via" in answer else "",
    ]
    value = masked_at(answer, steps, session.secrets, name)
    return State(name, " ".join(filter(None, [name, *remarks])), path, value, answer.get("hooks", {}))


async def lines_since(session: Session, since: int, until: int, target: str | None) -> list[str]:
    return [change.line() for change in (await read_history(session, target, 200, since, until)).changes]


def _only_at(history: StateHistory, path: str) -> StateHistory:
    wanted = write_path(names_in(parse_path(path)))
    paths = ((change, change.name.partition(".")[2]) for change in history.changes)
    related = [
        change
        for change, at in paths
        if f"{at}.".startswith((f"{wanted}.", f"{wanted}[")) or wanted.startswith((f"{at}.", f"{at}["))
    ]
    return StateHistory(related[-_HISTORY_LENGTH:], max(0, len(related) - _HISTORY_LENGTH))
