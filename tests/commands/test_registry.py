import pytest

from rnmcp_cli.commands.registry import MODULES, all_commands, find_command
from rnmcp_cli.errors import UsageError


def test_each_command_is_listed_under_its_own_name():
    assert [command.name for command in all_commands()] == list(MODULES)


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("tapp", {}, "Did you mean tap?"),
        ("tap", {"targt": "e1"}, "Did you mean target? It takes: target, hold_ms"),
        ("tap", {}, "tap needs target"),
        ("tap", {"target": "e1", "count": "many"}, "count should be a valid integer"),
        ("tap", {"target": "e1", "hold_ms": -1}, "hold_ms should be greater than or equal to 0"),
        ("swipe", {"direction": "north"}, "'up', 'down', 'left' or 'right'"),
        ("navigate", {"to": "A", "params": "{id: 1}"}, "params must be a JSON object"),
        ("navigate", {"to": "A", "params": "[" * 100_000}, "params must be a JSON object"),
    ],
)
def test_a_bad_call_says_what_is_wrong(name, arguments, said):
    with pytest.raises(UsageError) as raised:
        find_command(name).check(arguments)
    assert said in str(raised.value) and len(str(raised.value)) < 600


def test_arguments_are_taken_as_clients_send_them():
    assert find_command("swipe").check({"direction": "UP", "target": None, "distance": "40"}) == {
        "direction": "up",
        "distance": 40,
    }
    assert find_command("type_text").check({"target": "e1", "text": 1234})["text"] == "1234"
    assert find_command("network_mock").check({"url": "/a", "body": {"n": "값"}})["body"] == '{"n": "값"}'
    assert find_command("set_state").check({"target": "A", "name": "b", "value": None})["value"] is None
