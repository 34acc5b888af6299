"""Two servers and a REPL on one app, and what the death of each, or of the hub, does to the rest."""

import os
import signal

import pytest
from mcp import MCPError

from tests.support.clients import RNMCP, repl, runs_of, serve, text_of, waiting_code
from tests.support.lab import eventually
from tests.support.terminal import Terminal

WHEN = pytest.mark.parametrize("is_mid_call", [False, True], ids=["idle", "mid_call"])
# The app's engine plays no part in who may die.
pytestmark = pytest.mark.parametrize("public_app", ["ios-node"], indirect=True, scope="module")


@pytest.fixture(scope="module")
def crowd(public_app):
    """Those who live through every test, and a check that they and the app's state have."""
    project = public_app.project
    public_app.ok("type_text #email survivor@example.com")
    with serve(project, mode="legacy") as first, serve(project) as second, repl(project) as shell:

        def all_is_well():
            calls = [server.start_call("state", target="LoginScreen") for server in (first, second)]
            answers = [shell.run("state LoginScreen"), *(text_of(call, is_error=False) for call in calls)]
            assert all("survivor@example.com" in answer for answer in answers), answers
            assert [event for event in public_app.events if event.kind in ("warn", "error")] == []

        all_is_well()
        yield first, shell, all_is_well


@WHEN
def test_a_killed_server_harms_nobody(crowd, public_app, is_mid_call):
    with serve(public_app.project) as doomed:
        doomed.ok("status")
        if is_mid_call:
            call = doomed.start_call("evaluate", code=waiting_code("server"))
            eventually(lambda: runs_of(public_app, "server"))
        os.kill(doomed.pid, signal.SIGKILL)
        if is_mid_call:
            assert isinstance(call.exception(60), MCPError)
            public_app.ok("evaluate server()")
    crowd[2]()


@WHEN
def test_a_killed_repl_harms_nobody(crowd, public_app, is_mid_call):
    with repl(public_app.project) as doomed:
        doomed.wait_for("● connected")
        if is_mid_call:
            doomed.start(f'evaluate "{waiting_code("shell")}"')
            eventually(lambda: runs_of(public_app, "shell"))
        doomed.child.kill(signal.SIGKILL)
        if is_mid_call:
            public_app.ok("evaluate shell()")
    crowd[2]()


@WHEN
def test_a_killed_hub_is_replaced_and_a_call_that_it_cut_off_is_not_repeated(crowd, public_app, is_mid_call):
    server, shell, all_is_well = crowd
    if is_mid_call:
        call = server.start_call("evaluate", code=waiting_code("hub"))
        eventually(lambda: runs_of(public_app, "hub"))
    shell.read_until_quiet()
    os.kill(public_app.session.hub.hub.pid, signal.SIGKILL)
    # Nobody has run a command: the hub is started, and the toolbar redrawn, in the background.
    shell.wait_until(lambda: "● connected" not in shell.text)
    shell.wait_for("● connected")
    all_is_well()
    if is_mid_call:
        assert "outcome unknown" in text_of(call, is_error=True)
    assert runs_of(public_app, "hub") == is_mid_call


def test_a_repl_stopped_with_ctrl_z_holds_up_nobody_and_resumes(crowd, public_app):
    project = public_app.project
    with Terminal(["bash", "--norc"], project.folder, {**project.environment, "HISTFILE": ""}) as bash:
        bash.type(f"{RNMCP} repl\r")
        bash.wait_for("● connected")
        bash.type("\x1a")
        bash.wait_for("Stopped")
        crowd[2]()
        bash.type("fg\r")
        assert "survivor@example.com" in bash.run("state LoginScreen")
