"""The REPL in a real terminal."""

import pytest

from tests.support.clients import FIRST_LINES, repl, runs_of, waiting_code
from tests.support.lab import eventually
from tests.support.terminal import CLEAR_LINE, CTRL_C, CTRL_D, UP


@pytest.fixture(scope="module")
def shell(public_app):
    with repl(public_app.project) as terminal:
        terminal.wait_for(f"● connected: headless-{public_app.platform}")
        yield terminal
        terminal.wait_for_prompt()
        terminal.type(CTRL_D)
        assert terminal.exit_code() == 0


def offers(shell, typed, word):
    """The vocabulary arrives in the background, so this types again until it has."""

    def is_offered():
        shell.type(CLEAR_LINE)
        shell.wait_for_prompt()
        shell.type(typed)
        shell.wait_for(f"rnmcp> {typed}")
        shell.read_until_quiet()
        return word in "".join(shell.screen.display[shell.screen.cursor.y + 1 :])

    eventually(is_offered)


def test_the_first_lines_work_as_typed(shell):
    for line, part in FIRST_LINES.items():
        assert part in shell.run(line)
    mock = """network_mock "https://api.example.com/users" --status 500 --body '{"error": "서버 에러"}'"""
    assert "500" in shell.run(mock)
    shell.run("network_mock https://api.example.com/users --remove")


def test_help_and_a_mistake(shell):
    assert "run_flow" in shell.run("help")
    assert "--hold-ms N" in shell.run("help tap")
    assert "Did you mean tap?" in shell.run("tpa #login")


def test_completion_knows_the_running_app(shell):
    ref = shell.run("query_selector #login").splitlines()[1].split()[0]
    offers(shell, "tap e", ref)
    offers(shell, "state Logi", "LoginScreen")
    offers(shell, "tap #rem", "#remember")
    shell.type("\t")
    shell.wait_for("rnmcp> tap #remember")
    offers(shell, "tap #remember --ho", "--hold-ms")
    shell.type("\t")
    shell.wait_for("rnmcp> tap #remember --hold-ms")
    assert shell.screen.buffer[shell.screen.cursor.y][len("rnmcp> tap ")].fg == "magenta"
    shell.type(CTRL_C)


def test_ctrl_c_ends_the_command_and_not_the_shell(shell, public_app):
    shell.start(f'evaluate "{waiting_code("held")}" --timeout-ms 600000')
    eventually(lambda: runs_of(public_app, "held"))
    shell.type(CTRL_C)
    shell.wait_for("stopped")
    assert shell.run("evaluate 6*7") == "42"


def test_history_outlasts_the_shell_but_a_password_does_not(shell, public_app):
    ref = shell.run("query_selector #password").splitlines()[1].split()[0]
    shell.run("type_text #email kept@example.com")
    shell.run(f"type_text {ref} correct-horse")
    history = public_app.project.settings.home / "history"
    assert "kept@example.com" in history.read_text() and "correct-horse" not in history.read_text()
    with repl(public_app.project) as later:
        later.wait_for("● connected")
        later.type(UP)
        later.wait_for(f"rnmcp> type_text {ref} •••")


def test_watch_follows_state_and_requests(shell, public_app):
    assert "Nowhere" in shell.run("watch state Nowhere")
    shell.start("watch state LoginScreen")
    shell.wait_for("watching")
    public_app.ok("tap #remember")
    shell.wait_for("remember: false → true")
    shell.type(CTRL_C)
    shell.start("watch network")
    shell.wait_for("watching")
    public_app.ok("tap #login")
    shell.wait_for("POST")
    shell.type(CTRL_C)


def test_watch_prints_each_log_once_and_goes_on_after_a_reload(shell, public_app):
    shell.start("watch logs")
    shell.wait_for("watching")
    public_app.ok("evaluate", code="Array.from(Array(20), (_, n) => setTimeout(console.log, n, `<${n}>`))")
    shell.wait_for("<19>")
    public_app.reload()
    public_app.ok("evaluate", code="console.log('after the reload')")
    shell.wait_for("after the reload")
    assert [shell.text.count(f"<{number}>") for number in range(20)] == [1] * 20
    shell.type(CTRL_C)


def test_app_text_is_neither_markup_nor_escapes(shell, public_app):
    public_app.show("HostileText")
    screen = shell.run("describe_ui")
    assert "[bold red]markup[/nothing] :smile: <b>html</b>" in screen
    assert "half \\ud83d emoji" in screen and "[2Jescapes" in screen
    offers(shell, "tap #wip", "#wiper")
    assert shell.screen.title == "" and b"wipe\x1b" not in shell.written
    shell.type(CTRL_C)
