import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.frontends.repl.colours import styled_line
from rnmcp_cli.frontends.repl.completion import Vocabulary, candidates
from rnmcp_cli.frontends.repl.slots import slot_at

APP = Vocabulary(["Button", "LoginScreen"], ["email", "login"], ["e1", "e12"], ["ios", "android"])


def offered(typed):
    return [word for word, _ in candidates(slot_at(typed), APP)]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("que", ["query_selector"]),
        ("help wat", ["watch"]),
        ("tap ", ["#email", "#login", "Button", "LoginScreen", "e1", "e12"]),
        ("tap #e", ["#email"]),
        ("tap e1", ["e1", "e12"]),
        ("state log", ["LoginScreen"]),
        ("tap TextInput#", ["#email", "#login"]),
        ('query_selector "View > B', ["Button"]),
        ('query_selector "View > e', []),
        ("tap View:has(#l", ["#login"]),
        ("tap Button:dis", [":disabled", ":display-name("]),
        ("tap Button[title='a']:en", [":enabled"]),
        ("tap Button[title='B", []),
        ('tap :text("B', []),
        ('tap "Button"', []),
        ("tap #login --ho", ["--hold-ms"]),
        ("tap #login --hold_", ["--hold-ms"]),
        ("tap #login --count 2 --c", []),
        ("tap #login --hold-ms ", []),
        ("tap #login --app a", ["android"]),
        ("type_text #email ", []),
        ("swipe #feed --direction u", ["up"]),
        ("swipe #feed --direction=d", ["down"]),
        ("swipe --until #l", ["#login"]),
        ("watch ", ["logs", "network", "state"]),
        ("watch state L", ["LoginScreen"]),
        ("nonsense ", []),
    ],
)
def test_what_is_offered(typed, words):
    assert offered(typed) == words


def test_flags_follow_the_last_positional():
    assert {"--hold-ms", "--count", "--app"} <= set(offered("tap #login "))


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from([*" '\"#:[]()=-\\e", "tap ", "swipe ", "watch state ", "--", "--until"])))
def test_any_half_typed_line_can_be_completed_and_is_highlighted_unchanged(pieces):
    line = "".join(pieces)
    assert line.endswith(slot_at(line).prefix)
    assert "".join(text for _, text in styled_line(line)) == line
