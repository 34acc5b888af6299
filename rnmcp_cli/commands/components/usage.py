"""A component's usage line, and the type that its live props suggest."""

import re

from rnmcp_cli.screen.quoting import name_or_quote
from rnmcp_cli.screen.values import Preview, inline
from rnmcp_cli.source.components import Component
from rnmcp_cli.source.prop_types import Prop

_SHORT = 30


def usage_line(component: Component, props: list[Prop], sample: Preview | None) -> str:
    """The required props and those of the sample, with its values where they are short."""
    values = dict(sample["entries"]) if sample else {}
    names = dict.fromkeys([*(prop.name for prop in props if prop.is_required), *values])
    attributes = "".join(f" {_attribute(name, values)}" for name in names if name != "children")
    closing = f">…</{component.name}>" if "children" in names else " />"
    return f"<{component.name}{attributes}{closing}"


def _attribute(name: str, values: dict[str, Preview]) -> str:
    value, shown = values.get(name, {}), name_or_quote(name)
    if value is True:
        return shown
    if isinstance(value, dict) or len(written := inline(value)) > _SHORT:
        return f"{shown}={{{shown}}}"
    return f"{shown}={written}" if written[0] == '"' and "\\" not in written else f"{shown}={{{written}}}"


def import_line(component: Component) -> str:
    """From the app's folder."""
    module = "./" + re.sub(r"(/index)?(\.(ios|android|native))?\.\w+$", "", component.file)
    if component.export is None:
        return f"// Not exported from {module}"
    name = component.name if component.export == "default" else f"{{ {component.name} }}"
    return f"import {name} from '{module}';"


def inferred_type(samples: list[Preview]) -> str:
    """A prop that some of the samples lack is optional."""
    seen: dict[str, list[str]] = {}
    for sample in samples:
        for name, value in sample["entries"]:
            seen.setdefault(name, []).append(_type_of(value))
    members = (
        f"  {name_or_quote(name)}{'?' * (len(types) < len(samples))}: {' | '.join(dict.fromkeys(types))};\n"
        for name, types in seen.items()
    )
    return f"{{\n{''.join(members)}}}"


def _type_of(value: Preview) -> str:
    if not isinstance(value, dict):
        return {str: "string", bool: "boolean", type(None): "null"}.get(type(value), "number")
    if "text" in value:
        return "string"
    if "literal" in value:
        starts = {"ƒ": "Function", "<": "ReactNode", "Date(": "Date", "undefined": "undefined"}
        return next((name for start, name in starts.items() if value["literal"].startswith(start)), "unknown")
    if value["kind"] == "Array":
        return f"Array<{' | '.join(dict.fromkeys(map(_type_of, value['items']))) or 'unknown'}>"
    if value["kind"] != "Object" or not value["entries"]:
        return "object" if value["kind"] == "Object" else name_or_quote(value["kind"])
    return f"{{ {'; '.join(f'{name_or_quote(key)}: {_type_of(each)}' for key, each in value['entries'])} }}"
