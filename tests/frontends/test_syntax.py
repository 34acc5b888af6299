from typing import Literal

import pytest

from rnmcp_cli.commands.registry import Command, all_commands, find_command
from rnmcp_cli.errors import UsageError
from rnmcp_cli.frontends.syntax import parse_arguments
from rnmcp_cli.frontends.words import split_line


async def sample(
    session,
    target: str,
    text: str = "",
    hold_ms: int = 0,
    submit: bool = False,
    side: Literal["left", "right"] = "left",
    tags: list[str] | None = None,
):
    """Has a parameter of each kind that the syntax tells apart."""


SAMPLE = Command(sample, ("sample #id",), read_only=False, destructive=False, positionals=2)


def parsed(command, words):
    return command.check(parse_arguments(command, words))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("#a --hold-ms 5", {"hold_ms": 5}),
        ("#a --hold_ms=5", {"hold_ms": 5}),
        ("--Hold-MS 5 #a", {"hold_ms": 5}),
        ("--submit #a hello", {"text": "hello", "submit": True}),
        ("#a --submit false", {"submit": False}),
        ("hello --target #a", {"text": "hello"}),
        ("#a -5", {"text": "-5"}),
        ("#a ''", {"text": ""}),
        ("#a '--submit'", {"text": "--submit"}),
        ("#a -- --submit", {"text": "--submit"}),
        ("#a --text='--a b'", {"text": "--a b"}),
        ("#a --side RIGHT", {"side": "right"}),
        ("#a --tags x --tags y --tags z", {"tags": ["x", "y", "z"]}),
    ],
)
def test_arguments(typed, meant):
    assert parsed(SAMPLE, split_line(f"sample {typed}")[1:]) == {"target": "#a", **meant}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("#a hello world", "Put quotes around"),
        ("#a --hold-m 5", "Did you mean hold_ms"),
        ("#a --hold-ms", "--hold-ms needs a value"),
        ("#a --hold-ms --submit", "--hold-ms needs a value"),
        ("#a --hold-ms 1 --hold_ms 2", "given twice"),
        ("#a --hold-ms soon", "valid integer"),
        ("--submit", "needs target"),
    ],
)
def test_mistakes(typed, message):
    with pytest.raises(UsageError, match=message):
        parsed(SAMPLE, split_line(f"sample {typed}")[1:])


@pytest.mark.parametrize("command", all_commands(), ids=lambda command: command.name)
def test_each_commands_examples_can_be_typed(command):
    assert command.examples
    for example in command.examples:
        name, *words = split_line(example)
        assert name.text == command.name
        parsed(command, words)


def test_a_mock_with_a_json_body_keeps_the_body_as_text():
    line = """network_mock "https://api.example.com/users" --status 500 --body '{"error": "서버 에러"}'"""
    assert parsed(find_command("network_mock"), split_line(line)[1:]) == {
        "url": "https://api.example.com/users",
        "status": 500,
        "body": '{"error": "서버 에러"}',
    }
