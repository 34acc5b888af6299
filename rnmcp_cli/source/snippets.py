"""Code typed for `evaluate`: making its last expression the result, and finding what Hermes gets wrong."""

from tree_sitter import Node

from rnmcp_cli.source.syntax import code_children, first_error, parse, text_of, walk

_FUNCTIONS = {
    "arrow_function",
    "function_expression",
    "function_declaration",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}
_BINDINGS = ("identifier", "shorthand_property_identifier_pattern")


class Snippet:
    def __init__(self, code: str) -> None:
        self._source = code.removeprefix("\ufeff").encode(errors="surrogatepass")
        # As an expression first, so that `{a: 1}` is an object and not a block.
        wrapped = parse(b"(" + self._source.rstrip().rstrip(b";") + b"\n)")
        statements = code_children(wrapped)
        self._is_expression = not wrapped.has_error and len(statements) == 1
        self._root = parse(self._source)

    def function_body(self) -> str:
        source = self._source
        statements = [each for each in code_children(self._root) if each.type != "empty_statement"]
        if self._is_expression:
            source = b"return (" + source.rstrip().rstrip(b";") + b"\n)"
        elif statements and statements[-1].type == "expression_statement" and not self._root.has_error:
            last = code_children(statements[-1])[0]
            source = source[: last.start_byte] + b";return (" + text_of(last) + b")"
        return source.decode(errors="surrogatepass")

    def error_place(self) -> str | None:
        error = None if self._is_expression else first_error(self._root)
        if error is None:
            return None
        before = self._source[: error.start_byte].decode(errors="replace").split("\n")
        return f"line {len(before)}, column {len(before[-1]) + 1}"

    def advice(self, on_hermes: bool) -> str | None:
        """For code that the engine could not read."""
        for node in walk(self._root):
            words = {child.type for child in node.children if not child.is_named}
            if node.type in ("import_statement", "export_statement", "import"):
                return "Evaluated code has no import or export. Use require('name')."
            if node.type.startswith("jsx_"):
                return "Evaluated code does not pass through Babel, so it has no JSX or TypeScript."
            if not on_hermes:
                continue
            if "async" in words and "*" in words:
                return "Hermes has no async generators."
            if node.type == "arrow_function" and "async" in words:
                return "This Hermes has no async arrows. Write `async function () {…}`."
            if node.type in ("class", "class_declaration"):
                return "This Hermes has no `class`. Write a function or an object."
            if node.type == "for_in_statement" and "await" in words:
                return "This Hermes has no `for await`. Use a plain loop with await inside."
        return None

    def trap(self, flaws: list[str]) -> str | None:
        """`flaws` are those that runtime-js/app/evaluate.js found in the engine."""
        declared = self._lexical_names() if flaws else []
        scopes = {(name, scope.id) for name, scope in declared}
        captured: dict[int, set[bytes]] = {}
        for name, scope in declared:
            if "shadow" in flaws and any((name, outer.id) in scopes for outer in _scopes_around(scope)):
                return f"On this Hermes, the inner `{name.decode()}` overwrites the outer one. Rename it."
            if "loop" not in flaws or not _is_in_loop(scope):
                continue
            if scope.id not in captured:
                captured[scope.id] = _names_in_functions(scope)
            if name in captured[scope.id]:
                return (
                    f"On this Hermes, all turns of a loop share `{name.decode()}`: a function made in "
                    "the loop and called later sees its last value. Use forEach or map."
                )
        return None

    def _lexical_names(self) -> list[tuple[bytes, Node]]:
        """Each `let` or `const` variable, and the block or loop that it belongs to."""
        names = []
        for node in walk(self._root):
            if node.type == "lexical_declaration" and node.parent:
                patterns = [each.child_by_field_name("name") for each in code_children(node)]
                scope = node.parent
            elif node.type == "for_in_statement" and text_of(node.child_by_field_name("kind")) in (
                b"let",
                b"const",
            ):
                patterns, scope = [node.child_by_field_name("left")], node
            else:
                continue
            parts = (part for pattern in patterns if pattern for part in walk(pattern))
            names += [(text_of(part), scope) for part in parts if part.type in _BINDINGS]
        return names


def _names_in_functions(scope: Node) -> set[bytes]:
    inside = (node for outer in walk(scope, _FUNCTIONS) if outer.type in _FUNCTIONS for node in walk(outer))
    return {text_of(node) for node in inside if node.type in ("identifier", "shorthand_property_identifier")}


def _scopes_around(node: Node) -> list[Node]:
    """Up to the function that it is in."""
    around = []
    while (parent := node.parent) and parent.type not in _FUNCTIONS:
        around.append(node := parent)
    return around


def _is_in_loop(scope: Node) -> bool:
    loops = ("for_statement", "for_in_statement", "while_statement", "do_statement")
    return any(node.type in loops for node in [scope, *_scopes_around(scope)])
