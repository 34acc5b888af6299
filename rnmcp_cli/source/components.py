"""Finding the app's components in its source. A name only ever chooses among the files listed here."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.source.syntax import code_children, parse, text_of, walk

MAX_FILES = 50_000
MAX_FILE_BYTES = 2 * 2**20
_SUFFIXES = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs")
_NEVER_SOURCE = {"node_modules", "__tests__", "__mocks__"}
_NO_SOURCE_AT_THE_TOP = {"android", "ios", "build", "dist", "coverage", "vendor", "web-build"}
_NOT_THE_APP = {".test", ".spec", ".stories"}
_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function")
CLASSES = ("class_declaration", "class")
_CASTS = ("as_expression", "satisfies_expression", "parenthesized_expression")
_WRAPPERS = (b"memo", b"forwardRef", b"observer", b"createAnimatedComponent")


@dataclass(frozen=True)
class Component:
    name: str
    # From the app's folder, with slashes.
    file: str
    line: int
    # "default", "named", or None for one that its file keeps to itself.
    export: str | None
    # False for `export default () => …`, which goes by its file's name.
    has_variable: bool

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Definition:
    """A top-level name of a file."""

    name: str
    statement: Node
    # The declarator of a variable, or else the function, class or type itself.
    declared: Node
    export: str | None

    @property
    def value(self) -> Node:
        is_variable = self.declared.type == "variable_declarator"
        node = (is_variable and self.declared.child_by_field_name("value")) or self.declared
        while node.type in _CASTS and code_children(node):
            node = code_children(node)[0]
        return node


class Parts(NamedTuple):
    """A component's definitions, which differ for `const Row = memo(RowBase)`."""

    outer: Definition
    body: Definition

    @property
    def statements(self) -> list[Node]:
        return (
            [self.body.statement] if self.body is self.outer else [self.body.statement, self.outer.statement]
        )


def decoded(node: Node | None) -> str:
    return text_of(node).decode(errors="replace").replace("\r\n", "\n")


class Sources:
    def __init__(self, app_dir: Path) -> None:
        self.app_dir = app_dir.resolve()
        self.files = sorted(self._listed())

    def tree(self, file: str) -> Node:
        return _parsed(self.app_dir / file)

    def parts_of(self, component: Component) -> Parts:
        definitions = definitions_in(self.tree(component.file))
        named, nameless = definitions.get(component.name), definitions.get("")
        # A file's name may also be that of a type in it.
        outer = named if component.has_variable else nameless or named
        if outer is None:
            raise RnmcpError(f"{component.file} has just changed. Try again.")
        return Parts(outer, _body_of(outer, definitions))

    def components(self) -> list[Component]:
        found: list[Component] = []
        for file in self.files:
            try:
                status = (self.app_dir / file).stat()
                if status.st_size <= MAX_FILE_BYTES:
                    found += _components_of(self.app_dir, file, (status.st_mtime_ns, status.st_size))
            except OSError as error:
                raise RnmcpError(f"Cannot read {file}: {error.strerror}.") from error
        return found

    def _listed(self) -> Iterator[str]:
        count = 0
        for folder, folders, names in os.walk(self.app_dir):
            inner = Path(folder).relative_to(self.app_dir)
            skipped = _NEVER_SOURCE if inner.parts else _NEVER_SOURCE | _NO_SOURCE_AT_THE_TOP
            folders[:] = [name for name in folders if name not in skipped and not name.startswith(".")]
            for file in (Path(folder, name) for name in names if name.endswith(_SUFFIXES)):
                # A link may lead out of the project; one that does not leads to a file that is listed anyway.
                if file.is_symlink() or not file.is_file() or _NOT_THE_APP & {*file.suffixes}:
                    continue
                if (count := count + 1) > MAX_FILES:
                    raise RnmcpError(f"{self.app_dir} is over the limit of {MAX_FILES:,} source files.")
                yield (inner / file.name).as_posix()


