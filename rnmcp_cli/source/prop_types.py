"""What a component's source says of its props: a TypeScript type, PropTypes, or only their names."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from rnmcp_cli.source.components import CLASSES, Definition, Sources, code_of, decoded, definitions_in
from rnmcp_cli.source.syntax import code_children, walk

MAX_TYPES = 10
_TYPES = ("type_alias_declaration", "interface_declaration", "enum_declaration")
_NOT_MEMBERS = ("type_arguments", "type_parameters")
_ENDING = re.compile(r"(/index)?(\.(ios|android|native|d))?\.[cm]?[jt]sx?$")


class Prop(NamedTuple):
    name: str
    is_required: bool
    is_function: bool


@dataclass
class PropsType:
    # "TypeScript" or "PropTypes"; None where the source has neither.
    language: str | None = None
    # With the project's own types that it refers to.
    text: str = ""
    props: list[Prop] = field(default_factory=list)
    takes_props: bool = True


def props_type_of(sources: Sources, file: str, outer: Definition, body: Definition) -> PropsType:
    """`outer` and `body` differ for `const Row = memo(RowBase)`."""
    code = code_of(body)
    parameters = code.child_by_field_name("parameters")
    first = (
        next(iter(code_children(parameters)), None) if parameters else code.child_by_field_name("parameter")
    )
    named = list(_destructured(first))
    annotation = first and first.child_by_field_name("type")
    written = code_children(annotation)[0] if annotation else _type_argument(body) or _type_argument(outer)
    if written:
        types = _Types(sources)
        declarations = types.behind(file, written)
        is_declared = bool(declarations) and written.type == "type_identifier"
        text = "\n".join([*([] if is_declared else [decoded(written)]), *declarations])
        members = {prop.name: prop for prop in types.members(file, written)}
        return PropsType(
            "TypeScript", text, [*members.values(), *(p for p in named if p.name not in members)]
        )
    if declared := _prop_types(outer) or _prop_types(body):
        pairs = (each for each in declared.named_children if each.type == "pair")
        values = {
            decoded(p.child_by_field_name("key")): decoded(p.child_by_field_name("value")) for p in pairs
        }
        props = [Prop(name, text.endswith("isRequired"), ".func" in text) for name, text in values.items()]
        return PropsType("PropTypes", decoded(declared), props)
    return PropsType(props=named, takes_props=first is not None or parameters is None)


def _destructured(parameter: Node | None) -> Iterator[Prop]:
    pattern = parameter and parameter.child_by_field_name("pattern")
    for part in code_children(pattern) if pattern and pattern.type == "object_pattern" else ():
        if part.type != "rest_pattern":
            name = decoded(part.child_by_field_name("left") or part.child_by_field_name("key") or part)
            yield Prop(name, "=" not in decoded(part), bool(re.match("on[A-Z]", name)))


def _type_argument(definition: Definition) -> Node | None:
    """That of `FC<Props>`, `Component<Props>`, `memo<Props>` or `forwardRef<Ref, Props>`."""
    closed = ("statement_block", "class_body", "formal_parameters", "jsx_element", "template_string")
    for node in walk(definition.declared, (*closed, "arrow_function", "function_expression")):
        if node.type == "type_arguments" and (generic := node.prev_named_sibling):
            arguments = code_children(node)[decoded(generic).endswith(("forwardRef", "RenderFunction")) :]
            return arguments[0] if arguments else None
    return None


def _prop_types(definition: Definition) -> Node | None:
    code, root = code_of(definition), definition.statement.parent
    fields = code.child_by_field_name("body") if code.type in CLASSES else None
    for each in fields.named_children if fields else ():
        if decoded(each.child_by_field_name("name")) == "propTypes":
            return each.child_by_field_name("value")
    for statement in root.named_children if root else ():
        for each in statement.named_children if statement.type == "expression_statement" else ():
            if decoded(each.child_by_field_name("left")) == f"{definition.name}.propTypes":
                return each.child_by_field_name("right")
    return None


class _Types:
    """Follows the names of types through the project's own files."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._files: dict[str, tuple[Node, dict[str, Definition]]] = {}

    def behind(self, file: str, written: Node) -> list[str]:
        texts: dict[tuple[str, str], str] = {}
        waiting = [(file, written)]
        for home, node in waiting:
            for name in (decoded(each) for each in walk(node) if each.type == "type_identifier"):
                found = self._find(home, name)
                if found and (key := (found[0], found[1].name)) not in texts and len(texts) < MAX_TYPES:
                    origin = f"// {found[0]}\n" * (found[0] != file)
                    texts[key] = origin + decoded(found[1].declared)
                    waiting.append((found[0], found[1].declared))
        return list(texts.values())

    def members(self, file: str, written: Node) -> Iterator[Prop]:
        waiting, seen = [(file, written)], set()
        for home, outer in waiting:
            for node in walk(outer, ("property_signature", "method_signature", *_NOT_MEMBERS)):
                if node.type in ("property_signature", "method_signature"):
                    is_optional = any(child.type == "?" for child in node.children)
                    annotation = node.child_by_field_name("type")
                    is_function = not annotation or code_children(annotation)[0].type == "function_type"
                    yield Prop(
                        decoded(node.child_by_field_name("name")).strip("'\""), not is_optional, is_function
                    )
                elif node.type == "type_identifier" and (key := (home, decoded(node))) not in seen:
                    seen.add(key)
                    waiting += [(found[0], found[1].declared)] if (found := self._find(*key)) else []

    def _find(self, file: str, name: str) -> tuple[str, Definition] | None:
        for _ in range(MAX_TYPES):
            if file not in self._files:
                root = self._sources.tree(file)
                self._files[file] = root, definitions_in(root)
            root, definitions = self._files[file]
            if name in definitions:
                return (file, definitions[name]) if definitions[name].declared.type in _TYPES else None
            if not (imported := self._origin(file, root, name)):
                break
            file, name = imported
        return None

    def _origin(self, file: str, root: Node, name: str) -> tuple[str, str] | None:
        for statement in root.named_children:
            source = statement.child_by_field_name("source")
            for each in (
                (node for node in walk(statement) if node.type.endswith("_specifier")) if source else ()
            ):
                original = each.child_by_field_name("name")
                if decoded(each.child_by_field_name("alias") or original) == name:
                    found = self._resolve(file, decoded(source)[1:-1])
                    return (found, decoded(original)) if found else None
        return None

    def _resolve(self, file: str, specifier: str) -> str | None:
        """A relative import, or one through the usual aliases of the app's folder and of its src."""
        if specifier.startswith("."):
            stems = {posixpath.normpath(posixpath.join(posixpath.dirname(file), specifier))}
        else:
            bare = re.sub(r"^[@~]/?", "", specifier)
            stems = {bare, f"src/{bare}"}
        stems = {_ENDING.sub("", stem) for stem in stems}
        return next((each for each in self._sources.files if _ENDING.sub("", each) in stems), None)
