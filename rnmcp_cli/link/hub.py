"""The hub process: sockets around the router. `python -m rnmcp_cli.link.hub HOME PORT [lan]`."""

import asyncio
import contextlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from rnmcp_cli.link import protocol
from rnmcp_cli.link.admission import is_loopback, refusal_for
from rnmcp_cli.link.credentials import is_proof, load_secret, prove
from rnmcp_cli.link.protocol import Json, MalformedFrame, decode, encode
from rnmcp_cli.link.ref_count import RefCount
from rnmcp_cli.link.router import Router, Send

IDLE_SECONDS = 600
HANDSHAKE_SECONDS = 30
MAX_UNSENT_BYTES = 2 * protocol.MAX_FRAME_BYTES


class Hub:
    def __init__(self, home: Path, port: int, lan: bool) -> None:
        self._secret = load_secret(home)
        self._port = port
        self._lan = lan
        self._router = Router(RefCount(home / f"refs-{port}"))
        self._controllers_changed = asyncio.Event()

    async def run(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """Serves until no controller has been connected for `idle_seconds`."""
        async with serve(
            self._attend,
            "0.0.0.0" if self._lan else "127.0.0.1",
            self._port,
            process_request=self._admit,
            server_header=f"{protocol.SERVER_NAME}/{protocol.VERSION} pid/{os.getpid()}",
            compression=None,
            max_size=protocol.MAX_FRAME_BYTES,
            close_timeout=1,
        ):
            with contextlib.suppress(TimeoutError):
                while True:
                    async with asyncio.timeout(None if self._router.controllers else idle_seconds):
                        await self._controllers_changed.wait()
                    self._controllers_changed.clear()

    def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        headers = {name.lower(): value for name, value in request.headers.raw_items()}
        refusal = refusal_for(request.path, headers, socket.remote_address[0], self._secret)
        if refusal is None:
            return None
        if refusal.mendable:
            self._router.turn_away(headers.get(protocol.PROJECT_HEADER.lower(), "")[:32], refusal.mendable)
        return socket.respond(refusal.status, refusal.message + "\n")

    async def _attend(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        try:
            if socket.request.path == protocol.APP_PATH:
                await self._attend_app(socket, socket.request.headers.get_all(protocol.PROJECT_HEADER)[-1])
            else:
                await self._attend_controller(socket)
        except MalformedFrame as error:
            await socket.close(CloseCode.POLICY_VIOLATION, f"malformed frame: {error}")
        except (ConnectionClosed, TimeoutError):
            pass

    async def _attend_app(self, socket: ServerConnection, project: str) -> None:
        hello = await _exchange(
            socket, {"type": "welcome", "proof": prove(self._secret, "hub to app", project)}
        )
        # A simulator that dials this computer's own LAN address is no phone.
        peer = socket.remote_address[0]
        over_lan = not is_loopback(peer) and peer != socket.local_address[0]
        app = self._router.add_app(_sender(socket), project, over_lan, hello)
        try:
            await _relay(socket, lambda head, body: self._router.from_app(app, head, body))
        finally:
            self._router.remove_app(app)

    async def _attend_controller(self, socket: ServerConnection) -> None:
        challenge = os.urandom(16).hex()
        answer = await _exchange(socket, {"type": "challenge", "challenge": challenge})
        if not is_proof(answer.get("proof"), self._secret, "controller", self._port, challenge):
            await socket.close(CloseCode.POLICY_VIOLATION, "wrong secret")
            return
        proof = prove(self._secret, "hub to controller", self._port, answer.get("challenge"))
        await socket.send(encode({"type": "welcome", "proof": proof}, json.dumps({"lan": self._lan})))
        controller = self._router.add_controller(_sender(socket))
        self._controllers_changed.set()
        try:
            await _relay(socket, lambda head, body: self._router.from_controller(controller, head, body))
        finally:
            self._router.remove_controller(controller)
            self._controllers_changed.set()


async def _exchange(socket: ServerConnection, head: Json) -> Json:
    await socket.send(encode(head))
    async with asyncio.timeout(HANDSHAKE_SECONDS):
        return decode(await socket.recv())[0]


async def _relay(socket: ServerConnection, route: Callable[[Json, str], None]) -> None:
    async for frame in socket:
        route(*decode(frame))


def _sender(socket: ServerConnection) -> Send:
    """Sends without waiting, so that a stopped peer holds up nobody else."""

    def send(frame: str) -> None:
        if socket.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            socket.transport.abort()
        else:
            broadcast([socket], frame)

    return send


if __name__ == "__main__":
    try:
        asyncio.run(Hub(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] == ["lan"]).run())
    except OSError as error:
        # Usually another hub won the race for the port, which is the only lock.
        sys.exit(error.strerror)