def matching(components: list[Component], wanted: str) -> list[Component]:
    """`wanted` is `Name`, the end of a path, or both as `components/Card.tsx:Name`."""
    path, _, name = unicodedata.normalize("NFC", wanted).strip().strip("<>/ ").rpartition(":")

    def is_in(component: Component, end: str) -> bool:
        file = "/" + unicodedata.normalize("NFC", component.file)
        end = "/" + end.replace("\\", "/").removeprefix("./")
        return file.endswith(end) or file.rpartition(".")[0].endswith(end)

    among = [each for each in components if not path or is_in(each, path)]
    return (
        [each for each in among if each.name == name or (path and name == str(each.line))]
        or [each for each in among if each.name.casefold() == name.casefold()]
        or [each for each in among if not path and is_in(each, name)]
    )


def definitions_in(root: Node) -> dict[str, Definition]:
    """What `export default` gives no name is under the empty one."""
    found: list[tuple[str, Node, Node]] = []
    exports: dict[str, str] = {}
    for statement in code_children(root):
        node, export = statement, None
        if statement.type == "export_statement":
            export = "default" if any(child.type == "default" for child in statement.children) else "named"
            for each in (
                part for part in walk(statement, ("statement_block",)) if part.type == "export_specifier"
            ):
                is_default = decoded(each.child_by_field_name("alias")) == "default"
                exports[decoded(each.child_by_field_name("name"))] = "default" if is_default else "named"
            node = (
                statement.child_by_field_name("declaration") or statement.child_by_field_name("value") or node
            )
        is_variable = node.type in ("lexical_declaration", "variable_declaration")
        for declared in code_children(node) if is_variable else [node]:
            inner = _wrapped(declared) if export == "default" else declared
            name = decoded(inner if inner.type == "identifier" else inner.child_by_field_name("name"))
            if export and (name or export == "default"):
                exports.setdefault(name, export)
            if inner.type != "identifier" and (name or export == "default"):
                found.append((name, statement, declared))
    return {name: Definition(name, statement, node, exports.get(name)) for name, statement, node in found}


def _wrapped(node: Node) -> Node:
    """What `memo(forwardRef(X))` and `connect(…)(X)` are made of."""
    while node.type == "call_expression" and (arguments := node.child_by_field_name("arguments")):
        if arguments.type != "arguments" or not code_children(arguments):
            break
        node = code_children(arguments)[0]
    return node


def _body_of(definition: Definition, definitions: dict[str, Definition]) -> Definition:
    """For `const Row = memo(RowBase)`, that of RowBase."""
    inner = _wrapped(definition.value)
    return (inner.type == "identifier" and definitions.get(decoded(inner))) or definition


def code_of(definition: Definition) -> Node:
    """The function or class inside its wrappers."""
    return _wrapped(definition.value)


def _is_component(definition: Definition, definitions: dict[str, Definition]) -> bool:
    if definition.name[:1].islower() or definition.name.startswith("_"):
        return False
    callee = text_of(definition.value.child_by_field_name("function"))
    if callee.endswith(_WRAPPERS) or callee.startswith((b"styled.", b"styled(")):
        return True
    code = code_of(_body_of(definition, definitions))
    if code.type in CLASSES:
        return any(
            child.type == "class_heritage" and b"Component" in text_of(child) for child in code.children
        )
    return code.type in _FUNCTIONS and any(map(_renders, walk(code)))


def _renders(node: Node) -> bool:
    if node.type == "return_statement":
        return text_of(node).rstrip(b";").endswith((b" null", b"children"))
    return node.type.startswith("jsx_") or (
        node.type.endswith("identifier") and node.text == b"createElement"
    )


def _parsed(file: Path) -> Node:
    # TypeScript's grammar also reads JSX, and most of the Flow types in a .js file.
    return parse(file.read_bytes(), ".ts" if file.suffix == ".ts" else ".tsx")


@lru_cache(maxsize=MAX_FILES)
def _components_of(app_dir: Path, file: str, _version: tuple[int, int]) -> tuple[Component, ...]:
    definitions = definitions_in(_parsed(app_dir / file))
    path = PurePosixPath(file)
    stem = path.name.partition(".")[0]
    file_name = (path.parent.name or stem) if stem == "index" else stem
    return tuple(
        Component(
            unicodedata.normalize("NFC", each.name or file_name),
            file,
            each.declared.start_point.row + 1,
            each.export,
            # `export default memo(function Row() {})` has a name, but no variable.
            has_variable=each.declared.type.endswith(("declarator", "declaration")),
        )
        for each in definitions.values()
        if _is_component(each, definitions)
    )
