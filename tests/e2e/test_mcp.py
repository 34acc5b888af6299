"""`rnmcp serve`, through the SDK's client in both protocol styles and through MCP Inspector."""

import base64
import json
import os
import subprocess
from pathlib import Path

import pytest

from rnmcp_cli.commands.registry import MODULES, all_commands
from rnmcp_cli.devices.headless.packages import installed_packages
from rnmcp_cli.frontends.syntax import parse_arguments
from rnmcp_cli.frontends.words import split_line
from rnmcp_cli.project import footprint
from tests.support.clients import RNMCP, project_with_no_app, runs_of, serve, text_of, waiting_code
from tests.support.lab import eventually

STYLES = {"legacy": "2025-11-25", "auto": "2026-07-28"}
MANIFEST = '{"dependencies": {"react-native": "0.86.0"}, "scripts": {"start": "react-native start"}}'
# These also work with no app: on the hub, on the source or on a device.
NEED_NO_APP = ("status", "device", "describe_component", "render_component", "network_mock", "run_flow")


@pytest.fixture(scope="module", params=STYLES)
def server(request, public_app, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    project = public_app.project
    with serve(project, "--project", project.folder, mode=request.param, cwd=elsewhere) as started:
        assert started.client.protocol_version == STYLES[request.param]
        yield started


@pytest.fixture
def lonely(portal, tmp_path):
    with project_with_no_app(portal, tmp_path) as project:
        yield project


def test_a_client_reads_and_acts(server, public_app):
    public_app.reload()
    assert "describe_ui" in server.client.instructions
    assert server.ok("status").startswith("connected")
    server.ok("type_text", target="#email", text="데모@example.com")
    assert "데모@example.com" in server.ok("state", target="LoginScreen")
    assert server.ok("query_selector", selector="Button[title='로그인']", limit=None).startswith("1 match")


def test_a_read_waits_for_the_action_before_it(server, public_app):
    code = "globalThis.began = true; await new Promise((end) => setTimeout(end, 999)); console.error('ended')"
    public_app.reload()
    action = server.start_call("evaluate", code=code)
    eventually(lambda: public_app.ok("evaluate globalThis.began") == "true")
    assert "ended" in server.fails("expect", no_errors=True)
    text_of(action, is_error=False)
    public_app.reload()


def test_a_screenshot_is_an_image(server):
    text, image = server.start_call("take_screenshot").result(60).content
    assert (text.type, image.mime_type) == ("text", "image/png")
    assert base64.b64decode(image.data).startswith(b"\x89PNG")


def test_failures_are_errors_that_say_what_to_do(server):
    assert "Did you mean tap?" in server.fails("tapp")
    assert "Did you mean selector?" in server.fails("query_selector", selecter="Text")
    assert "column 6" in server.fails("query_selector", selector="Text[")
    assert "Expected" in server.fails("expect", target="#nothing", timeout_ms=0)


def test_half_an_emoji_and_escapes_arrive_as_text(server, public_app):
    public_app.show("HostileText")
    screen = server.ok("describe_ui")
    assert "half \\ud83d emoji" in screen and "[2Jescapes" in screen and "\x1b" not in screen
    assert "\\ud83d" in server.fails("evaluate", code="throw new Error('\\ud83d')")


def test_actions_keep_their_order_status_passes_them_and_a_cancelled_one_gives_way(server, public_app):
    name = f"held{server.pid}"
    held = server.start_call("evaluate", code=waiting_code(name), timeout_ms=600_000)
    eventually(lambda: runs_of(public_app, name))
    queued = server.start_call("evaluate", code="1 + 1")
    assert server.ok("status").startswith("connected")
    assert not queued.done()
    held.cancel()
    assert text_of(queued, is_error=False) == "2"


@pytest.mark.parametrize("era", ["legacy", "modern"])
def test_the_inspector_accepts_the_schemas_and_calls_a_tool(public_app, node22, era):
    inspector = installed_packages(Path(__file__).with_name("inspector"), "MCP Inspector")
    project = public_app.project
    own = {name: value for name, value in project.environment.items() if name.startswith(("RNMCP", "RCT"))}
    # Each era lists on one engine and calls on the other.
    is_listing = (era == "legacy") == (public_app.engine == "node")
    method = ["tools/list", "--strict"] if is_listing else ["tools/call", "--tool-name", "status"]
    done = subprocess.run(
        [
            *(node22, inspector / "node_modules/.bin/mcp-inspector", "--cli", RNMCP, "serve"),
            *(word for name, value in own.items() for word in ("-e", f"{name}={value}")),
            *("--protocol-era", era, "--method", *method),
        ],
        cwd=project.folder,
        env={"PATH": f"{node22.parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(project.settings.home)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    if is_listing:
        assert [tool["name"] for tool in answer["tools"]] == list(MODULES)
    else:
        assert answer["content"][0]["text"].startswith(f"connected: headless-{public_app.platform}")


def test_with_no_app_every_command_says_why_and_the_server_goes_on(lonely):
    with serve(lonely) as server:
        for command in all_commands():
            if command.name not in NEED_NO_APP:
                arguments = parse_arguments(command, split_line(command.examples[0])[1:])
                why = server.fails(command.name, **arguments)
                assert why.startswith("no app") and "`rnmcp headless`" in why, command.name
        assert "stale cache" in server.fails("describe_ui")
        assert server.ok("status").startswith("no app")


def test_bad_settings_are_each_commands_error_until_they_are_mended(lonely):
    (lonely.folder / "package.json").write_text(MANIFEST)
    (lonely.folder / "rnmcp.toml").write_text("port = [")
    with serve(lonely) as server:
        for tool in ("status", "describe_ui"):
            assert "rnmcp.toml is not valid TOML" in server.fails(tool)
        (lonely.folder / "rnmcp.toml").write_text("lan = false")
        assert "rnmcp init" in server.ok("status")


def test_a_project_that_is_no_folder_is_an_error_rather_than_another_app(lonely):
    with serve(lonely, "--project", "${workspaceFolder}") as server:
        assert "${workspaceFolder}, which is not a folder" in server.fails("status")


def test_a_fresh_clone_gets_its_runtime_unasked_and_the_next_reply_says_so_once(lonely):
    (lonely.folder / "package.json").write_text(MANIFEST)
    (lonely.folder / "babel.config.js").write_text("module.exports = {};\n")
    footprint.set_up(lonely.folder, lonely.settings)
    (lonely.folder / footprint.FOLDER).rename(lonely.folder.parent / "ignored")
    with serve(lonely) as server:
        eventually(lambda: footprint.is_current(lonely.folder, lonely.settings))
        assert "note: Created" in server.ok("status")
        assert "note:" not in server.ok("status")
