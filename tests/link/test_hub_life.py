"""Starting, finding, losing and ending the hub."""

import asyncio
import os
import signal
import sys

import pytest
from websockets.asyncio.server import serve

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link import handshake, protocol
from rnmcp_cli.link.client import CallLost
from rnmcp_cli.link.credentials import load_secret
from rnmcp_cli.link.handshake import NoHub, is_listening
from rnmcp_cli.link.hub import Hub
from rnmcp_cli.link.protocol import encode
from tests.link.peers import the_app

pytestmark = pytest.mark.anyio

JOIN = """
import asyncio, pathlib, sys
from rnmcp_cli.link.client import HubClient

async def join():
    client = HubClient(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
    print("loaded", flush=True)
    input()
    await client.connect()
    print(client.hub.pid)

asyncio.run(join())
"""


async def test_eight_clients_that_start_at_once_with_no_secret_yet_share_one_hub(place):
    command = [sys.executable, "-c", JOIN, str(place.home), str(place.port)]
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    clients = [await asyncio.create_subprocess_exec(*command, **pipes) for _ in range(8)]
    for client in clients:
        await client.stdout.readline()
    outputs = await asyncio.gather(*(client.communicate(b"\n") for client in clients))
    assert [client.returncode for client in clients] == [0] * 8
    assert len({int(stdout) for stdout, _ in outputs}) == 1


async def test_looking_for_a_hub_starts_none(place):
    with pytest.raises(NoHub):
        await place.client().connect(start=False)
    assert not await is_listening(place.port)


async def test_a_hub_killed_mid_call_gives_outcome_unknown_and_the_next_call_starts_another(place):
    async with place.joined() as client, place.app() as wire:
        killed = client.hub.pid
        call = asyncio.create_task(client.call(await the_app(client), "tap", {}))
        await wire.recv()
        os.kill(killed, signal.SIGKILL)
        with pytest.raises(CallLost, match="outcome unknown"):
            await call
        assert await client.ask("shop", "rules") == []
        assert client.hub.pid != killed


async def test_the_hub_ends_when_idle_but_not_while_a_controller_is_there(place):
    running = asyncio.create_task(Hub(place.home, place.port, lan=False).run(idle_seconds=0.5))
    while not await is_listening(place.port):
        await asyncio.sleep(0.01)
    client = place.client()
    await client.connect(start=False)
    assert not (await asyncio.wait([running], timeout=1))[0]
    await client.close()
    await asyncio.wait_for(running, 30)
    assert not await is_listening(place.port)


@pytest.mark.parametrize(
    "greeting", [b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", b"SSH-2.0\r\n", b"", None]
)
async def test_another_program_on_the_port_is_named_as_such(place, monkeypatch, greeting):
    monkeypatch.setattr(handshake, "HANDSHAKE_SECONDS", 0.5)

    async def attend(reader, writer):
        await (reader.read() if greeting is None else reader.readline())
        writer.write(greeting or b"")
        writer.close()

    async with await asyncio.start_server(attend, "127.0.0.1", place.port):
        with pytest.raises(
            RnmcpError, match=f"Port {place.port} is held by a program that is not the rnmcp hub"
        ):
            await place.client().connect()


async def test_a_hub_that_ends_during_the_handshake_is_not_taken_for_another_program(place):
    def attend(reader, writer):
        dying.close()
        writer.transport.abort()

    dying = await asyncio.start_server(attend, "127.0.0.1", place.port)
    async with place.joined() as client:
        assert client.hub.pid != os.getpid()


async def test_a_listener_that_poses_as_the_hub_gets_no_secret_and_no_trust(place):
    heard = []

    async def pose(wire):
        await wire.send(encode({"type": "challenge", "challenge": "anything"}))
        heard.append(await wire.recv())
        await wire.send(encode({"type": "welcome", "proof": protocol.decode(heard[0])[0]["proof"]}, "{}"))
        await wire.wait_closed()

    header = f"{protocol.SERVER_NAME}/{protocol.VERSION} pid/{os.getpid()}"
    async with serve(pose, "127.0.0.1", place.port, server_header=header):
        with pytest.raises(RnmcpError, match="not the rnmcp hub"):
            await place.client().connect()
    assert load_secret(place.home).decode() not in heard[0]


async def test_a_hub_of_another_protocol_version_is_named_with_its_process(place, monkeypatch):
    async with place.joined() as client:
        with monkeypatch.context() as patch, pytest.raises(RnmcpError) as refused:
            patch.setattr(protocol, "VERSION", protocol.VERSION + 1)
            await place.client().connect()
        assert f"speaks protocol {protocol.VERSION} and this rnmcp speaks" in str(refused.value)
        assert f"process {client.hub.pid}" in str(refused.value)
