import json
import re

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, most_tokens
from rnmcp_cli.commands.traffic.network import lines_since, requests_since
from tests.support.api_server import COOKIE, TOKEN, USER
from tests.support.lab import eventually, free_port

CLIENTS = "const {clients, each, openSocket} = require('screens/Clients');"


def run(app, code):
    return app.data("evaluate", code=CLIENTS + code)["value"]


def recorded(app, url):
    return app.data("network", url=url)["requests"]


def opened(app, url, **arguments):
    return app.ok("network", id=recorded(app, url)[-1]["id"], **arguments)


def test_every_client_is_recorded_once_with_its_body(app, api):
    run(app, f"await each('{api.url}/user')")
    found = recorded(app, api.url)
    size = len(json.dumps(USER, ensure_ascii=False).encode())
    assert len(api.seen) == 6
    assert [(each["status"], each["size"], each["mocked"]) for each in found] == [(200, size, False)] * 6
    for each in found:
        text = app.ok("network", id=each["id"])
        assert "민지" in text and "content-type: application/json" in text
    assert app.ok("network", url=api.url, limit=2).startswith(f"The last 2 of 6 requests, to {api.url}\n#")


def test_only_the_apps_own_traffic_is_recorded(example):
    example.ok("evaluate", code="console.error('LogBox asks Metro for this stack')")
    example.log_in()
    lines = example.ok("network").split("\n")
    assert [line.partition("  ")[0] for line in lines[1:]] == [
        "#1 POST /api/login → 200",
        "#2 GET /api/posts → 200",
    ]
    shown = example.ok("network --id 1") + example.ok("network --id 2")
    assert "demo@example.com" in shown and "authorization: •••" in shown.lower()
    assert re.search(r"sent from src/api.ts:\d+ < .*src/screens/FeedScreen.tsx:\d+", shown)
    assert re.search(r"sent from src/api.ts:19 < src/api.ts:30 < src/screens/LoginScreen.tsx:20\n", shown)
    assert "password123" not in shown and "demo-token" not in shown


def test_request_bodies_of_each_kind(app, api):
    post = f"await fetch('{api.url}/echo', {{method: 'POST', body}})"
    run(app, f"const body = JSON.stringify({{a: [1]}}); {post}")
    assert "request body {a: [1]}" in opened(app, api.url)
    run(
        app,
        f"const body = new FormData(); body.append('who', '민지'); body.append('password', 'pw-1'); {post}",
    )
    assert 'request body form: who="민지" password="•••"' in opened(app, api.url)
    run(app, f"const body = new Uint8Array(5); {post}")
    assert "request body (binary, 5 B)" in opened(app, api.url)


def test_a_body_that_the_app_never_reads_a_binary_one_and_a_redirect(app, api):
    run(
        app,
        f"await fetch('{api.url}/missing'); await fetch('{api.url}/image'); await fetch('{api.url}/moved')",
    )
    assert opened(app, f"{api.url}/missing").endswith('response body {error: "no such thing"}')
    assert opened(app, f"{api.url}/image").endswith("response body (binary, 256 B)")
    assert f"redirected to {api.url}/user" in opened(app, f"{api.url}/moved")


def test_path_opens_a_part_or_says_what_there_is(app, api):
    run(app, f"await clients.fetch('{api.url}/user')")
    assert opened(app, api.url, path="address.city").endswith('response body "Seoul"')
    number = recorded(app, api.url)[0]["id"]
    assert "Did you mean address?" in app.fails("network", id=number, path="adress")
    assert "no request #99999" in app.fails("network --id 99999")
    assert "needs `id`" in app.fails("network --path a")


def test_pending_aborted_timed_out_and_failed_requests(app, api):
    run(
        app,
        f"lab.stop = new AbortController(); clients.axios('{api.url}/hang', {{signal: lab.stop.signal}}); 0",
    )
    eventually(lambda: api.seen)
    assert app.ok("network", url=api.url).endswith("GET /hang → pending")
    run(app, "lab.stop.abort()")
    assert run(app, f"await clients.text('{api.url}/hang', {{timeout: 30}})") == "timeout"
    assert [each["state"] for each in recorded(app, api.url)] == ["aborted", "timeout"]
    nowhere = f"http://127.0.0.1:{free_port()}/"
    assert run(app, f"await clients.fetch('{nowhere}')") == "error"
    assert "→ failed: " in app.ok("network", url=nowhere)


def test_a_stream_is_shown_as_it_comes(app, api):
    run(app, f"await new Promise((onprogress) => clients.text('{api.url}/events', {{onprogress}})); 0")
    text = opened(app, api.url)
    assert "→ 200 streaming" in text and text.endswith(r'"data: one\n\n"')
    api.released.set()
    eventually(lambda: recorded(app, api.url)[0]["state"] == "done")
    assert opened(app, api.url).endswith(r'"data: one\n\ndata: two\n\n"')


