import json
import os
import queue
import signal
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.commands.dispatch import dispatch
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.headless import HostOptions, copy_app, run_host
from rnmcp_cli.link.protocol import encode
from tests.link.peers import Place
from tests.support.lab import PATIENCE_S, end_hub, eventually, free_port, running_project


def ask(project, session, name, **arguments):
    return project.portal.call(dispatch, session, name, arguments).text


def caller_in(project, folder):
    return project.portal.wrap_async_context_manager(Session(folder, project.settings))


@pytest.fixture
def own_hub(lab):
    """The lab on a port where no hub is yet, and where no other test's app will be."""
    project = replace(lab, settings=replace(lab.settings, port=free_port()))
    yield project
    end_hub(lab.portal, project.settings)


def bare_host(project, events):
    options = HostOptions(port=project.settings.port, on_event=events.append)
    return project.portal.wrap_async_context_manager(run_host(project.folder, project.metro, options))


def test_the_app_may_start_first_and_says_nothing_of_the_missing_hub(own_hub):
    events = []
    with bare_host(own_hub, events), caller_in(own_hub, own_hub.folder) as session:
        eventually(lambda: ask(own_hub, session, "status").startswith("connected"))
        assert "#email" in ask(own_hub, session, "describe_ui")
    assert [event for event in events if event.kind in ("warn", "error")] == []


def test_the_app_obeys_no_listener_that_poses_as_the_hub(own_hub):
    heard, events = queue.Queue(), []

    def pose(socket):
        token = socket.request.headers["X-Rnmcp-Token"]
        frames = []
        with suppress(ConnectionClosed):
            # All that a stranger can know: what the app sent, and what Metro serves.
            socket.send(encode({"type": "welcome", "proof": token}))
            order = {"code": "console.warn('obeyed')"}
            socket.send(encode({"type": "call", "id": 1, "method": "evaluate"}, json.dumps(order)))
            frames.extend(socket)
        heard.put(frames)

    with serve(pose, "127.0.0.1", own_hub.settings.port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with bare_host(own_hub, events):
            assert [heard.get(timeout=PATIENCE_S) for _ in range(2)] == [[], []]
    assert not any("obeyed" in event.text for event in events)


def test_a_stuck_app_is_named_and_answers_again_once_free(own_hub):
    with own_hub.launch() as app:
        app.ok(
            "evaluate", code="setTimeout(() => { for (const end = Date.now() + 4500; Date.now() < end; ); })"
        )
        stuck = eventually(lambda: next((text for text in [app.ok("status")] if "problem" in text), None))
        assert stuck.startswith("connected") and "stuck in a loop" in stuck
        assert "#email" in app.ok("describe_ui")


def test_a_ref_is_not_given_out_again_by_a_new_hub_to_a_new_app(own_hub):
    refs = []
    for _ in range(2):
        with own_hub.launch() as app:
            refs.append(app.data("query_selector #email")["elements"][0]["ref"])
        end_hub(own_hub.portal, own_hub.settings)
    assert refs[0] != refs[1]


def test_an_app_killed_in_a_call_leaves_an_unknown_outcome_and_its_last_errors(own_hub):
    with own_hub.launch() as app:
        app.ok("evaluate", code="console.error('the last word')")
        call = own_hub.portal.start_task_soon(
            dispatch, app.session, "evaluate", {"code": "console.log('in'); await new Promise(() => {})"}
        )
        eventually(lambda: any(event.text == "in" for event in app.events))
        os.kill(app.host.pid, signal.SIGKILL)
        assert "outcome unknown" in call.result(PATIENCE_S).text
        assert "the last word" in app.ok("logs")
        assert app.ok("status").startswith("no app")


def test_two_projects_each_keep_to_their_own_app_and_outlive_their_metro(own_hub, portal, tmp_path):
    folder = copy_app(TEMPLATES / "example", tmp_path / "other")
    home, port = own_hub.settings.home, own_hub.settings.port
    with (
        running_project(portal, folder, home, port) as other,
        own_hub.launch("ios", private=False) as first,
        other.launch("android", private=False) as second,
        caller_in(other, folder) as inside,
        caller_in(other, None) as outside,
    ):
        assert "typed" in ask(other, inside, "type_text", target="#email", text="second")
        assert 'email: ""' in first.ok("state LoginScreen") and "second" in second.ok("state LoginScreen")
        ask(other, inside, "network_mock", url="/api/", status=500)
        assert "500" not in first.ok("network_mock")

        choice = ask(other, outside, "describe_ui")
        assert "2 apps are connected" in choice and str(folder) in choice and str(own_hub.folder) in choice
        assert "second" in ask(other, outside, "describe_ui", app="android")
        assert "second" in ask(other, outside, "describe_ui")

        os.kill(other.metro.pid, signal.SIGKILL)
        second.ok("type_text #password wrong")
        assert "Login failed: 500" in second.ok("tap #login")

        os.kill(second.host.pid, signal.SIGKILL)
        eventually(lambda: len(inside.hub.apps) == 1)
        assert ask(other, inside, "tap", target="#login").startswith("no app")


def test_an_app_on_the_old_architecture_is_told_so(own_hub):
    place = Place(own_hub.settings.home, own_hub.settings.port)
    with caller_in(own_hub, None) as session:
        own_hub.portal.call(session.hub.connect)
        with own_hub.portal.wrap_async_context_manager(place.app(fabric=False)):
            assert "old architecture" in ask(own_hub, session, "describe_ui")
            assert "old architecture" in ask(own_hub, session, "status")
