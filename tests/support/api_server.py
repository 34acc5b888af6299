"""A real HTTP server and a WebSocket echo on loopback, for an app to talk to."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "tok-7c1d94e0b2"
COOKIE = "c00kie-5e8f31a7d6"
USER = {"id": 7, "name": "민지", "tags": ["a", "b"], "address": {"city": "Seoul", "zip": "04524"}}
JSON = {"Content-Type": "application/json"}


@dataclass
class Api:
    url: str = ""
    socket_url: str = ""
    # "METHOD /path" of each request that really arrived.
    seen: list[str] = field(default_factory=list)
    # The Cookie header of each.
    cookies: list[str | None] = field(default_factory=list)
    # /hang and /events answer in full once it is set.
    released: threading.Event = field(default_factory=threading.Event)


def _answer(path: str, sent: bytes) -> tuple[int, dict[str, str], bytes]:
    match path:
        case "/user" | "/hang":
            return 200, JSON, json.dumps(USER, ensure_ascii=False).encode()
        case "/login":
            body = {"accessToken": TOKEN, "credentials": {"backup": ["r3c0very-91"]}}
            return 200, {**JSON, "Set-Cookie": f"sess={COOKIE}; Path=/login"}, json.dumps(body).encode()
        case "/echo":
            return 201, JSON, sent
        case "/moved":
            return 302, {"Location": "/user"}, b""
        case "/image":
            return 200, {"Content-Type": "image/png"}, bytes(range(256))
        case "/page":
            return 200, {"Content-Type": "text/html"}, b"<p>hello</p>"
        case "/big":
            return (
                200,
                JSON,
                json.dumps(
                    [{"row": n, "text": "가" * 330} for n in range(10_000)], ensure_ascii=False
                ).encode(),
            )
        case _:
            return 404, JSON, b'{"error": "no such thing"}'


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        api, path = self.server.api, urlsplit(self.path).path
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        api.seen.append(f"{self.command} {path}")
        api.cookies.append(self.headers.get("Cookie"))
        with suppress(OSError):
            if path == "/events":
                self._head(200, {"Content-Type": "text/event-stream"})
                self.wfile.write(b"data: one\n\n")
                api.released.wait(60)
                self.wfile.write(b"data: two\n\n")
                return
            if path == "/hang":
                api.released.wait(60)
            status, headers, body = _answer(path, sent)
            self._head(status, {**headers, "Content-Length": str(len(body))})
            self.wfile.write(body)

    do_GET = do_POST = do_PUT = _handle

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


def _echo(socket):
    with suppress(ConnectionClosed):
        for message in socket:
            socket.send(message)


@contextmanager
def api_server() -> Iterator[Api]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as http, serve(_echo, "127.0.0.1", 0) as sockets:
        http.api = Api(
            f"http://127.0.0.1:{http.server_port}", f"ws://127.0.0.1:{sockets.socket.getsockname()[1]}"
        )
        threading.Thread(target=http.serve_forever, args=[0.02], daemon=True).start()
        threading.Thread(target=sockets.serve_forever, daemon=True).start()
        try:
            yield http.api
        finally:
            http.api.released.set()
            http.shutdown()
