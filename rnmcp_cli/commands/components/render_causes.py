"""Judging and wording why a component rendered, from what runtime-js/app/profile/causes.js reports."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line

_HANDLER = re.compile(r"(on|handle)[A-Z]")
_LIKENESS = {
    "changed": "changed",
    "equal": "is new but equal",
    "function": "is a new function",
    "functions": "is new but equal, apart from its functions",
}
_ALONE = {
    "parent": "only the parent rendered",
    "forced": "forced, or by a transition, Suspense or Fast Refresh",
}
_FIXES = {
    "parent": "wrap it in memo()",
    "function": "pass a useCallback function",
    "prop": "hoist the value or pass it from useMemo",
    "context": "useMemo the provider's value",
    "store": "select single values, or compare shallowly (useShallow, shallowEqual)",
    "state": "keep the old value where nothing changed",
}


class _Cause(NamedTuple):
    kind: str
    name: str
    likeness: str

    def words(self) -> str:
        if self.kind in _ALONE:
            return _ALONE[self.kind]
        return f"{self.kind} {one_line(self.name, 120) or 'of a library'} {_LIKENESS[self.likeness]}"

    def is_needless(self, drew: bool) -> bool:
        if self.kind in _ALONE or self.likeness == "changed":
            return self.kind == "parent"
        if self.kind == "prop" and (self.likeness == "equal" or _HANDLER.match(self.name)):
            return True
        # A function may draw, and state that was changed in place looks equal. Only the views can tell.
        return not drew

    def fix(self) -> str:
        return _FIXES["function" if (self.kind, self.likeness) == ("prop", "function") else self.kind]


@dataclass
class Reason:
    count: int
    cause: str
    wasted: bool
    # For a wasted render: the usual remedy, and the JSX that passes the props.
    fix: str | None = None
    at: str | None = None

    @classmethod
    def read(cls, told: Json, is_memo: bool) -> Self:
        causes = [_Cause(*each) for each in told["causes"]]
        words = ", ".join(dict.fromkeys(cause.words() for cause in causes))
        if not all(cause.is_needless(told.get("drew", False)) for cause in causes):
            return cls(told["count"], words, wasted=False)
        fixes = [cause.fix() for cause in causes]
        kinds = {cause.kind for cause in causes}
        if is_memo and kinds == {"parent"}:
            fixes = ["its props are equal, so check the comparer given to memo()"]
        elif "prop" in kinds and not is_memo:
            fixes.append(_FIXES["parent"])
        at = told.get("usedAt") if kinds & {"prop", "parent"} else None
        return cls(told["count"], words, True, "; ".join(dict.fromkeys(fixes)), at)

    @classmethod
    def of_remounts(cls, count: int) -> Self:
        cause = "mounted anew, losing its state: it is defined inside another component"
        return cls(count, cause, True, "move its definition to the top level")

    def line(self) -> str:
        at = f" at {one_line(self.at)}" if self.at else ""
        return f"  {self.count:,}× {self.cause}{at}" + (f". Fix: {self.fix}" if self.fix else "")
