import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.errors import UsageError
from rnmcp_cli.screen.quoting import printable
from rnmcp_cli.screen.secrets import MASK, Secrets
from rnmcp_cli.screen.values import block, inline, is_cut, masked, parse_path, plain, write_path

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)
any_text = st.text(st.characters())
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=4),
)


def preview_of(value):
    if isinstance(value, list):
        return {"kind": "Array", "size": len(value), "items": [*map(preview_of, value)]}
    if isinstance(value, dict):
        return {
            "kind": "Object",
            "size": len(value),
            "entries": [[k, preview_of(v)] for k, v in value.items()],
        }
    return value


@quick
@given(json_values, st.integers(0, 200))
def test_any_value_prints_as_safe_text(value, width):
    preview = preview_of(value)
    line = inline(preview, width)
    assert len(line.splitlines()) == 1 and printable(line) == line
    assert printable(block(preview)) == block(preview)
    assert plain(preview) == value and not is_cut(preview)


@quick
@given(json_values)
def test_nothing_under_a_secret_name_shows(value):
    preview = preview_of({"user": {"credentials": [value, {"deep": "Zq9"}, 4821]}})
    shown = json.dumps(plain(masked(preview, Secrets())), ensure_ascii=False)
    assert "Zq9" not in shown and "4821" not in shown and MASK in shown


def test_what_does_not_fit_is_counted():
    rows = {"kind": "Array", "size": 1000, "from": 10, "items": [1, 2, 3]}
    assert inline(rows) == "[…10 before, 1, 2, 3, …987 more]"
    assert inline(preview_of({"a": "x" * 30, "b": 1, "c": 2}), 30).endswith(", …2 more}")
    assert is_cut(rows)


@quick
@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1, max_size=20), min_size=1)
)
def test_a_written_path_reads_back(steps):
    assert parse_path(write_path(steps)) == steps


def test_paths():
    assert parse_path("a.b[2]['c.d'][10:20]") == ["a", "b", "2", "c.d", [10, 20]]
    for bad in ["a[", "a..b", "a[1:2].b"]:
        with pytest.raises(UsageError, match="column"):
            parse_path(bad)
