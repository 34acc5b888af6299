import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from rnmcp_cli.devices.programs import require_program
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import footprint
from rnmcp_cli.project.settings import load_settings
from tests.project.projects import init, snapshot, write


@pytest.fixture
def settings(bare):
    return load_settings(bare)


def test_an_app_without_the_footer_is_left_alone(bare, settings):
    before = snapshot(bare)
    assert footprint.refresh(bare, settings) == []
    assert snapshot(bare) == before


def test_a_fresh_clone_gets_its_folder_and_is_told_to_reset_the_cache(bare, settings):
    init(bare)
    shutil.rmtree(bare / ".rnmcp")
    (message,) = footprint.refresh(bare, settings)
    assert "--reset-cache" in message
    assert footprint.is_current(bare, settings)
    assert footprint.refresh(bare, settings) == []


def test_only_a_change_to_the_preset_needs_a_cache_reset(bare, settings):
    footprint.set_up(bare, settings)
    write(bare, {".rnmcp/app/retired.js": ""})
    (message,) = footprint.refresh(bare, replace(settings, port=4321))
    assert "Reload" in message
    assert not (bare / ".rnmcp/app/retired.js").exists()
    assert json.loads((bare / ".rnmcp/app/pairing.json").read_text())["port"] == 4321
    write(bare, {".rnmcp/babel/preset.cjs": "// older"})
    assert "--reset-cache" in footprint.refresh(bare, settings)[0]


def test_git_sees_only_the_footer(bare, settings):
    def git(*arguments):
        return subprocess.run(
            ["git", *arguments], cwd=bare, check=True, capture_output=True, text=True
        ).stdout

    git("init")
    git("add", ".")
    footprint.set_up(bare, settings)
    assert git("ls-files", "--modified", "--others", "--exclude-standard") == "babel.config.js\n"


def test_the_apps_linter_and_coverage_pass_over_the_folder(bare, settings):
    write(bare, {"eslint.config.cjs": "module.exports = [{ rules: { 'no-undef': 2 }, ignores: ['*.*'] }];"})
    footprint.set_up(bare, settings)
    eslint = Path(__file__).parents[2] / "node_modules/eslint/bin/eslint.js"
    subprocess.run([require_program("node"), eslint, "--max-warnings=0", "."], cwd=bare, check=True)
    assert all(b"/* istanbul ignore file */" in path.read_bytes() for path in bare.glob(".rnmcp/**/*.js"))


def test_the_users_secret_stays_out_of_the_project(bare, settings):
    footprint.set_up(bare, settings)
    secret = (settings.home / "secret").read_bytes()
    assert not any(secret in path.read_bytes() for path in bare.rglob("*") if path.is_file())


def test_servers_that_start_together_agree(bare, settings):
    footprint.set_up(bare, settings)
    whole = snapshot(bare)
    shutil.rmtree(bare / ".rnmcp")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: footprint.refresh(bare, settings), range(8)))
    assert snapshot(bare) == whole


def test_a_link_in_the_folder_leads_to_no_write_elsewhere(bare, settings, tmp_path):
    footprint.set_up(bare, settings)
    elsewhere = write(tmp_path / "elsewhere", {"mine.js": "1"})
    before = snapshot(elsewhere)
    shutil.rmtree(bare / ".rnmcp/app")
    (bare / ".rnmcp/app").symlink_to(elsewhere)
    with pytest.raises(RnmcpError, match="is a link"):
        footprint.refresh(bare, settings)
    init(bare, remove=True)
    assert snapshot(elsewhere) == before


def test_removal_keeps_what_the_user_has_put_into_the_folder(bare, settings, capsys):
    footprint.set_up(bare, settings)
    write(bare, {".rnmcp/flows/login.yaml": "steps: [status]"})
    init(bare, remove=True)
    assert sorted(snapshot(bare / ".rnmcp")) == ["flows", "flows/login.yaml"]
    assert "except flows" in capsys.readouterr().out


def test_removal_keeps_a_file_of_the_folders_name(bare):
    before = snapshot(write(bare, {".rnmcp": "mine"}))
    init(bare, remove=True)
    assert snapshot(bare) == before
