"""A component's source with its secrets masked. Only literals are: `token={token}` is code, and is needed."""

from tree_sitter import Node

from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.source.components import decoded
from rnmcp_cli.source.syntax import text_of, walk

_TEXTS = ("string_fragment", "comment", "jsx_text")
_AROUND_A_VALUE = ("string", "template_string", "jsx_expression", "as_expression")
_NAMING = (
    "pair",
    "variable_declarator",
    "jsx_attribute",
    "object_assignment_pattern",
    "public_field_definition",
)


def masked_code(statement: Node, secrets: Secrets) -> str:
    source, start = text_of(statement), statement.start_byte
    pieces, done = [], 0
    for node in (each for each in walk(statement) if each.type in _TEXTS):
        pieces += [source[done : node.start_byte - start].decode(errors="replace")]
        pieces += [secrets.mask_named(_name_of(node), decoded(node))]
        done = node.end_byte - start
    return "".join([*pieces, source[done:].decode(errors="replace")]).replace("\r\n", "\n")


def _name_of(text: Node) -> str:
    """That of the variable, key or attribute whose value it is."""
    value = text
    while value.parent and value.parent.type in _AROUND_A_VALUE:
        value = value.parent
    holder = value.parent
    if text.type != "string_fragment" or not holder or holder.type not in _NAMING:
        return ""
    names = [each for each in holder.named_children[:-1] if each.type != "accessibility_modifier"]
    return decoded(names[0]) if names and value == holder.named_children[-1] else ""
