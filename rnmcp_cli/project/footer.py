"""Adding rnmcp's footer to a Babel config that is a script, and taking it out again.

The footer wraps whatever the script exports, so the config's own shape never has to be understood.
"""

import re

from tree_sitter import Node

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.project.babel_files import FOOTER_START, FOOTER_VERSION
from rnmcp_cli.project.splicing import NotUnderstood, Splice, decoded, line_at, line_end, spliced
from rnmcp_cli.source.syntax import code_children, first_error, parse, text_of

# An ES module's default export cannot be replaced later, so it is handed to the footer under this name.
RENAMED_EXPORT = b"configBeforeRnmcp"
_FOOTER_END = re.compile(rb"^[ \t]*// rnmcp:end[^\r\n]*(\r?\n)?", re.MULTILINE)
# An assignment below the footer would undo it.
_LATER_EXPORT = re.compile(rb"^[ \t]*module\.exports\s*=", re.MULTILINE)
_RENAMINGS = (
    (re.compile(rb"\bconst((?:\s|/\*[^*]*\*/|//.*\n)+)" + RENAMED_EXPORT + rb" ?="), rb"export\1default"),
    (re.compile(rb"\bdefault as " + RENAMED_EXPORT + rb"\b"), b"default"),
    (re.compile(rb"\b" + RENAMED_EXPORT + rb"\b"), b"default"),
)


def template(name: str) -> bytes:
    return (TEMPLATES / "babel" / f"{name}.txt").read_text(encoding="utf-8").encode()


def add_footer(source: bytes, suffix: str, must_be_module: bool) -> bytes:
    if span := _footer_span(source):
        if not _LATER_EXPORT.search(source, span[1]):
            return source
        source = remove_footer(source)
    root = _parse(source, suffix)
    footer = template("footer.cjs")
    # Babel compiles a .cts file to CommonJS, whatever its syntax, and there `import.meta` is an error.
    if renaming := suffix != ".cts" and _rename_default_export(root):
        splices, binding = renaming
        source = spliced(source, *splices)
        first_line, _, rest = template("footer.mjs").partition(b"\n")
        footer = first_line + b"\n" + binding + rest
    elif must_be_module:
        raise NotUnderstood("this is an ES module with no `export default`", 1)
    # One line end more than the file had, always, so that removal knows what to give back.
    result = source + (b"\n" + footer).replace(b"\n", line_end(source))
    _parse(result, suffix)
    return result


def remove_footer(source: bytes) -> bytes:
    while span := _footer_span(source):
        start, end = span
        before, footer, after = source[:start], source[start:end], source[end:]
        ending = b"\r\n" if before.endswith(b"\r\n") else b"\n"
        if not after or before.endswith(ending * 2):
            before = before.removesuffix(ending)
        source = (_restore_default_export(before) if RENAMED_EXPORT in footer else before) + after
    return source


def _footer_span(source: bytes) -> tuple[int, int] | None:
    if not (start := FOOTER_START.search(source)):
        return None
    line = line_at(source, start.start())
    if int(start[1]) > FOOTER_VERSION:
        raise NotUnderstood("this footer was written by a newer rnmcp; upgrade yours", line)
    end = _FOOTER_END.search(source, start.end())
    if not end or FOOTER_START.search(source, start.end(), end.start()):
        raise NotUnderstood("the footer that starts here has lost its `// rnmcp:end` line", line)
    return start.start(), end.end()


def _parse(source: bytes, suffix: str) -> Node:
    root = parse(source, suffix)
    if error := first_error(root):
        decoded(source)
        raise NotUnderstood("there is a syntax error here", line_at(source, error.start_byte))
    return root


def _rename_default_export(root: Node) -> tuple[list[Splice], bytes] | None:
    """The edits that free the default export, and any line that the footer needs to reach its value."""
    for statement in code_children(root):
        if statement.type != "export_statement":
            continue
        export, second, *_ = (child for child in statement.children if not child.is_extra)
        if second.type == "default":
            _require_unshared_name(statement, root)
            return [_replace(export, b"const"), _replace(second, RENAMED_EXPORT + b" =")], b""
        for specifier in code_children(second) if second.type == "export_clause" else ():
            name, exported = specifier.children[0], specifier.children[-1]
            if text_of(exported) != b"default":
                continue
            renamed = RENAMED_EXPORT if exported != name else b"default as " + RENAMED_EXPORT
            if module := statement.child_by_field_name("source"):
                origin = text_of(statement)[module.start_byte - statement.start_byte :].removesuffix(b";")
                binding = b"import { %s as %s } from %s;\n" % (text_of(name), RENAMED_EXPORT, origin)
            else:
                binding = b"const %s = %s;\n" % (RENAMED_EXPORT, text_of(name))
            return [_replace(exported, renamed)], binding
    return None


def _require_unshared_name(statement: Node, root: Node) -> None:
    """`export default function config` also declares `config`, which the renamed form does not."""
    declaration = statement.child_by_field_name("declaration")
    if not (name := text_of(declaration and declaration.child_by_field_name("name"))):
        return
    pending = [other for other in code_children(root) if other != statement]
    while pending:
        node = pending.pop()
        if node.type in ("identifier", "shorthand_property_identifier") and text_of(node) == name:
            problem = f"the exported function {name.decode()} is also used by name here"
            raise NotUnderstood(problem, node.start_point.row + 1)
        pending += node.named_children


def _restore_default_export(source: bytes) -> bytes:
    for pattern, original in _RENAMINGS:
        if pattern.search(source):
            return pattern.sub(original, source, count=1)
    return source


def _replace(node: Node, text: bytes) -> Splice:
    return Splice(node.start_byte, node.end_byte, text)
