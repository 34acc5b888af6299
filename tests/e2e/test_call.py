"""`rnmcp call`, and the REPL with piped input: what scripts use."""

import json
from pathlib import Path

import pytest

from rnmcp_cli import __version__
from tests.support.clients import FIRST_LINES, project_with_no_app, rnmcp


@pytest.fixture(scope="module")
def lonely(portal, tmp_path_factory):
    with project_with_no_app(portal, tmp_path_factory.mktemp("call")) as project:
        yield project


def test_a_ref_from_one_call_works_in_the_next(public_app):
    found = rnmcp(public_app.project, "call", "query_selector", "TextInput#email")
    ref = found.stdout.splitlines()[1].split()[0]
    assert rnmcp(public_app.project, "call", "type_text", ref, "--", "--json").returncode == 0
    assert '"--json"' in public_app.ok("state LoginScreen")


def test_json_holds_the_answer_or_the_failure(public_app):
    done = rnmcp(public_app.project, "call", "--json", "status")
    assert json.loads(done.stdout).items() >= {"ok": True, "connected": True}.items()
    failed = rnmcp(public_app.project, "call", "expect", "#nothing", "--timeout_ms", "0", "--json")
    assert (failed.returncode, json.loads(failed.stdout)["ok"]) == (1, False)


def test_an_image_is_saved_and_its_path_printed(public_app, tmp_path):
    done = rnmcp(public_app.project, "call", "take_screenshot", TMPDIR=str(tmp_path))
    assert Path(done.stdout.partition("image: ")[2].strip()).read_bytes().startswith(b"\x89PNG")


def test_piped_lines_are_read_as_a_windows_editor_saves_them(public_app):
    lines = "\r\n".join([*FIRST_LINES, "", "# a comment", "  STATUS\t"])
    done = rnmcp(public_app.project, "repl", stdin=lines.encode("utf-8-sig"), PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(part in done.stdout for part in (*FIRST_LINES.values(), "connected"))


def test_a_failed_piped_line_is_named_and_the_rest_still_run(public_app):
    lines = b"expect #nothing --timeout-ms 0\ntapp\nevaluate 6*7\nexit\nevaluate 7*8\n"
    done = rnmcp(public_app.project, "repl", stdin=lines)
    assert done.returncode == 1
    assert done.stdout.endswith("\n42\n") and done.stderr.startswith("line 2: There is no command 'tapp'")


def test_app_text_cannot_break_the_json(public_app):
    public_app.show("HostileText")
    done = rnmcp(public_app.project, "call", "query_selector", "Text", "--json")
    assert json.loads(done.stdout)["ok"] and "half" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("words", "exit_code", "said"),
    [
        (["--version"], 0, __version__),
        (["call", "tap", "--help"], 0, "--hold-ms"),
        (["call", "--help"], 0, "describe_ui"),
        (["call", "status"], 0, "no app"),
        (["call", "describe_ui"], 1, "no app"),
        (["call"], 2, "Name a command"),
        (["call", "tap"], 2, "tap needs target"),
        (["nonsense"], 2, "No such command"),
        (["doctor"], 1, "Found no React Native app"),
    ],
)
def test_exit_codes(lonely, words, exit_code, said):
    done = rnmcp(lonely, *words)
    assert done.returncode == exit_code
    assert said in (done.stderr if exit_code else done.stdout)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp949"])
def test_piped_input_in_another_encoding_is_refused_by_name(lonely, encoding):
    done = rnmcp(lonely, "repl", stdin="type_text #email 로그인\n".encode(encoding))
    assert done.returncode == 2 and "not UTF-8" in done.stderr


def test_a_call_loads_no_library_that_it_does_not_need(lonely):
    imports = rnmcp(lonely, "call", "status", PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in imports}
    assert "websockets" in loaded
    assert not loaded & {"typer", "rich", "mcp", "pydantic", "prompt_toolkit", "PIL", "tree_sitter", "yaml"}
