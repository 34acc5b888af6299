"""What an AI client is sent before it calls anything, read from a real server."""

import json

import pytest

from rnmcp_cli.commands.registry import MODULES
from rnmcp_cli.link.handshake import is_listening
from tests.support.clients import project_with_no_app, serve
from tests.support.lab import eventually
from tests.support.tokens import count_tokens


@pytest.fixture(scope="module")
def offer(portal, tmp_path_factory):
    with project_with_no_app(portal, tmp_path_factory.mktemp("tools")) as project, serve(project) as server:
        # The server starts a hub in the background, and only one that is up by then can be ended.
        eventually(lambda: portal.call(is_listening, project.settings.port))
        tools = portal.call(server.client.list_tools).tools
        sent = {tool.name: tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools}
        return sent, server.client.instructions


def test_definitions_and_instructions_fit_in_4000_tokens(offer):
    tools, instructions = offer
    text = json.dumps(list(tools.values()), ensure_ascii=False, separators=(",", ":")) + instructions
    assert count_tokens(text) <= 4_000


def test_the_instructions_are_short_and_give_the_order_of_cost(offer):
    _, instructions = offer
    assert len(instructions) < 2_000
    by_cost = ["describe_ui", "query_selector", "take_snapshot", "take_screenshot"]
    assert sorted(by_cost, key=instructions.index) == by_cost
    assert "points" in instructions and "get_orientation" in instructions


def test_every_command_is_a_tool_with_a_flat_schema(offer):
    tools, _ = offer
    assert list(tools) == list(MODULES)
    for tool in tools.values():
        schema = tool["inputSchema"]
        assert tool["description"] and "outputSchema" not in tool
        assert schema["type"] == "object" and set(schema) <= {"type", "properties", "required"}
        assert set(schema.get("required", ())) <= set(schema["properties"])
        for each in schema["properties"].values():
            assert isinstance(each["type"], str) and set(each) <= {"type", "enum", "items", "description"}
            assert ("items" in each) == (each["type"] == "array")


def test_hints_tell_reading_from_acting(offer):
    hints = {name: tool["annotations"] for name, tool in offer[0].items()}
    for name in ("status", "describe_ui", "query_selector", "take_snapshot", "state"):
        assert hints[name] == {"readOnlyHint": True}
    assert hints["tap"] == {"destructiveHint": False}
    assert hints["evaluate"] == {"destructiveHint": True}
