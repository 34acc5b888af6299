"""What a component's source says of its props: a TypeScript type, PropTypes, or only their names."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from rnmcp_cli.source.components import CLASSES, Definition, Parts, Sources, code_of, decoded, definitions_in
from rnmcp_cli.source.syntax import code_children, walk

MAX_TYPES = 10
_MAX_DEPTH = 50
_TYPES = ("type_alias_declaration", "interface_declaration", "enum_declaration")
# Generic types with the members of their first argument. Any other library's type has none that are known.
_SEEN_THROUGH = ("PropsWithChildren", "Readonly", "Partial", "Required", "Omit", "Pick")
_JOINING = ("intersection_type", "parenthesized_type", "interface_declaration", "extends_type_clause")
_FUNCTION_TYPE = re.compile(r"\(.*=>|(React\.)?Dispatch<|Function\b", re.DOTALL)
_HANDLER = re.compile("on[A-Z]")
_ENDING = re.compile(r"(/index)?(\.(ios|android|native|d))?\.[cm]?[jt]sx?$")


class Prop(NamedTuple):
    name: str
    is_required: bool
    is_function: bool
    # False for one that is only known from the parameter, where having no default passes for required.
    is_declared: bool = True


@dataclass
class PropsType:
    # "TypeScript" or "PropTypes"; None where the source has neither.
    language: str | None = None
    # With the project's own types that it refers to.
    text: str = ""
    props: list[Prop] = field(default_factory=list)
    takes_props: bool = True


def props_type_of(sources: Sources, file: str, parts: Parts) -> PropsType:
    outer, body = parts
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
        members = types.members(file, written)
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
            yield Prop(name, "=" not in decoded(part), bool(_HANDLER.match(name)), is_declared=False)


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


def _prop_of(signature: Node) -> Prop:
    name = decoded(signature.child_by_field_name("name")).strip("'\"")
    annotation = signature.child_by_field_name("type")
    written = code_children(annotation)[0] if annotation else None
    # A handler's type often has a name of its own.
    is_named_handler = written and written.type != "predefined_type" and _HANDLER.match(name)
    is_function = not written or is_named_handler or _FUNCTION_TYPE.match(decoded(written))
    return Prop(name, all(child.type != "?" for child in signature.children), bool(is_function))


def _through(generic: str, members: dict[str, Prop], keys: list[Node]) -> dict[str, Prop]:
    named = {decoded(node) for key in keys for node in walk(key) if node.type == "string_fragment"}
    match generic:
        case "Omit" | "Pick":
            return {name: prop for name, prop in members.items() if (name in named) == (generic == "Pick")}
        case "Partial" | "Required":
            return {name: prop._replace(is_required=generic == "Required") for name, prop in members.items()}
        case "PropsWithChildren":
            return {"children": Prop("children", False, False), **members}
    return members


class _Types:
    """Follows the names of types through the project's own files."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._files: dict[str, tuple[Node, dict[str, Definition]]] = {}
        self._members: dict[tuple[str, str], dict[str, Prop]] = {}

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

    def members(self, file: str, written: Node, depth: int = 0) -> dict[str, Prop]:
        def inner(node: Node | None, home: str = file) -> dict[str, Prop]:
            return self.members(home, node, depth + 1) if node and depth < _MAX_DEPTH else {}

        parts = code_children(written)
        match written.type:
            case "object_type" | "interface_body":
                signatures = (
                    each for each in parts if each.type in ("property_signature", "method_signature")
                )
                return {prop.name: prop for prop in map(_prop_of, signatures)}
            case "type_identifier" if found := self._find(file, decoded(written)):
                if (key := (found[0], found[1].name)) not in self._members:
                    # A type may refer to itself.
                    self._members[key] = {}
                    self._members[key] = inner(found[1].declared, found[0])
                return self._members[key]
            case "type_alias_declaration":
                return inner(written.child_by_field_name("value"))
            case "generic_type":
                generic, arguments = decoded(parts[0]).removeprefix("React."), code_children(parts[-1])
                if generic in _SEEN_THROUGH and arguments:
                    return _through(generic, inner(arguments[0]), arguments[1:])
                return inner(parts[0])
            case "union_type":
                choices = [inner(each) for each in parts]
                return {
                    name: prop._replace(
                        is_required=all(name in each and each[name].is_required for each in choices)
                    )
                    for choice in choices
                    for name, prop in choice.items()
                }
        joined = parts if written.type in _JOINING else []
        return {name: prop for each in joined for name, prop in inner(each).items()}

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
