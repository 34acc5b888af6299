"""Resources, completion and prompts, through the SDK's client and through MCP Inspector."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import quote

import mcp_types as types
import pytest
from mcp.shared.exceptions import MCPError

from rnmcp_cli.assets import DOCS
from rnmcp_cli.commands.registry import MODULES, all_commands
from rnmcp_cli.devices.headless.packages import installed_packages
from tests.support.clients import RNMCP, serve

HANGUL = "rnmcp://query/" + quote("Button[title='로그인']")


@pytest.fixture(scope="module")
def app(lab):
    """On its login screen, after a login that failed."""
    with lab.launch(private=False) as driver:
        driver.ok("expect #email --timeout-ms 60000")
        driver.ok("type_text #email nobody@example.com")
        driver.ok("type_text #password password123")
        driver.ok("tap #login")
        yield driver


@pytest.fixture(scope="module")
def server(app):
    with serve(app.project) as started:
        yield started


def read(server, uri):
    return server.portal.call(server.client.read_resource, uri).contents[0].text


def test_the_inspector_lists_and_reads_a_resource_and_each_template(app, node22):
    inspector = installed_packages(Path(__file__).with_name("inspector"), "MCP Inspector")
    project = app.project
    own = [
        f"{name}={value}" for name, value in project.environment.items() if name.startswith(("RNMCP", "RCT"))
    ]

    def ask(*method):
        done = subprocess.run(
            [
                *(node22, inspector / "node_modules/.bin/mcp-inspector", "--cli", RNMCP, "serve"),
                *(word for each in own for word in ("-e", each)),
                *("--method", *method),
            ],
            cwd=project.folder,
            env={
                "PATH": f"{node22.parent}{os.pathsep}{os.environ['PATH']}",
                "HOME": str(project.settings.home),
            },
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    ref = app.data("query_selector #email")["elements"][0]["ref"]
    expected = {
        "rnmcp://screen": "안녕하세요",
        "rnmcp://state/LoginScreen": "nobody@example.com",
        "rnmcp://component/ErrorNotice": "message: string",
        f"rnmcp://element/{ref}": "LoginScreen.tsx:",
        HANGUL: "1 match",
        "rnmcp://network/1": "/api/login",
        "rnmcp://logs/error": "Login failed",
    }
    assert "rnmcp://screen" in [each["uri"] for each in ask("resources/list")["resources"]]
    templates = ask("resources/templates/list")["resourceTemplates"]
    assert [each["name"] for each in templates] == [uri.split("/")[2] for uri in expected][1:]
    for uri, part in expected.items():
        text = ask("resources/read", "--uri", uri)["contents"][0]["text"]
        assert part in text and "password123" not in text, text


def test_the_guides_are_the_manuals_pages_and_a_value_may_be_left_unencoded(server):
    for name in ("selectors", "flows"):
        assert read(server, f"rnmcp://guide/{name}") == (DOCS / f"{name}.md").read_text()
    for uri in (
        HANGUL,
        "rnmcp://query/Button[title='로그인']",
        "rnmcp://query/%23login",
        "rnmcp://query/#login",
    ):
        assert read(server, uri).startswith("1 match")


@pytest.mark.parametrize(
    "uri",
    [
        "rnmcp://nothing",
        "rnmcp://state/",
        "rnmcp://element/e999999",
        "rnmcp://logs/loud",
        "rnmcp://guide/../README",
        "rnmcp://component/..%2FOutside.tsx",
        "rnmcp://component/Outside",
    ],
)
def test_what_does_not_exist_or_lies_outside_the_project_is_not_found(app, server, uri):
    (app.project.folder.parent / "Outside.tsx").write_text(
        "export const Outside = () => <Text>private</Text>;"
    )
    with pytest.raises(MCPError) as refusal:
        read(server, uri)
    assert refusal.value.code == types.INVALID_PARAMS and "private" not in refusal.value.message


def test_each_templates_argument_is_completed(server):
    def values(template, typed):
        reference = types.ResourceTemplateReference(type="ref/resource", uri=f"rnmcp://{template}")
        argument = {"name": template.partition("{")[2][:-1], "value": typed}
        return server.portal.call(server.client.complete, reference, argument).completion.values

    assert values("state/{component}", "login") == ["LoginScreen"]
    assert values("component/{name}", "PostR") == ["PostRow"]
    assert values("query/{selector}", "#pass") == ["#password"]
    assert values("network/{id}", "") == ["1"]
    assert values("logs/{level}", "e") == ["error"]
    assert "source" in read(server, f"rnmcp://element/{values('element/{ref}', 'e')[0]}")


def test_prompts_take_their_argument_and_name_only_what_exists(server):
    parameters = [each for command in all_commands() for each in command.parameters.values()]
    words = {*MODULES, *(word for each in parameters for word in (each.name, *each.choices))}
    prompts = server.portal.call(server.client.list_prompts).prompts
    assert len(prompts) == 3
    for prompt in prompts:
        answer = server.portal.call(server.client.get_prompt, prompt.name, {prompt.arguments[0].name: "피드"})
        text = answer.messages[0].content.text
        assert "피드" in text and set(re.findall(r"`(\w+)`", text)) <= words
