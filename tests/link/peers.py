"""A hub of the test's own, and peers that speak the wire protocol by hand so that they can break it."""

import asyncio
import contextlib
import json
import os
import signal
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import connect

from rnmcp_cli.link import protocol
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.link.credentials import load_secret, pairing_for, prove
from rnmcp_cli.link.handshake import NoHub
from rnmcp_cli.link.protocol import decode, encode

VERSION = {protocol.VERSION_HEADER: str(protocol.VERSION)}


@dataclass
class Place:
    """A home and a port that nothing else uses."""

    home: Path
    port: int

    def client(self):
        return HubClient(self.home, self.port)

    def dial(self, path, headers=VERSION, **options):
        url = f"ws://127.0.0.1:{self.port}{path}"
        return connect(url, additional_headers=headers, proxy=None, max_size=None, **options)

    def pairing(self, project="shop"):
        return pairing_for(self.home, self.home / project, self.port)

    def app_headers(self, project="shop"):
        pairing = self.pairing(project)
        return {
            **VERSION,
            protocol.PROJECT_HEADER: pairing["project"],
            protocol.TOKEN_HEADER: pairing["token"],
        }

    @contextlib.asynccontextmanager
    async def app(self, project="shop", **hello):
        async with self.dial(protocol.APP_PATH, self.app_headers(project)) as wire:
            await wire.recv()
            await wire.send(encode({"run": "first", "platform": "ios", "fabric": True, **hello}))
            assert decode(await wire.recv())[0]["type"] == "rules"
            yield wire

    @contextlib.asynccontextmanager
    async def controller(self):
        async with self.dial(protocol.CONTROL_PATH) as wire:
            challenge = decode(await wire.recv())[0]["challenge"]
            proof = prove(load_secret(self.home), "controller", self.port, challenge)
            await wire.send(encode({"proof": proof, "challenge": "ours"}))
            assert [decode(await wire.recv())[0]["type"] for _ in range(2)] == ["welcome", "roster"]
            yield wire

    @contextlib.asynccontextmanager
    async def joined(self):
        """A client, with the hub that it started."""
        client = self.client()
        await client.connect()
        try:
            yield client
        finally:
            await client.close()

    async def end_hub(self):
        client = self.client()
        with contextlib.suppress(NoHub):
            await client.connect(start=False)
            assert client.hub.pid != os.getpid()
            os.kill(client.hub.pid, signal.SIGTERM)
            await client.close()


async def answer(wire, result):
    """Answers the app's next call, and returns that call's head."""
    head, _ = decode(await wire.recv())
    await wire.send(encode({"type": "reply", "id": head["id"]}, json.dumps({"result": result})))
    return head


async def the_app(client):
    return await client.wait_for_app(lambda app: True, 30)


async def close_code(wire):
    async with asyncio.timeout(30):
        await wire.wait_closed()
    return wire.close_code
