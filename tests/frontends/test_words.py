import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.errors import UsageError
from rnmcp_cli.frontends.words import MAX_LINE_CHARS, as_typed, scan, split_line

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
awkward_text = st.text("ab가 \t'\"\\#=-()[]{}$", max_size=12)


def texts(line):
    return [word.text for word in split_line(line)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("#email", ["#email"]),
        ("\"Button[title='로그인']\"", ["Button[title='로그인']"]),
        ("Button[title='Sign in']", ["Button[title='Sign in']"]),
        (':text("a ) b") --hidden', [':text("a ) b")', "--hidden"]),
        ('--props {"a": [1, 2]}', ["--props", '{"a": [1, 2]}']),
        ("--body='{\"a\": 1}'", ['--body={"a": 1}']),
        ("O'Brien 5\"", ["O'Brien", '5"']),
        (r"C:\flows\login.yaml", [r"C:\flows\login.yaml"]),
        (r'"say \"hi\"\n"', ['say "hi"\\n']),
        ('""\t  :)', ["", ":)"]),
    ],
)
def test_words(typed, meant):
    assert texts(f"tap {typed}") == ["tap", *meant]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1 +  2 ", ["1 +  2"]),
        ('"1 + 2"', ["1 + 2"]),
        (shlex.quote("""f('a', "b")"""), ["""f('a', "b")"""]),
        ('"a" + "b"', ['"a" + "b"']),
        ("'abc'.length", ["'abc'.length"]),
        ("x='a ' + `b --path c` // it's", ["x='a ' + `b --path c` // it's"]),
        ('f("a --path b") || g --path=a --app b', ['f("a --path b") || g', "--path=a", "--app", "b"]),
        ('--webview "A > B" --path=a b || c', ["--webview", "A > B", "--path=a", "b || c"]),
        ("for (let i = 2; i; --i) f()", ["for (let i = 2; i; --i) f()"]),
        ("a + b --pth c", ["a + b", "--pth", "c"]),
        ("--code a --path b", ["--code", "a", "--path", "b"]),
        ("--help", ["--help"]),
    ],
)
def test_code_runs_to_the_next_flag(typed, meant):
    assert texts(f"evaluate {typed}") == ["evaluate", *meant]


@pytest.mark.parametrize("line", ["", "  \t", "# a comment, isn't it (", "  #tap"])
def test_lines_with_nothing_to_run(line):
    assert texts(line) == []


@pytest.mark.parametrize("word", ['"Button', "'a'\"b", "Button[title='a'", '"a"\\'])
def test_an_open_quote_or_bracket_is_an_error_with_its_column(word):
    with pytest.raises(UsageError, match="column 5"):
        split_line(f"tap {word}")


def test_a_line_over_the_limit_is_refused():
    with pytest.raises(UsageError, match="limit"):
        split_line("x" * (MAX_LINE_CHARS + 1))


@seeded
@given(st.lists(awkward_text, max_size=4))
def test_any_value_can_be_typed(values):
    assert texts(" ".join(["tap", *map(as_typed, values)])) == ["tap", *values]


@seeded
@given(st.lists(awkward_text, max_size=4))
def test_a_line_quoted_for_a_shell_means_the_same(values):
    assert texts(shlex.join(["tap", *values])) == ["tap", *values]


@seeded
@given(awkward_text)
def test_half_typed_lines_lose_nothing_but_spaces(line):
    assert "".join("".join(line[word.start : word.end] for word in scan(line)).split()) == "".join(
        line.split()
    )
