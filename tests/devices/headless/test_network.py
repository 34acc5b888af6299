import json
import os
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from websockets.sync.server import serve

from rnmcp_cli.assets import RUNTIME_JS

XHR = """new Promise(done => {
    const xhr = new XMLHttpRequest();
    xhr.open('GET', '%s');
    ['load', 'error', 'timeout', 'abort'].forEach(type =>
        xhr.addEventListener(type, () => done([type, xhr.responseType ? null : xhr.responseText])));
    %s;
    xhr.send();
})"""


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.path == "/silent":
            self.rfile.read(1)
            return
        self.send_response(302 if self.path.startswith("/to/") else 200)
        if self.path.startswith("/to/"):
            self.send_header("Set-Cookie", "session=abc; Path=/")
            self.send_header("Location", self.path.removeprefix("/to/").replace("echo", "/echo"))
        self.end_headers()
        if self.path == "/stream":
            word = "가나".encode()
            self.wfile.write(word[:4])
            assert self.server.go_on.acquire(timeout=60)
            self.wfile.write(word[4:])
        elif self.path == "/go-on":
            self.server.go_on.release()
        elif self.path == "/bytes":
            self.wfile.write(bytes([0, 255, 128]))
        else:
            headers = {name.lower(): value for name, value in self.headers.items()}
            self.wfile.write(json.dumps({"body": body.decode(), **headers}).encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.go_on = threading.Semaphore(0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fetch_json(app, url, init="{}"):
    return app.get(f"fetch('{url}', {init}).then(reply => reply.json())")


@pytest.mark.parametrize(
    "body",
    ["'한글 😀'", "new Blob(['한글', new Blob([' 😀'])])", "new TextEncoder().encode('한글 😀')"],
    ids=["string", "blob", "bytes"],
)
def test_each_kind_of_body_arrives(app, site, body):
    assert fetch_json(app, f"{site}/echo", f"{{method: 'POST', body: {body}}}")["body"] == "한글 😀"


def test_a_form_carries_fields_and_files(app, site, tmp_path):
    (tmp_path / "a.txt").write_text("from the file")
    app.run(f"""testing.form = new FormData();
        testing.form.append('title', '제목');
        testing.form.append('file', {{uri: '{tmp_path.as_uri()}/a.txt',
            name: 'a.txt', type: 'text/plain'}})""")
    echo = fetch_json(app, f"{site}/echo", "{method: 'POST', body: form}")
    assert echo["content-type"].startswith("multipart/form-data; boundary=")
    assert all(part in echo["body"] for part in ("\r\n\r\n제목\r\n", 'filename="a.txt"', "from the file"))


def test_binary_replies_are_intact(app, site):
    read = "reply => reply.arrayBuffer()).then(bytes => Array.from(new Uint8Array(bytes))"
    assert app.get(f"fetch('{site}/bytes').then({read})") == [0, 255, 128]
    extra = """xhr.responseType = 'arraybuffer';
        xhr.onload = () => note('bytes')(Array.from(new Uint8Array(xhr.response)))"""
    app.get(XHR % (f"{site}/bytes", extra))
    assert app.get("seen.pop()") == ["bytes", [0, 255, 128]]


def test_a_cookie_set_by_a_redirect_is_sent_until_cleared(app, site):
    assert fetch_json(app, f"{site}/to/echo")["cookie"] == "session=abc"
    assert "cookie" not in fetch_json(app, f"{site}/echo", "{credentials: 'omit'}")
    app.get("new Promise(done => RN.Networking.clearCookies(done))")
    assert "cookie" not in fetch_json(app, f"{site}/echo")


def test_text_streams_in_whole_characters(app, site):
    extra = f"xhr.onprogress = () => xhr.responseText === '가' && fetch('{site}/go-on')"
    assert app.get(XHR % (f"{site}/stream", extra)) == ["load", "가나"]


def test_a_request_can_time_out_or_be_aborted(app, site):
    assert app.get(XHR % (f"{site}/silent", "xhr.timeout = 30"))[0] == "timeout"
    assert app.get(XHR % (f"{site}/silent", "setTimeout(() => xhr.abort(), 30)"))[0] == "abort"


def test_only_loopback_is_allowed_under_test(app, site):
    # 0.0.0.0 is not a loopback name, yet would lead to this test's own server if the guard failed.
    other = site.replace("127.0.0.1", "0.0.0.0") + "/bytes"
    for url in (other, f"{site}/to/{other}"):
        outcome, why = app.get(XHR % (url, ""))
        assert (outcome, "RNMCP_LOOPBACK_ONLY" in why) == ("error", True)


def test_an_offline_host_makes_no_request(launch, site, metro):
    with launch(offline=True) as app:
        for url in (f"{site}/echo", f"{metro.url}/api/posts"):
            assert app.get(XHR % (url, "")) == ["error", "This headless host is offline."]


def test_websockets_carry_text_bytes_headers_and_the_close_code(app):
    def talk(socket):
        socket.send(f"{socket.request.headers['x-token']} {socket.request.headers['origin']}")
        socket.send(socket.recv()[::-1])
        socket.close(4001, "done")

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}"
        heard = app.get(f"""new Promise(done => {{
            const heard = [];
            const socket = new WebSocket('ws://{address}', null, {{headers: {{'x-token': 't'}}}});
            socket.onopen = () => socket.send(new Uint8Array([1, 2, 200]));
            socket.onmessage = e =>
                heard.push(typeof e.data === 'string' ? e.data : Array.from(new Uint8Array(e.data)));
            socket.onclose = e => done([...heard, e.code, e.reason]);
        }})""")
    assert heard == [f"t http://{address}", [200, 2, 1], 4001, "done"]


def test_base64_and_utf8_are_built_in(app):
    assert app.get("['', 'a', 'ab', 'ab\\xff'].map(btoa)") == ["", "YQ==", "YWI=", "YWL/"]
    assert app.get("['YQ==', 'YWI', 'YWL/'].map(atob)") == ["a", "ab", "ab\xff"]
    assert app.get("Array.from(new TextEncoder().encode('\\ud800'))") == [0xEF, 0xBF, 0xBD]


def test_the_text_decoder_of_newer_releases_agrees_with_pythons(app, launch, tmp_path):
    newer = tmp_path / "newer.js"
    decoder = os.path.relpath(RUNTIME_JS / "headless/guest/stand-ins/text-decoder.js", tmp_path)
    newer.write_text(
        f"module.exports = (native) => require({json.dumps(decoder)})"
        "({...native, options: {reactNativeVersion: {major: 0, minor: 88}}});"
    )
    edges = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5"
    data = "\ufeff가😀\ufeff".encode() + bytes(random.Random(1).choices(edges, k=3000))
    assert app.get("typeof TextDecoder") == "undefined"
    with launch(app.platform, stand_ins=[newer]) as later:
        whole, streamed = later.run(f"""const bytes = {list(data)}, decoder = new TextDecoder();
            const pieces = bytes.map(byte => decoder.decode(Uint8Array.of(byte), {{stream: true}}));
            return [new TextDecoder().decode(Uint8Array.from(bytes)), pieces.join('') + decoder.decode()]""")
    assert whole == streamed == data.decode("utf-8-sig", "replace")
