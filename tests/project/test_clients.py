import json
import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.project.clients import CLIENTS, detect_clients
from rnmcp_cli.project.entries import own_command
from tests.project.projects import bare_app, init, program, snapshot, under, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the user files' places are those of Linux")

HOME_BIN = ".local/bin/rnmcp"
# The file, its key for servers, how it spells the program and the app, and the entry's other fields.
FORMATS = {
    "cursor": (".cursor/mcp.json", "mcpServers", "${userHome}", "${workspaceFolder}", {}),
    "claude-code": (".mcp.json", "mcpServers", "${HOME}", "${CLAUDE_PROJECT_DIR:-.}", {"type": "stdio"}),
    "claude-desktop": ("~/.config/Claude/claude_desktop_config.json", "mcpServers", None, None, {}),
    "vscode": (".vscode/mcp.json", "servers", "${userHome}", "${workspaceFolder}", {"type": "stdio"}),
    "codex": (
        ".codex/config.toml",
        "mcp_servers",
        None,
        None,
        {"env_vars": ["ANDROID_HOME", "ANDROID_SDK_ROOT"]},
    ),
    "gemini": (".gemini/settings.json", "mcpServers", "${HOME}", ".", {}),
    "copilot": (".github/mcp.json", "mcpServers", None, None, {"type": "local", "tools": ["*"]}),
    "opencode": ("opencode.json", "mcp", "{env:HOME}", ".", {"type": "local", "enabled": True}),
    "windsurf": ("~/.codeium/windsurf/mcp_config.json", "mcpServers", None, None, {}),
    "zed": (".zed/settings.json", "context_servers", None, None, {}),
    "antigravity": (".agents/mcp_config.json", "mcpServers", None, None, {}),
}


@pytest.fixture
def installed_in_home(user_home, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(program(user_home / HOME_BIN, "exit 0"))])


def load(file):
    return (tomllib.loads if file.suffix == ".toml" else json.loads)(file.read_text("utf-8-sig"))


def test_every_client_has_a_format():
    assert FORMATS.keys() == CLIENTS.keys()


@pytest.mark.usefixtures("installed_in_home")
@pytest.mark.parametrize("client", FORMATS)
def test_each_client_gets_its_own_file_and_form(project, user_home, client):
    name, key, home, root, fields = FORMATS[client]
    write(project, {"package.json": {"workspaces": ["apps/*"]}, **under("apps/앱 1", bare_app())})
    init(project, client)

    command = [f"{home or user_home}/{HOME_BIN}", "serve", "--project", f"{root or project}/apps/앱 1"]
    launch = {"command": command} if client == "opencode" else {"command": command[0], "args": command[1:]}
    file = project / Path(name).expanduser()
    assert load(file) == {key: {"rnmcp": {**fields, **launch}}}
    init(project, remove=True)
    assert not file.exists()


def test_the_command_is_absolute_and_fetches_nothing():
    executable, *arguments = own_command()
    assert Path(executable).is_absolute()
    assert os.access(executable, os.X_OK)
    assert arguments in ([], ["-m", "rnmcp_cli"])


EXISTING = {
    "tabs, CRLF and a BOM": (
        "cursor",
        '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db"}\r\n\t},\r\n\t"z": 1\r\n}',
        '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db"},\r\n\t\t"rnmcp": {\r\n\t\t\t"command": ',
    ),
    "comments and trailing commas": (
        "zed",
        '// Zed\n{\n    "theme": "One", // "context_servers": {}\n}\n',
        '// Zed\n{\n    "theme": "One", // "context_servers": {}\n    "context_servers": {\n        "',
    ),
    "one line": ("claude-code", '{"mcpServers":{"db":{}}}', '{"mcpServers":{"db":{}, "rnmcp": {"type"'),
    "blank": ("vscode", "", '{\n  "servers": {\n    "rnmcp": {'),
    "only a comment": ("zed", "// later", '// later\n{\n  "context_servers": {'),
    "no servers yet": ("cursor", '{ "mcpServers": {} }\n', '{ "mcpServers": {"rnmcp": {'),
    "TOML": (
        "codex",
        '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.db] # 데이터\r\ncommand = "db"',
        '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.db] # 데이터\r\ncommand = "db"\r\n[mcp_servers.rnmcp]\r\n',
    ),
    "inline TOML": ("codex", 'mcp_servers = { db = { command = "db" } }\n', "mcp_servers = { db = {"),
}


