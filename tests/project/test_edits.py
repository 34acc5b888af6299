import errno
from pathlib import Path

import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.edits import Edit, apply_edits
from tests.project.projects import init, snapshot, write

SERVERS = {"mcpServers": {"db": {"env": {"KEY": "sk-live-1"}}}}


def test_a_second_run_changes_nothing(bare, capsys):
    init(bare, "cursor", "codex")
    assert "npx react-native start --reset-cache" in capsys.readouterr().out
    stamps = {path: path.stat().st_mtime_ns for path in bare.rglob("*")}
    init(bare, "cursor", "codex")
    assert {path: path.stat().st_mtime_ns for path in bare.rglob("*")} == stamps
    output = capsys.readouterr().out
    assert "nothing changed" in output
    assert "--reset-cache" not in output


def test_a_dry_run_shows_the_diff_and_writes_nothing(bare, tmp_path, capsys):
    write(bare, {".cursor/mcp.json": SERVERS})
    before = snapshot(tmp_path)
    init(bare, dry_run=True)
    output = capsys.readouterr().out
    assert snapshot(tmp_path) == before
    assert "+// rnmcp:begin v1" in output
    assert '+    "rnmcp": {' in output
    assert "sk-live-1" not in output


def test_a_dry_run_of_removal_writes_nothing(bare, tmp_path, capsys):
    init(bare)
    before = snapshot(tmp_path)
    init(bare, dry_run=True, remove=True)
    assert snapshot(tmp_path) == before
    assert "-// rnmcp:begin v1" in capsys.readouterr().out


def test_modes_and_links_survive_both_ways(bare):
    write(bare, {"common/mcp.json": SERVERS, ".cursor/mcp.json": Path("../common/mcp.json")})
    (bare / "common/mcp.json").chmod(0o600)
    (bare / "babel.config.js").chmod(0o775)
    before = snapshot(bare)
    init(bare)
    after = snapshot(bare)
    assert {name: after[name][0] for name in before} == {name: state[0] for name, state in before.items()}
    assert "rnmcp" in (bare / "common/mcp.json").read_text()
    init(bare, remove=True)
    assert snapshot(bare) == before


def test_the_state_folder_gets_no_copy_of_another_servers_key(bare, user_home):
    init(write(bare, {".cursor/mcp.json": SERVERS}))
    kept = b"".join(path.read_bytes() for path in user_home.rglob("*") if path.is_file())
    assert b"sk-live-1" not in kept
    assert b"sk-live-1".hex().encode() not in kept


@pytest.mark.parametrize("failing", ["wrap.cjs", "babel.config.js", "config.toml"])
def test_a_write_that_fails_undoes_those_before_it(bare, monkeypatch, failing):
    before, replace = snapshot(write(bare, {".cursor/mcp.json": SERVERS})), Path.replace

    def replace_until_full(draft, target):
        if target.name == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_until_full)
    with pytest.raises(RnmcpError, match=f"{failing}: No space left on device. Nothing was changed"):
        init(bare, "cursor", "codex")
    assert snapshot(bare) == before


def test_a_file_saved_after_planning_is_not_overwritten(project):
    before = snapshot(write(project, {"a": "1", "b": "saved just now"}))
    with pytest.raises(RnmcpError, match="changed by another program"):
        apply_edits([Edit(project / "a", b"1", b"2"), Edit(project / "b", b"1", b"2")])
    assert snapshot(project) == before


@pytest.mark.parametrize(
    ("obstacle", "problem"),
    [
        ({".cursor": "a file"}, "Cannot write"),
        ({".cursor/mcp.json/x": ""}, "should be a file"),
        ({".rnmcp": ""}, "rnmcp"),
    ],
)
def test_something_in_the_way_is_named(bare, obstacle, problem):
    before = snapshot(write(bare, obstacle))
    with pytest.raises(RnmcpError, match=problem):
        init(bare)
    assert snapshot(bare) == before


def test_text_from_the_project_stays_text_in_the_terminal(bare, capsys):
    write(bare, {".cursor/mcp.json": '{"[bold]\u009b2J": 1}'})
    init(bare, dry_run=True)
    assert "[bold]\ufffd2J" in capsys.readouterr().out
