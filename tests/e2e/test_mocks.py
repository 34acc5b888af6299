import json
from dataclasses import replace

import pytest

from rnmcp_cli.commands.traffic.mocks import mock_lines
from tests.support.api_server import USER
from tests.support.lab import end_hub, eventually, free_port

CLIENTS = "const {clients, each} = require('screens/Clients');"


@pytest.fixture(autouse=True)
def _no_rules_left(request):
    yield
    if "app" in request.fixturenames:
        request.getfixturevalue("app").ok("network_mock --remove")


def run(app, code):
    return app.data("evaluate", code=CLIENTS + code)["value"]


def answers(app, url, options="{}"):
    """What each client got, where all got the same."""
    [answer] = {
        (text[:3], json.dumps(json.loads(text[4:]))) if text[0].isdigit() else (text, "null")
        for text in run(app, f"await each('{url}', {options})")["items"]
    }
    return answer[0], json.loads(answer[1])


def status_of(app, url, method="GET"):
    return run(app, f"await fetch('{url}', {{method: '{method}'}}).then((r) => r.status, () => 'error')")


def test_the_documented_line_answers_every_client_and_is_labelled(app):
    app.ok("""network_mock "https://api.example.com/users" --status 500 --body '{"error": "서버 에러"}'""")
    assert answers(app, "https://api.example.com/users") == ("500", {"error": "서버 에러"})
    listed = app.ok("network api.example.com").split("\n")[1:]
    assert len(listed) == 6 and all("GET /users → 500 (mocked)" in line for line in listed)
    assert (
        app.ok("network_mock") == '1 mock\nhttps://api.example.com/users → 500 {"error": "서버 에러"}, 6 hits'
    )


def test_headers_and_an_empty_body(app, api):
    app.ok("""network_mock /user --status 429 --headers '{"Retry-After": 5}'""")
    code = f"""
      const reply = await fetch('{api.url}/user');
      [reply.status, reply.headers.get('retry-after'), await reply.text(), reply.url]
    """
    assert run(app, code)["items"] == [429, "5", "", f"{api.url}/user"]
    assert api.seen == []


def test_a_patch_changes_the_real_response_for_every_client(app, api):
    app.ok("network_mock /user", patch={"name": None, "tags": {"1": "가"}, "address": {"zip": 1}})
    expected = {**USER, "name": None, "tags": ["a", "가"], "address": {"city": "Seoul", "zip": 1}}
    assert answers(app, f"{api.url}/user") == ("200", expected)
    assert len(api.seen) == 6
    assert app.ok("network", url=api.url).count("(mocked: patched)") == 6


def test_a_patch_that_does_not_fit_leaves_the_response_alone_and_says_so(app, api):
    app.ok("network_mock", url=api.url, patch={"tags": {"9": 1}})
    assert answers(app, f"{api.url}/user") == ("200", USER)
    assert run(app, f"await clients.fetch('{api.url}/page')") == "200 <p>hello</p>"
    assert run(app, f"new Uint8Array(await (await fetch('{api.url}/image')).arrayBuffer())[255]") == 255
    assert app.ok("network", url=api.url).count("mock not applied") == 8


def test_a_delay_holds_the_real_request_back(app, api):
    app.ok("network_mock /user --delay-ms 600000")
    run(
        app,
        f"lab.stop = new AbortController(); lab.held = clients.fetch('{api.url}/user', lab.stop); 0",
    )
    assert app.ok("network", url=api.url).endswith("→ pending (mocked: delayed)")
    assert run(app, "lab.stop.abort(); await lab.held") == "abort"
    assert run(app, f"await clients.axios('{api.url}/user', {{timeout: 20}})") == "timeout"
    assert api.seen == []
    assert "in place of" in app.ok("network_mock /user --delay-ms 5")
    assert answers(app, f"{api.url}/user", "{timeout: 60000}") == ("200", USER)
    states = [each["state"] for each in app.data("network", url=api.url)["requests"]]
    assert states == ["aborted", "timeout", *["done"] * 6]