@pytest.mark.parametrize("case", EXISTING)
def test_an_existing_file_keeps_its_style_and_comes_back_whole(bare, case):
    client, before, start = EXISTING[case]
    file = write(bare, {FORMATS[client][0]: before}) / FORMATS[client][0]
    init(bare, client)
    assert file.read_bytes().decode().startswith(start)
    assert b"--project" in file.read_bytes()
    init(bare, remove=True)
    assert file.read_bytes().decode() == before


def test_an_old_entry_is_renewed_and_keeps_the_users_fields(bare):
    old = {"command": "/gone/rnmcp", "args": ["serve"], "env": {"A": "1"}, "timeout": 5}
    write(bare, {".cursor/mcp.json": {"mcpServers": {"rnmcp": old, "db": {}}}})
    init(bare, "cursor")
    servers = load(bare / ".cursor/mcp.json")["mcpServers"]
    assert list(servers) == ["rnmcp", "db"]
    assert servers["rnmcp"] | {"command": "/gone/rnmcp", "args": ["serve"]} == old
    assert servers["rnmcp"]["command"] != "/gone/rnmcp"


def test_the_shells_port_reaches_a_client_opened_from_the_desktop(bare, monkeypatch):
    monkeypatch.setenv("RNMCP_PORT", "4321")
    init(bare, "cursor", "codex")
    assert load(bare / ".cursor/mcp.json")["mcpServers"]["rnmcp"]["env"] == {"RNMCP_PORT": "4321"}
    assert load(bare / ".codex/config.toml")["mcp_servers"]["rnmcp"]["env"] == {"RNMCP_PORT": "4321"}


def test_a_teammate_with_no_receipts_can_remove_it(bare, user_home):
    write(bare, {".cursor/mcp.json": {"mcpServers": {"db": {}}}, ".codex/config.toml": 'model = "x"\n'})
    before = snapshot(bare)
    init(bare, "cursor", "codex", "vscode")
    shutil.rmtree(user_home / ".local")
    init(bare, remove=True)
    assert snapshot(bare) == before


def test_removal_keeps_what_was_added_since(bare):
    init(bare, "cursor")
    file = bare / ".cursor/mcp.json"
    file.write_text(file.read_text().replace('"rnmcp": {', '"db": {},\n    "rnmcp": {'))
    init(bare, remove=True)
    assert load(file) == {"mcpServers": {"db": {}}}


def test_removal_does_not_bring_back_an_older_entry_for_the_app(bare):
    teammates = {"command": "/their/rnmcp", "args": ["serve", "--project", "/their/shop"]}
    write(bare, {".cursor/mcp.json": {"mcpServers": {"rnmcp": teammates, "db": {}}}})
    init(bare, "cursor")
    init(bare, remove=True)
    assert load(bare / ".cursor/mcp.json") == {"mcpServers": {"db": {}}}


def test_removal_brings_back_the_entry_for_another_app(project, user_home):
    apps = {**under("apps/a", bare_app()), **under("apps/b", bare_app())}
    init(write(project, {"package.json": {"workspaces": ["apps/*"]}, **apps}), "cursor", app="apps/a")
    shutil.rmtree(user_home / ".local/state/rnmcp/receipts")
    before = snapshot(project)
    init(project, "cursor", app="apps/b")
    init(project, app="apps/b", remove=True)
    assert snapshot(project) == before


def test_clients_that_share_an_entry_get_one_that_both_can_read(bare):
    write(bare, {".mcp.json": "{}", ".cursor/mcp.json": Path("../.mcp.json")})
    init(bare, "cursor", "claude-code")
    after = snapshot(bare)
    assert "${" not in (bare / ".mcp.json").read_text()
    init(bare, "cursor", "claude-code")
    init(bare, "cursor", remove=True)
    assert snapshot(bare) == after


