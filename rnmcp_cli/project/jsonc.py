"""Editing JSON, with or without comments, by inserting and cutting bytes: nothing is ever reprinted."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from rnmcp_cli.project.splicing import NotUnderstood, Splice, decoded, line_at, line_end, spliced
from rnmcp_cli.source.syntax import code_children, first_error, parse, text_of

MAX_DEPTH = 100
_INDENT = re.compile(rb"[ \t]*")


class JsonDocument:
    """JSON with comments and trailing commas; with `json5`, also bare keys and single quotes."""

    def __init__(self, source: bytes, json5: bool = False) -> None:
        self.source, self._json5 = source, json5
        decoded(source)
        self._bom = codecs.BOM_UTF8 if source.startswith(codecs.BOM_UTF8) else b""
        # In brackets, JSON is a JavaScript expression, and that grammar knows comments.
        self._text = b"(" + source.removeprefix(self._bom) + b"\n)"
        self._root = self._top_object()
        if not json5:
            self._plain(self._root)

    @classmethod
    def starting_from(cls, source: bytes | None) -> "JsonDocument":
        """Editors leave config files that are blank or hold only comments."""
        source = source or b""
        if not code_children(root := parse(source)) and not root.has_error:
            ending = line_end(source)
            is_mid_line = source.removeprefix(codecs.BOM_UTF8) and not source.endswith(b"\n")
            source += (ending if is_mid_line else b"") + b"{}" + ending
        return cls(source)

    def get(self, keys: Sequence[str]) -> object:
        node = self._find(keys)
        return None if node is None else self._plain(node)

    def with_value(self, keys: Sequence[str], value: object) -> "JsonDocument":
        if (node := self._find(keys)) is None:
            if (parent := self._find(keys[:-1])) is None:
                return self.with_value(keys[:-1], {keys[-1]: value})
            return self._appended(parent, json.dumps(keys[-1]).encode() + b": ", value)
        if self._plain(node) == value:
            return self
        text = self._printed(value, self._indent_of(node) if self._is_spread(node.parent) else None)
        return self._edited(Splice(node.start_byte, node.end_byte, text))

    def without(self, keys: Sequence[str]) -> "JsonDocument":
        node = self._find(keys)
        return self._cut(node.parent) if node and node.parent else self

    def is_empty(self, keys: Sequence[str]) -> bool:
        """Whether an object or list is there and holds nothing, not even a comment."""
        node = self._find(keys)
        if node is None or node.type not in ("object", "array") or node.named_children:
            return False
        return not any(part.is_extra for part in (node.parent or node).children)

    def with_item(self, key: str, item: str) -> "JsonDocument":
        if (items := self._find([key])) is None:
            return self.with_value([key], [item])
        if items.type != "array":
            raise self._refusal(f'"{key}" should be a list', items)
        return self if self._item(key, item) else self._appended(items, b"", item)

    def without_item(self, key: str, item: str) -> "JsonDocument":
        node = self._item(key, item)
        return self._cut(node) if node else self

    def _top_object(self) -> Node:
        program = parse(self._text)
        if error := first_error(program):
            raise self._syntax_error(error)
        node = program
        for expected in ("expression_statement", "parenthesized_expression", "object"):
            children = code_children(node)
            if [child.type for child in children] != [expected]:
                raise self._refusal("the file should hold one JSON object", node)
            node = children[0]
        return node

    def _syntax_error(self, error: Node) -> NotUnderstood:
        """The JSON parser points at a fault more exactly, but can be asked only where no comment is."""
        if b"/*" not in self._text and not re.search(rb"(?<!:)//", self._text) and not self._json5:
            try:
                json.loads(self.source)
            except json.JSONDecodeError as exact:
                return NotUnderstood(f"this is not valid JSON ({exact.msg})", exact.lineno)
            except RecursionError:
                pass
        return self._refusal("this is not valid JSON", error)

    def _find(self, keys: Sequence[str]) -> Node | None:
        node: Node | None = self._root
        for index, key in enumerate(keys):
            if node is None:
                return None
            if node.type != "object":
                raise self._refusal(f'"{keys[index - 1]}" should be an object', node)
            # Of two equal keys, readers take the last.
            pairs = [pair for pair in code_children(node) if _name(pair.child_by_field_name("key")) == key]
            node = pairs[-1].child_by_field_name("value") if pairs else None
        return node

    def _item(self, key: str, item: str) -> Node | None:
        items = self._find([key])
        return next((node for node in code_children(items) if _name(node) == item), None) if items else None

    def _plain(self, node: Node) -> object:
        """The value, read by the JSON parser once comments and trailing commas are blanked out."""
        text = bytearray(text_of(node))
        for extra in self._extras(node, 0):
            start, end = extra.start_byte - node.start_byte, extra.end_byte - node.start_byte
            text[start:end] = re.sub(rb"[^\n]", b" ", text[start:end])
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            line = line_at(self._text, node.start_byte) + error.lineno - 1
            raise NotUnderstood(f"this is not valid JSON ({error.msg})", line) from error

    def _extras(self, node: Node, depth: int) -> Iterator[Node]:
        if depth > 2 * MAX_DEPTH:
            raise self._refusal(f"this is nested over {MAX_DEPTH} levels deep", node)
        if node.type in ("object", "array") and code_children(node) and (comma := _trailing_comma(node)):
            yield comma
        for child in node.named_children if node.type != "string" else ():
            yield from (child,) if child.is_extra else self._extras(child, depth + 1)

    def _appended(self, container: Node, label: bytes, value: object) -> "JsonDocument":
        *_, last, closer = container.children
        items, ending = code_children(container), line_end(self.source)
        if self._is_spread(container) or text_of(last).startswith(b"//"):
            indent = self._indent_inside(container)
            text = ending + indent + label + self._printed(value, indent)
            if not items and b"\n" not in self._text[last.end_byte : closer.start_byte]:
                text += ending + self._indent_of(container)
        else:
            text = (b" " if items else b"") + label + self._printed(value, None)
        if _trailing_comma(container):
            return self._edited(Splice(last.end_byte, last.end_byte, text + b","))
        commas = [Splice(item.end_byte, item.end_byte, b",") for item in items[-1:]]
        return self._edited(*commas, Splice(last.end_byte, last.end_byte, text))

    def _cut(self, item: Node) -> "JsonDocument":
        assert item.parent and item.prev_sibling
        siblings = item.parent.children
        if len(siblings) == 3:
            return self._edited(Splice(siblings[0].end_byte, siblings[-1].start_byte))
        index = siblings.index(item)
        following = [node for node in siblings[index:] if node.type == ","]
        commas = following[:1] or [node for node in siblings[:index] if node.type == ","][-1:]
        next_kept = next(node for node in siblings[index + 1 :] if node not in commas)
        # The line end after a line comment must stay if what follows the item has none of its own.
        is_needed = (
            text_of(item.prev_sibling).startswith(b"//") and item.end_point.row == next_kept.start_point.row
        )
        start = item.start_byte if is_needed else item.prev_sibling.end_byte
        cuts = [Splice(node.start_byte, node.end_byte) for node in commas]
        return self._edited(Splice(start, item.end_byte), *cuts)

    def _is_spread(self, container: Node | None) -> bool:
        """Whether items go on lines of their own. An empty container follows the one around it."""
        if container is None or container.type == "parenthesized_expression":
            return True
        if container.type == "pair" or not (items := code_children(container)):
            return self._is_spread(container.parent)
        return items[0].start_point.row > container.start_point.row

    def _indent_inside(self, container: Node) -> bytes:
        items = code_children(container)
        if items and items[0].start_point.row > container.start_point.row:
            return self._indent_of(items[0])
        return self._indent_of(container) + self._indent_unit()

    def _indent_unit(self) -> bytes:
        items = code_children(self._root)
        return (self._indent_of(items[0]) if items else b"") or b"  "

    def _indent_of(self, node: Node) -> bytes:
        indent = _INDENT.match(self._text, self._text.rfind(b"\n", 0, node.start_byte) + 1)
        return indent[0] if indent else b""

    def _printed(self, value: object, indent: bytes | None) -> bytes:
        if indent is None or not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False).encode()
        inner, ending = indent + self._indent_unit(), line_end(self.source)
        lines = [inner + json.dumps(key).encode() + b": " + self._printed(value[key], inner) for key in value]
        return b"{" + ending + (b"," + ending).join(lines) + ending + indent + b"}"

    def _edited(self, *splices: Splice) -> "JsonDocument":
        return JsonDocument(self._bom + spliced(self._text, *splices)[1:-2], self._json5)

    def _refusal(self, problem: str, node: Node) -> NotUnderstood:
        last_line = line_at(self.source, len(self.source.rstrip()))
        return NotUnderstood(problem, min(line_at(self._text, node.start_byte), last_line))


def _name(node: Node | None) -> str:
    return text_of(node).decode().strip("\"'")


def _trailing_comma(container: Node) -> Node | None:
    *_, last, _closer = (child for child in container.children if not child.is_extra)
    return last if last.type == "," else None
