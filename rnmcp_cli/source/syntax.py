"""Syntax trees of JavaScript and TypeScript. Offsets count bytes, so line ends and a BOM survive edits."""

from collections.abc import Container, Iterator
from functools import cache

from tree_sitter import Language, Node, Parser


def parse(source: bytes, suffix: str = ".js") -> Node:
    return Parser(_language(suffix)).parse(source).root_node


def first_error(root: Node) -> Node | None:
    if not root.has_error:
        return None
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node


def text_of(node: Node | None) -> bytes:
    return (node.text if node else None) or b""


def code_children(node: Node) -> list[Node]:
    """The named children other than comments."""
    return [child for child in node.named_children if not child.is_extra]


def walk(root: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """Named nodes in order, without entering those of the `closed` types."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += [] if node.type in closed else reversed(node.named_children)


@cache
def _language(suffix: str) -> Language:
    if suffix in (".ts", ".cts", ".mts", ".tsx"):
        import tree_sitter_typescript as typescript

        return Language(typescript.language_tsx() if suffix == ".tsx" else typescript.language_typescript())
    import tree_sitter_javascript

    return Language(tree_sitter_javascript.language())