@pytest.mark.parametrize("has_receipts", [True, False])
def test_clients_that_share_a_file_leave_it_one_by_one_or_together(bare, user_home, has_receipts):
    before = snapshot(write(bare, {".mcp.json": "{}\n", ".vscode/mcp.json": Path("../.mcp.json")}))
    for leaving, left in ((["vscode"], ["mcpServers"]), ([], [])):
        init(bare, "vscode", "claude-code")
        if not has_receipts:
            shutil.rmtree(user_home / ".local")
        init(bare, *leaving, remove=True)
        assert list(load(bare / ".mcp.json")) == left
    assert snapshot(bare) == before


def test_removal_leaves_an_entry_written_by_hand_for_another_app(bare, tmp_path):
    entry = {"command": "rnmcp", "args": ["serve", f"--project={write(tmp_path / 'other', bare_app())}"]}
    before = snapshot(write(bare, {".mcp.json": {"mcpServers": {"rnmcp": entry}}}))
    init(bare, remove=True)
    assert snapshot(bare) == before


def test_removing_one_client_leaves_the_others_working(bare):
    init(bare, "cursor", "gemini")
    init(bare, "gemini", remove=True)
    assert not (bare / ".gemini").exists()
    assert (bare / ".cursor/mcp.json").exists()
    assert (bare / ".rnmcp").exists()


@pytest.mark.parametrize(
    ("in_project", "in_home", "expected"),
    [
        ([], [], ["cursor"]),
        (["CLAUDE.md"], [".codex/auth.json"], ["claude-code", "codex"]),
        ([".vscode/settings.json"], [], ["cursor", "vscode"]),
        (["opencode.jsonc"], [".config/Claude/x"], ["claude-desktop", "opencode"]),
    ],
)
def test_detection(project, user_home, in_project, in_home, expected):
    write(project, dict.fromkeys(in_project, ""))
    write(user_home, dict.fromkeys(in_home, ""))
    assert [client.name for client in detect_clients(project)] == expected


def test_a_file_outside_the_project_is_touched_only_when_named(bare, user_home, capsys):
    write(user_home, {".config/Claude/claude_desktop_config.json": "{}", "dotfiles/mcp.json": "{}"})
    write(bare, {".cursor/mcp.json": user_home / "dotfiles/mcp.json"})
    init(bare)
    assert (user_home / ".config/Claude/claude_desktop_config.json").read_text() == "{}"
    assert (user_home / "dotfiles/mcp.json").read_text() == "{}"
    assert "rnmcp init --client claude-desktop" in capsys.readouterr().out


def test_removal_leaves_a_user_file_that_serves_another_app(bare, tmp_path, user_home):
    init(write(tmp_path / "other", bare_app()), "claude-desktop")
    before = snapshot(user_home / ".config")
    init(bare, "cursor")
    init(bare, remove=True)
    assert snapshot(user_home / ".config") == before


def test_a_mistyped_client_is_named(bare):
    with pytest.raises(UsageError, match="Did you mean claude-code"):
        init(bare, "claude_code")


@pytest.mark.parametrize(
    ("client", "content", "problem"),
    [
        ("cursor", '{\n  "a": 1\n  "b": 2\n}', "line 3: this is not valid JSON"),
        ("cursor", '{\n  "mcpServers": []\n}', 'line 2: "mcpServers" should be an object'),
        ("cursor", "[]", "line 1: the file should hold one JSON object"),
        ("cursor", '{"mcpServers": {"rnmcp": 1}}', "should hold the fields of a server"),
        ("cursor", "{}".encode("utf-16"), "save it as UTF-8"),
        ("cursor", '{"a":' * 5000 + "1" + "}" * 5000, "nested over 100 levels"),
        ("codex", 'a = 1\nb = "x\n', "line 2: this is not valid TOML"),
        ("codex", "mcp_servers = 1\n", "should be a table"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_understood_stops_everything(bare, client, content, problem):
    before = snapshot(write(bare, {FORMATS[client][0]: content}))
    with pytest.raises(RnmcpError, match=problem) as refusal:
        init(bare, "gemini", client)
    assert FORMATS[client][0] in str(refusal.value)
    assert "add this by hand" in str(refusal.value)
    assert snapshot(bare) == before
