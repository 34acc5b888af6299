import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.errors import UsageError
from rnmcp_cli.screen.selectors import MAX_LENGTH, MAX_NESTING, parse_selector, tidy
from rnmcp_cli.screen.targets import parse_target

quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("selector", "column", "said"),
    [
        ("", 1, "expected a component name"),
        ("Text[[", 6, "name of a prop"),
        ("Text[title", 11, "expected ]"),
        ("Text[title~='a']", 11, "one of = *="),
        (':text("open', 7, "never closed"),
        (':text("")', 7, "not empty"),
        ("View >", 7, "expected a component name"),
        ("> View", 1, "expected a component name"),
        ("A,,B", 3, "expected a component name"),
        ("A + B", 3, "expected a component name"),
        ("A)", 2, "unexpected ')'"),
        ("#", 2, "expected a testID"),
        ("#tab:home", 5, '#"a:b"'),
        (":enabld", 1, "Did you mean enabled?"),
        (":nth-of-type(0)", 14, "counting from 1"),
        (":first-of-type:last-of-type", 16, "only one"),
        ('"Save"', 1, ':text("…")'),
    ],
)
def test_an_error_points_at_its_column(selector, column, said):
    with pytest.raises(UsageError) as raised:
        parse_selector(selector)
    message, _, caret = str(raised.value).splitlines()
    assert f"column {column}:" in message and said in message
    assert caret == " " * (column + 1) + "^"


def test_the_caret_allows_for_wide_characters():
    with pytest.raises(UsageError) as raised:
        parse_selector(":text('한글')!")
    assert str(raised.value).splitlines()[2] == " " * 15 + "^"


@pytest.mark.parametrize(
    "typed",
    ["A>B[x=a b]", "  A  >  B[ x = 'a b' ] ", 'A\t>\nB[x="a\u00a0 b"]', "A > B[x=“a b”]", r"A > B[x='\a b']"],
)
def test_spellings_of_one_selector(typed):
    assert parse_selector(typed) == parse_selector('A > B[x="a b"]')


def test_limits_are_refused_by_name():
    with pytest.raises(UsageError, match="limit"):
        parse_selector("A" * (MAX_LENGTH + 1))
    with pytest.raises(UsageError, match="nested"):
        parse_selector(":not(" * (MAX_NESTING + 1) + "A" + ")" * (MAX_NESTING + 1))
    assert parse_selector(":not(" * MAX_NESTING + "A" + ")" * MAX_NESTING)


def test_targets():
    assert [parse_target(each).wire for each in ["e7", " [ref=e7] ", "120, 340.5"]] == [
        {"ref": 7},
        {"ref": 7},
        {"point": {"x": 120, "y": 340.5}},
    ]
    assert "selector" in parse_target("e7x").wire


@quick
@given(
    st.lists(st.sampled_from([*"AB#[]():,>'\"\\=*^$ .1한", ":not(", ":has(", ":text(", ":enabled"])).map(
        "".join
    )
)
def test_any_input_parses_or_is_a_usage_error(source):
    try:
        selector = parse_selector(source)
    except UsageError as error:
        assert "column" in str(error)
    else:
        assert all(selector) and json.dumps(selector)


@quick
@given(st.text(min_size=1).filter(tidy))
def test_any_text_can_be_quoted(text):
    quoted = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    [[step]] = parse_selector(f"#{quoted}[x={quoted}]:text({quoted})")
    assert (step["ids"], step["attributes"][0]["value"], step["texts"]) == ([text], tidy(text), [tidy(text)])
