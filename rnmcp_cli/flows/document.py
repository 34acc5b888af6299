"""A flow's YAML as a tree that knows its lines, and whose scalars stay text until their use is known."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NoReturn

import yaml

from rnmcp_cli.errors import UsageError, did_you_mean

MAX_DEPTH = 100
# Both count an alias as all that it stands for.
MAX_NODES = 200_000
MAX_CHARS = 16_000_000

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# A comment with no space after its sign is more likely a testID, or a part of the text.
_TIGHT_COMMENT = re.compile(r"(?:\s*:)?\s+#[^\s#]")
_ODD_SPACE = re.compile(r"[ -]*(\w+:)?[\xa0\u3000]")
_QUOTE_IT = "Put quotes around a value that has # [ ] { } or a colon, or starts with * & ! @ or %."


class FlowError(UsageError):
    """The message starts with the place in the flow."""


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    # "login.yaml:12", or "step 3" where there is no file.
    place: str
    # Written with no quotes.
    is_plain: bool = False
    # What the author may have meant as a part of it is a comment to YAML.
    is_cut: bool = False
    nodes: int = 1
    chars: int = 0
    depth: int = 0

    def fail(self, problem: str) -> NoReturn:
        raise FlowError(f"{self.place}: {problem}")

    @property
    def is_empty(self) -> bool:
        return self.is_plain and self.value == ""

    @property
    def is_null(self) -> bool:
        return self.is_plain and self.value in ("", "~", "null", "Null", "NULL")

    def require_whole(self, name: str) -> None:
        if self.is_cut:
            self.fail(
                f'YAML reads the # in {name} as the start of a comment. Put quotes around the value: "#id". '
                "If it is a comment, put a space after the #."
            )

    def items(self, name: str) -> "list[Node]":
        if self.is_null:
            return []
        if not isinstance(self.value, list):
            self.fail(f"{name} must be a list, with `- ` before each item.")
        return self.value

    def entries(self, name: str) -> "dict[str, Node]":
        if self.is_null:
            return {}
        if not isinstance(self.value, dict):
            self.fail(f"{name} must be `key: value` pairs, with a space after each colon.")
        return self.value

    def fields(self, name: str, known: Collection[str], required: Iterable[str] = ()) -> "dict[str, Node]":
        """The entries under their proper spellings."""
        found: dict[str, Node] = {}
        for key, node in self.entries(name).items():
            if (proper := proper_name(key, known)) is None:
                node.fail(
                    f"{name} has no {key!r:.60}.{did_you_mean(key, known)} It takes: {', '.join(known)}."
                )
            if proper in found:
                node.fail(f"{proper} is given twice.")
            found[proper] = node
        if missing := [key for key in required if key not in found]:
            self.fail(f"{name} needs {' and '.join(missing)}.")
        return found


def proper_name(written: str, known: Collection[str]) -> str | None:
    """`hold-ms`, `holdMs` and `Hold_MS` are all `hold_ms`."""

    def bare(name: str) -> str:
        return name.replace("_", "").replace("-", "").lower()

    return (
        written if written in known else next((name for name in known if bare(name) == bare(written)), None)
    )


def from_json(data: object, place: str, depth: int = 0) -> Node:
    if depth > MAX_DEPTH:
        raise FlowError(f"{place}: This is nested more than {MAX_DEPTH} deep.")
    if isinstance(data, dict):
        return Node({str(key): from_json(each, place, depth + 1) for key, each in data.items()}, place)
    if isinstance(data, list):
        return Node([from_json(each, place, depth + 1) for each in data], place)
    if isinstance(data, str):
        return Node(data, place)
    return Node("null" if data is None else str(data).lower(), place, is_plain=True)


def from_yaml(text: str, name: str) -> Node:
    builder = _Builder(name, _LINE_END.split(text))
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise builder.explain(error) from error
    except (yaml.YAMLError, UnicodeError) as error:
        control = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        line = len(_LINE_END.split(text[: control.start()])) if control else 1
        raise FlowError(
            f"{name}:{line}: This line has a control character. Save the file as UTF-8."
        ) from error
    documents = [each for each in builder.documents if not each.is_empty]
    if len(documents) > 1:
        documents[1].fail("A second YAML document starts here. A file holds one flow.")
    return documents[0] if documents else Node("", f"{name}:1", is_plain=True)


class _Builder:
    """Builds from the parser's events, so that the limits apply before anything is expanded."""

    def __init__(self, name: str, lines: list[str]) -> None:
        self._name, self._lines = name, lines
        self._open: list[tuple[yaml.CollectionStartEvent, list[Node]]] = []
        self._anchors: dict[str, Node] = {}
        self._nodes = self._chars = 0
        self.documents: list[Node] = []

    def take(self, event: yaml.Event) -> None:
        tag = getattr(event, "tag", None)
        if tag and tag != "tag:yaml.org,2002:str":
            self._fail(event, f"YAML reads what follows ! as a tag. {_QUOTE_IT}")
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append((event, []))
            self._count(event, Node("", ""))
        elif isinstance(event, yaml.CollectionEndEvent):
            start, members = self._open.pop()
            self._add(self._collection(start, members), start.anchor)
        elif isinstance(event, yaml.ScalarEvent):
            is_plain = not event.style and not tag
            is_cut = is_plain and self._is_cut(event)
            node = Node(event.value, self._place(event), is_plain, is_cut, chars=len(event.value))
            self._add(self._count(event, node), event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                self._fail(event, f"YAML reads * as an alias, and no anchor above has that name. {_QUOTE_IT}")
            self._add(self._count(event, self._anchors[event.anchor]), None)

    def explain(self, error: yaml.MarkedYAMLError) -> FlowError:
        """Quotes none of the line, which may hold a password."""
        marks = [mark for mark in (error.context_mark, error.problem_mark) if mark]
        last = min(marks[-1].line, len(self._lines) - 1) if marks else 0
        first = marks[0].line if marks and re.search("quoted|key", error.context or "") else last
        # A bracket that is never closed is noticed only lines later.
        brackets = [start.start_mark.line for start, _ in self._open if start.flow_style and start.start_mark]
        first = min([first, *brackets[-1:]])
        for number, line in enumerate(self._lines[: last + 2], 1):
            if _ODD_SPACE.match(line):
                return FlowError(
                    f"{self._name}:{number}: This line has a no-break or wide space. Retype its spaces."
                )
        for number in range(first, last + 1):
            line = self._lines[number]
            if re.match(r" *\t\s*\S", line):
                return FlowError(f"{self._name}:{number + 1}: YAML is indented with plain spaces, not tabs.")
            if line.startswith("```"):
                return FlowError(f"{self._name}:{number + 1}: Remove the ``` lines, which are Markdown.")
            if brackets and re.search(r"[:,\[{] +#[^\s#]", line):
                Node("", f"{self._name}:{number + 1}", is_cut=True).require_whole("this line")
        return FlowError(
            f"{self._name}:{min(first, last) + 1}: This is not valid YAML: {error.problem}. "
            f"Check the indentation. {_QUOTE_IT}"
        )

    def _is_cut(self, event: yaml.Event) -> bool:
        end = event.end_mark
        return bool(
            end and end.line < len(self._lines) and _TIGHT_COMMENT.match(self._lines[end.line], end.column)
        )

    def _count(self, event: yaml.Event, node: Node) -> Node:
        self._nodes += node.nodes
        self._chars += node.chars
        if len(self._open) + node.depth > MAX_DEPTH:
            self._fail(event, f"This is nested more than {MAX_DEPTH} deep.")
        if self._nodes > MAX_NODES or self._chars > MAX_CHARS:
            limits = f"{MAX_NODES:,} values or {MAX_CHARS:,} characters"
            self._fail(event, f"With each alias written out, the file is over the limit of {limits}.")
        return node

    def _add(self, node: Node, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = node
        (self._open[-1][1] if self._open else self.documents).append(node)

    def _collection(self, start: yaml.CollectionStartEvent, members: list[Node]) -> Node:
        return Node(
            _pairs(members) if isinstance(start, yaml.MappingStartEvent) else members,
            self._place(start),
            nodes=1 + sum(each.nodes for each in members),
            chars=sum(each.chars for each in members),
            depth=1 + max((each.depth for each in members), default=0),
        )

    def _place(self, event: yaml.Event) -> str:
        return f"{self._name}:{event.start_mark.line + 1 if event.start_mark else 1}"

    def _fail(self, event: yaml.Event, problem: str) -> NoReturn:
        Node("", self._place(event)).fail(problem)


def _pairs(members: list[Node]) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, node in zip(members[::2], members[1::2], strict=True):
        if not isinstance(key.value, str):
            key.fail(f"A key must be a word. {_QUOTE_IT}")
        if key.value == "<<" and key.is_plain:
            for source in node.value if isinstance(node.value, list) else [node]:
                merged = {**source.entries("<<"), **merged}
        elif key.value in own:
            key.fail(f"{key.value!r:.60} is given twice. Each step starts with its own `- `.")
        else:
            own[key.value] = replace(node, place=key.place, is_cut=node.is_cut or key.is_cut)
    return {**merged, **own}
