"""An element's props on one line, the telling ones first."""

from rnmcp_cli.screen.quoting import name_or_quote
from rnmcp_cli.screen.values import Preview, inline

FIRST = (
    "testID",
    "accessibilityLabel",
    "aria-label",
    "nativeID",
    "id",
    "title",
    "name",
    "placeholder",
    "value",
)
_MAX_PROPS = 8
_MAX_STYLES = 3
_VALUE_WIDTH = 50


def telling_first(entries: list[list[Preview]]) -> list[list[Preview]]:
    return sorted(entries, key=lambda entry: FIRST.index(entry[0]) if entry[0] in FIRST else len(FIRST))


def prop_words(props: Preview) -> list[str]:
    """`props` is a masked preview. Long styles are left out, and other objects only named."""
    entries = telling_first(props.get("entries", []))
    style = next((value for name, value in entries if name == "style"), None)
    others = [entry for entry in entries if entry[0] != "style" and not entry[0].endswith("Style")]
    words = [_word(name, value) for name, value in others[:_MAX_PROPS]]
    if len(others) > _MAX_PROPS:
        words.append(f"…{len(others) - _MAX_PROPS} more")
    if isinstance(style, dict) and "entries" in style and style["size"] <= _MAX_STYLES:
        words += [f"{name_or_quote(name)}:{_bare(value)}" for name, value in style["entries"]]
    return words


def _word(name: str, value: Preview) -> str:
    if value is True:
        return name_or_quote(name)
    has_members = isinstance(value, dict) and "kind" in value
    is_small = not has_members or (value["size"] <= 2 and len(inline(value)) <= _VALUE_WIDTH)
    return f"{name_or_quote(name)}={inline(value, _VALUE_WIDTH if is_small else 0)}"


def _bare(value: Preview) -> str:
    return name_or_quote(value) if isinstance(value, str) and value[:1] != "#" else inline(value, 30)
