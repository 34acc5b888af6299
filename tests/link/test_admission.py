"""Who may talk to the hub, and what it does with frames that break the protocol."""

import asyncio
import hashlib
import json
import stat
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import CloseCode

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link import protocol
from rnmcp_cli.link.admission import refusal_for
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.link.credentials import load_secret
from rnmcp_cli.link.protocol import APP_PATH, CONTROL_PATH, decode, encode
from tests.link.peers import VERSION, close_code

pytestmark = pytest.mark.anyio

CALL = {"type": "call", "id": 1, "app": "ios", "run": "first", "method": "evaluate"}
MALFORMED = {
    "binary": b"\x00\xff",
    "no head line": "{}",
    "not JSON": "hello\n",
    "not an object": "[1]\n",
    "unknown type": '{"type": "shutdown"}\nnull',
    "wrong field type": '{"type": "reply", "id": [1]}\nnull',
    "deep head": "[" * 4000 + "\n",
    "long head": json.dumps({"type": "error", "x": "a" * protocol.MAX_HEAD_CHARS}) + "\nnull",
}


async def status_of(dialling):
    with pytest.raises(InvalidStatus) as refused:
        await dialling
    return refused.value.response.status_code


@pytest.mark.parametrize("path", [APP_PATH, CONTROL_PATH])
@pytest.mark.parametrize("origin", ["https://example.com", "http://localhost:8081", "null"])
async def test_a_web_page_is_refused_at_the_handshake_even_with_the_pairing(hub, path, origin):
    assert await status_of(hub.dial(path, hub.app_headers(), origin=origin)) == 403


async def test_a_page_that_passes_for_the_hubs_own_origin_lacks_the_header(hub):
    assert await status_of(hub.dial(APP_PATH, {}, origin=f"http://127.0.0.1:{hub.port}")) == 403


async def test_an_app_is_admitted_with_the_origin_that_react_native_sends_and_gets_the_hubs_proof(hub):
    async with hub.dial(APP_PATH, hub.app_headers(), origin=f"http://127.0.0.1:{hub.port}") as wire:
        proof = decode(await wire.recv())[0]["proof"]
    assert hashlib.sha256(proof.encode()).hexdigest() == hub.pairing()["hubProofHash"]


@pytest.mark.parametrize("token", [None, "0" * 64, "of another project"])
async def test_an_unpaired_app_is_refused_and_named_to_controllers(hub, token):
    headers = hub.app_headers(f"stale {token}")
    del headers[protocol.TOKEN_HEADER]
    if token:
        headers[protocol.TOKEN_HEADER] = hub.pairing()["token"] if token == "of another project" else token
    assert await status_of(hub.dial(APP_PATH, headers)) == 403
    async with hub.joined() as client:
        assert client.turned_away[headers[protocol.PROJECT_HEADER]] == "pairing"


async def test_an_older_runtime_is_refused_and_named_to_controllers(hub):
    headers = {**hub.app_headers("old"), protocol.VERSION_HEADER: "0"}
    assert await status_of(hub.dial(APP_PATH, headers)) == 426
    async with hub.joined() as client:
        assert client.turned_away[headers[protocol.PROJECT_HEADER]] == "protocol"


@pytest.mark.parametrize("proof", [None, "", 7, "é", "token", "hubProofHash"])
async def test_a_controller_without_the_secret_learns_nothing_whatever_it_read_in_a_bundle(hub, proof):
    async with hub.dial(CONTROL_PATH) as wire:
        await wire.recv()
        await wire.send(encode({**CALL, "proof": hub.pairing().get(proof, proof)}))
        with pytest.raises(ConnectionClosed, match="wrong secret"):
            await wire.recv()


async def test_a_client_of_another_home_is_told_why(hub, tmp_path):
    with pytest.raises(RnmcpError, match=r"another secret.*RNMCP_HOME"):
        await HubClient(tmp_path, hub.port).connect()


async def test_an_app_that_poses_as_a_controller_is_dropped_and_its_call_goes_nowhere(hub):
    async with hub.app() as victim, hub.app("other") as poser:
        await poser.send(encode(CALL, '{"code": "1"}'))
        assert await close_code(poser) == CloseCode.POLICY_VIOLATION
        async with hub.joined() as client:
            await client.ask(hub.pairing()["project"], "remove_rules", {"ids": []})
        # Frames keep their order, so a call would have come first.
        assert decode(await victim.recv())[0]["type"] == "rules"


@pytest.mark.parametrize("role", ["app", "controller"])
@pytest.mark.parametrize("frame", MALFORMED.values(), ids=MALFORMED)
async def test_a_malformed_frame_ends_that_connection_with_the_reason(hub, role, frame):
    async with getattr(hub, role)() as wire:
        await wire.send(frame)
        assert await close_code(wire) == CloseCode.POLICY_VIOLATION
        assert wire.close_reason.startswith("malformed frame")


async def test_a_question_nested_past_the_limit_is_malformed(hub):
    async with hub.controller() as wire:
        await wire.send(encode({"type": "ask", "id": 1, "scope": "s", "method": "add_rule"}, "[" * 100_000))
        assert await close_code(wire) == CloseCode.POLICY_VIOLATION


async def test_an_oversized_frame_is_refused_from_its_header_alone(hub):
    async with hub.app() as wire:
        masked_text_frame = b"\x81\xff" + (protocol.MAX_FRAME_BYTES + 1).to_bytes(8) + bytes(4)
        wire.transport.write(masked_text_frame)
        assert await close_code(wire) == CloseCode.MESSAGE_TOO_BIG


async def test_bytes_that_are_not_http_end_that_connection(hub):
    reader, writer = await asyncio.open_connection("127.0.0.1", hub.port)
    writer.write(b"\x16\x03\x01 hello\r\n\r\n")
    assert b"101" not in (await reader.read()).partition(b"\r\n")[0]
    writer.close()


def test_over_the_network_only_apps_are_admitted():
    headers = {name.lower(): value for name, value in VERSION.items()}
    assert refusal_for(CONTROL_PATH, headers, "127.0.0.1", b"secret") is None
    assert "Only apps" in refusal_for(CONTROL_PATH, headers, "192.0.2.7", b"secret").message


def test_the_secret_is_the_users_alone(tmp_path):
    assert load_secret(tmp_path) == load_secret(tmp_path)
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "secret").stat().st_mode) == 0o600
