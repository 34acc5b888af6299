"""`rnmcp init` answered at its prompts, in a real terminal."""

import pexpect
import pytest

from tests.project.metro_server import RNMCP, new_user
from tests.project.projects import bare_app, expo_app, snapshot, under, write

DESKTOP_FILE = ".config/Claude/claude_desktop_config.json"


@pytest.fixture
def user(tmp_path):
    with new_user(tmp_path / "home") as user:
        user.env["XDG_CONFIG_HOME"] = str(user.folder / ".config")
        write(user.folder, {DESKTOP_FILE: "{}"})
        yield user


@pytest.fixture
def root(tmp_path):
    apps = {**under("apps/shop", bare_app()), **under("apps/직원 앱", expo_app())}
    return write(tmp_path / "work", {"package.json": {"workspaces": ["apps/*"]}, **apps})


def converse(user, root, *exchanges):
    with pexpect.spawn(str(RNMCP), ["init"], cwd=root, env=user.env, encoding="utf-8") as terminal:
        for question, answer in exchanges:
            terminal.expect_exact(question)
            terminal.send(answer)
        rest = terminal.read()
        return terminal.wait(), rest


@pytest.mark.parametrize("answer", ["y", ""])
def test_it_asks_for_the_app_the_clients_and_leave_to_edit_a_user_file(user, root, answer):
    exit_code, output = converse(
        user,
        root,
        ("Which one", "2\n"),
        ("Set up which", "gemni\n"),
        ("Did you mean gemini?", "gemini, zed\n"),
        ("Add rnmcp there too?", f"{answer}\n"),
    )
    assert exit_code == 0
    assert "cd 'apps/직원 앱'" in output and "npx expo start --clear" in output
    assert sorted(path.name for path in root.glob(".*")) == [".gemini", ".zed"]
    assert ("rnmcp" in (user.folder / DESKTOP_FILE).read_text()) == (answer == "y")


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_at_a_prompt_changes_nothing(user, root, key):
    before = snapshot(root)
    exit_code, output = converse(user, root, ("Which one", "1\n"), ("Set up which", key))
    assert exit_code != 0
    assert "Traceback" not in output
    assert snapshot(root) == before
