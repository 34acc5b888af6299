"""A controller's way in: it and the hub each prove the secret, and neither sends it."""

import asyncio
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.frames import CloseCode

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link import protocol
from rnmcp_cli.link.credentials import is_proof, load_secret, prove
from rnmcp_cli.link.protocol import MalformedFrame, decode, encode, parse_object

HANDSHAKE_SECONDS = 5


class NoHub(RnmcpError):
    """Nothing listens on the port."""

    def __init__(self, port: int) -> None:
        super().__init__(f"No hub is running on port {port}.")


@dataclass(frozen=True)
class Admitted:
    socket: ClientConnection
    pid: int
    lan: bool


async def join_hub(home: Path, port: int) -> Admitted:
    secret = load_secret(home)
    socket = None
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            socket = await connect(
                f"ws://127.0.0.1:{port}{protocol.CONTROL_PATH}",
                additional_headers={protocol.VERSION_HEADER: str(protocol.VERSION)},
                proxy=None,
                compression=None,
                max_size=protocol.MAX_FRAME_BYTES + protocol.MAX_HEAD_CHARS,
                ping_interval=None,
                close_timeout=1,
            )
            admitted = await _prove_each_other(socket, secret, home, port)
    except ConnectionRefusedError as error:
        raise NoHub(port) from error
    except InvalidStatus as error:
        hub = _hub_of(error.response.headers.get("Server"))
        if hub and hub[0] != protocol.VERSION:
            raise RnmcpError(
                f"The hub on port {port} speaks protocol {hub[0]} and this rnmcp speaks {protocol.VERSION}. "
                f"Use one version of rnmcp everywhere, then end the old hub (process {hub[1]})."
            ) from error
        raise await _no_hub_or_stranger(port) from error
    except (InvalidHandshake, ConnectionClosed, MalformedFrame, OSError) as error:
        if socket:
            socket.transport.abort()
        raise await _no_hub_or_stranger(port) from error
    return admitted


async def is_listening(port: int) -> bool:
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError as error:
        # A stopped program's queue of connections fills up, and then it neither accepts nor refuses.
        return isinstance(error, TimeoutError)
    writer.close()
    return True


async def _no_hub_or_stranger(port: int) -> RnmcpError:
    """A hub that ends in the middle of the handshake looks like a stranger, but leaves the port free."""
    if not await is_listening(port):
        return NoHub(port)
    finders = {"win32": f"netstat -ano | findstr :{port}", "linux": f"ss -ltnp sport = :{port}"}
    finder = finders.get(sys.platform, f"lsof -i :{port}")
    return RnmcpError(
        f"Port {port} is held by a program that is not the rnmcp hub, or that does not answer. "
        f"Stop that program (`{finder}` gives its process id), or set RNMCP_PORT to a free port."
    )


async def _prove_each_other(socket: ClientConnection, secret: bytes, home: Path, port: int) -> Admitted:
    assert socket.response is not None
    hub = _hub_of(socket.response.headers.get("Server"))
    if hub is None:
        raise MalformedFrame("no hub header")
    theirs, ours = decode(await socket.recv())[0].get("challenge"), os.urandom(16).hex()
    await socket.send(encode({"proof": prove(secret, "controller", port, theirs), "challenge": ours}))
    try:
        head, body = decode(await socket.recv())
    except ConnectionClosed as closed:
        if closed.rcvd is None or closed.rcvd.code != CloseCode.POLICY_VIOLATION:
            raise
        raise RnmcpError(
            f"The hub on port {port} (process {hub[1]}) has another secret than {home / 'secret'}: it was "
            "started by another user or with another RNMCP_HOME. End it, or set RNMCP_PORT to a free port."
        ) from closed
    if not is_proof(head.get("proof"), secret, "hub to controller", port, ours):
        raise MalformedFrame("wrong proof")
    return Admitted(socket, pid=hub[1], lan=parse_object(body).get("lan") is True)


def _hub_of(server_header: str | None) -> tuple[int, int] | None:
    """The protocol version and process id that a hub puts on every HTTP response."""
    found = re.fullmatch(rf"{protocol.SERVER_NAME}/(\d{{1,9}}) pid/(\d{{1,9}})", server_header or "")
    return (int(found[1]), int(found[2])) if found else None