def test_an_action_waits_for_a_request_and_its_body_but_not_for_a_stream(app, api):
    app.ok("network_mock /slow --body late --delay-ms 300 --times 1")
    app.show("Clients.Loader", client="fetch", url=f"{api.url}/slow")
    reply = app.ok("tap #load")
    assert "GET /slow → 200 (mocked)" in reply and '"200 late"' in reply.lower()
    app.show("Clients.Loader", client="text", url=f"{api.url}/events")
    reply = app.ok("tap #load")
    assert "GET /events → 200 streaming" in reply and "settled in" in reply


def test_a_websocket_and_its_frames(app, api):
    since = app.call("awaitEvent", ms=0)["now"]
    code = f"""
      const socket = await openSocket('{api.socket_url}/chat');
      for (const data of ['{{"token":"ws-3344-zz"}}', new Uint8Array(3)])
        await new Promise((done) => {{ socket.onmessage = done; socket.send(data) }});
      await new Promise((resolve) => {{ socket.onclose = resolve; socket.close(1000, 'bye') }}); 0
    """
    run(app, code)
    first, *frames = opened(app, api.socket_url).split("\n")
    assert first.endswith("/chat → closed 1000 bye  4 frames")
    assert frames == ['sent {"token":"•••"}', 'got {"token":"•••"}', "sent binary (3 B)", "got binary (3 B)"]
    assert len(app.project.portal.call(lines_since, app.session, since)) == 5
    assert [each.method for each in app.project.portal.call(requests_since, app.session, since)] == ["WS"]


def test_no_secret_is_in_a_reply_or_a_har_file(app, api, tmp_path):
    code = f"""
      const body = 'user=ann&password=p%40ss-2291';
      const reply = await fetch('{api.url}/login?api_key=key-8842', {{method: 'POST', body}});
      const session = await reply.json();
      await fetch('{api.url}/u/' + session.accessToken, {{headers: {{'X-Who': session.accessToken}}}});
      console.log('echo', 'p@ss-2291', 'key-8842', '{COOKIE}');
      const socket = await openSocket('{api.socket_url}');
      socket.send('hello ' + session.accessToken); socket.close()
    """
    shown = app.ok("evaluate", code=CLIENTS + code) + app.ok("network") + app.ok("logs")
    for each in app.data("network --limit 3")["requests"]:
        shown += json.dumps(app.data("network", id=each["id"]))
    app.ok("network", har=str(tmp_path / "all.har"))
    shown += (tmp_path / "all.har").read_text()
    for secret in (TOKEN, COOKIE, "ss-2291", "key-8842", "r3c0very"):
        assert secret not in shown
    assert "user=ann&password=•••" in shown


def test_har_export(app, api, tmp_path):
    run(app, f"await fetch('{api.url}/echo?a=1%202', {{method: 'PUT', body: '[\"가\"]'}})")
    file = tmp_path / "new" / "one.har"
    assert app.ok("network", url=api.url, har=str(file)) == f"wrote 1 request to {file}"
    log = json.loads(file.read_text())["log"]
    [entry] = log["entries"]
    assert log["version"] == "1.2" and entry["time"] == sum(entry["timings"].values())
    assert entry["request"]["queryString"] == [{"name": "a", "value": "1 2"}]
    assert entry["request"]["postData"]["text"] == '["가"]'
    assert entry["response"]["content"] == {"size": 7, "mimeType": "application/json", "text": '["가"]'}
    assert "ends in .har" in app.fails("network", har=str(tmp_path / "package.json"))
    assert "Cannot write" in app.fails("network", har=str(file / "inside.har"))


def test_a_10_mb_response_reaches_the_app_whole_and_the_reply_in_part(app, api):
    assert run(app, f"(await (await fetch('{api.url}/big')).json()).length") == 10_000
    text = opened(app, api.url)
    assert "10.2 MB" in text and "the first 1 MB is kept" in text
    assert most_tokens(text) <= MAX_REPLY_TOKENS
    assert '"row' in opened(app, api.url, path="[0:10]")
    assert "only a range" in app.fails("network", id=recorded(app, api.url)[0]["id"], path="[3].row")


def test_old_requests_are_dropped_and_counted(example):
    example.ok("network_mock /many --status 204")
    run(
        example,
        "for (let i = 0; i < 11; i++) await Promise.all(Array.from({length: 50}, () => clients.text('http://127.0.0.1/many')))",
    )
    example.ok("network_mock --remove")
    assert "of 500 requests, to http://127.0.0.1; 50 older dropped" in example.ok("network")
    assert "has #51 to #550" in example.fails("network --id 1")
