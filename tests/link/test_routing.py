"""Calls between controllers and apps, and what the hub keeps for them."""

import asyncio
import json

import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link import protocol
from rnmcp_cli.link.client import AppGone, CallLost
from rnmcp_cli.link.protocol import decode, encode
from tests.link.peers import answer

pytestmark = pytest.mark.anyio


async def app_of(client, hub, project="shop"):
    return await client.wait_for_app(lambda app: app.project == hub.pairing(project)["project"], 30)


async def test_each_controller_gets_its_own_answer_in_whatever_order_they_come(hub):
    async with hub.app() as wire, hub.joined() as first, hub.joined() as second:
        app = await app_of(first, hub)
        calls = asyncio.gather(first.call(app, "one", {}), second.call(app, "two", {}))
        for head in reversed([decode(await wire.recv())[0] for _ in range(2)]):
            await wire.send(
                encode({"type": "reply", "id": head["id"]}, json.dumps({"result": head["method"]}))
            )
        assert await calls == [{"result": "one"}, {"result": "two"}]


async def test_a_call_cut_off_by_a_reload_is_outcome_unknown_and_never_reaches_the_new_run(hub):
    async with hub.joined() as client:
        async with hub.app("reloads") as wire:
            old = await app_of(client, hub, "reloads")
            call = asyncio.create_task(client.call(old, "tap", {}))
            await wire.recv()
        with pytest.raises(CallLost, match="outcome unknown"):
            await call
        async with hub.app("reloads", run="second") as wire:
            with pytest.raises(AppGone, match="did nothing"):
                await client.call(old, "tap", {})
            new = await app_of(client, hub, "reloads")
            _, head = await asyncio.gather(client.call(new, "describe", {}), answer(wire, None))
            assert head["method"] == "describe"


async def test_a_stuck_app_times_out_and_its_late_answer_is_not_taken_for_the_next(hub):
    async with hub.app("stuck") as wire, hub.joined() as client:
        app = await app_of(client, hub, "stuck")
        with pytest.raises(CallLost, match="stuck in a loop"):
            await client.call(app, "spin", {}, seconds=0.1)
        call = asyncio.create_task(client.call(app, "next", {}))
        await answer(wire, "late")
        await answer(wire, "timely")
        assert await call == {"result": "timely"}


async def test_ten_megabytes_and_half_an_emoji_pass_and_arguments_over_the_limit_do_not(hub):
    async with hub.app("large") as wire, hub.joined() as client:
        app, text = await app_of(client, hub, "large"), "x" * 10**7 + "\ud83d"
        reply, _ = await asyncio.gather(client.call(app, "read", {"half": "\ud83d"}), answer(wire, text))
        assert reply == {"result": text}
        with pytest.raises(RnmcpError, match="over the limit of 32 MB"):
            await client.call(app, "write", {"text": "x" * protocol.MAX_FRAME_BYTES})


async def test_a_controller_that_stops_reading_holds_up_nobody(hub):
    async with hub.app("busy") as wire, hub.joined() as client, hub.controller() as stopped:
        app = await app_of(client, hub, "busy")
        stopped.transport.pause_reading()
        await stopped.send(encode({"type": "call", "id": 1, "app": app.id, "run": app.run, "method": "read"}))
        await answer(wire, "x" * 2 * 10**7)
        reply, _ = await asyncio.gather(client.call(app, "read", {}), answer(wire, "prompt"))
        assert reply == {"result": "prompt"}
        stopped.transport.abort()


async def test_rules_and_last_errors_outlive_the_app_and_stay_with_their_project(hub):
    mine, other = hub.pairing("mine")["project"], hub.pairing("theirs")["project"]
    async with hub.joined() as client:
        async with hub.app("mine") as wire:
            await client.ask(mine, "add_rule", {"url": "/login"})
            assert json.loads(decode(await wire.recv())[1])[0]["url"] == "/login"
            await wire.send(encode({"type": "error"}, '"boom"'))
        assert [rule["url"] for rule in await client.ask(mine, "rules")] == ["/login"]
        assert await client.ask(mine, "last_errors") == ['"boom"']
        assert await client.ask(other, "rules") == await client.ask(other, "last_errors") == []