def test_an_abort_reaches_a_request_that_is_being_patched(app, api):
    app.ok("network_mock /hang", patch={"id": 1})
    run(
        app,
        f"lab.stop = new AbortController(); lab.held = clients.text('{api.url}/hang', lab.stop); 0",
    )
    eventually(lambda: api.seen)
    assert run(app, "lab.stop.abort(); await lab.held") == "abort"
    assert app.data("network", url=api.url)["requests"][0]["state"] == "aborted"


def test_offline_fails_everything_until_it_is_undone(app, api):
    app.ok("network_mock /user --status 418")
    app.ok("network_mock --offline")
    assert answers(app, f"{api.url}/user") == ("error", None)
    assert "→ failed (mocked)" in app.ok("network", url=api.url)
    app.ok("network_mock --offline=false")
    assert status_of(app, f"{api.url}/user") == 418


def test_the_newest_rule_wins_by_method_and_for_its_times(app, api):
    app.ok("network_mock", url=r"re:/us[e]r$", status=201)
    app.ok("network_mock */user --method post --fail --times 2")
    methods = ["POST", "GET", "POST", "POST"]
    assert [status_of(app, f"{api.url}/user", method) for method in methods] == ["error", 201, "error", 201]
    assert status_of(app, f"{api.url}/users") == 404
    assert "POST */user → network error, 2 times, used up" in app.ok("network_mock")
    assert app.project.portal.call(mock_lines, app.session) == ["re:/us[e]r$ → 201, 2 hits"]
    assert "re:/us[e]r$ → 201" in app.fails("network_mock /other --remove")


def test_a_rule_does_not_show_its_secrets(app):
    shown = app.ok("network_mock /login", body='{"token": "mock-1234"}') + app.ok("network_mock")
    assert "mock-1234" not in shown


def test_a_body_that_only_looks_like_json_gets_a_note(app):
    assert "not valid JSON" in app.ok("network_mock /a", body="{error: 1}")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/a", "Say what the rule does"),
        ("--status 500", "needs `url`"),
        ("'' --status 500", "url is empty"),
        ("/a --status 42", "200"),
        ("/a --fail --status 500", "leave out `status`"),
        ("/a --body x --patch {}", "one of them"),
        ("/a --remove --status 500", "remove takes only"),
        ("/a --status 200 --method 'GET POST'", "Name one"),
        ("""/a --headers '{"a b": "c"}'""", "malformed"),
        ("'re:[' --fail", "not a regular expression"),
        ("'re:(?P<id>a)' --fail", "JavaScript engine"),
    ],
)
def test_a_wrong_rule_is_refused_and_not_kept(app, line, says):
    assert says in app.fails(f"network_mock {line}")
    assert app.ok("network_mock") == "0 mocks"


@pytest.mark.parametrize("platform", ["ios", "android"])
def test_rules_catch_start_up_requests_survive_a_reload_and_end_with_the_hub(lab, api, tmp_path, platform):
    stand_in = tmp_path / "start-up.js"
    stand_in.write_text(f"module.exports = () => ({{ globals: {{ startUpUrl: '{api.url}/page' }} }});")
    settings = replace(lab.settings, port=free_port())
    try:
        with lab.launch(platform, settings=settings, stand_ins=(stand_in,)) as app:
            assert run(app, "await lab.startUp") == "<p>hello</p>"
            app.ok("network_mock /page --body early --times 2")
            for expected in ("early", "early", "<p>hello</p>"):
                app.reload()
                assert run(app, "await lab.startUp") == expected
            assert len(api.seen) == 2

            app.ok("network_mock --offline")
            end_hub(lab.portal, settings)
            eventually(lambda: app.session.hub.hub is None)
            assert status_of(app, f"{api.url}/user") == 200
    finally:
        end_hub(lab.portal, settings)
