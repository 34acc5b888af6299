"""A controller's connection to the hub: the list of apps, and calls to them."""

import asyncio
import contextlib
import itertools
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from websockets.exceptions import ConnectionClosed

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link import protocol
from rnmcp_cli.link.handshake import Admitted, NoHub, join_hub
from rnmcp_cli.link.protocol import AppInfo, Json, MalformedFrame, decode, encode, parse_object

CALL_SECONDS = 15.0
# For a question that must not hold a command up where the app is frozen or suspended.
BRIEF_CALL_SECONDS = 3.0


class AppGone(RnmcpError):
    """The app left before the call reached it, so the call did nothing."""


class CallLost(RnmcpError):
    """The call was cut off midway. It may have had its effect, so it is never sent again."""


class HubClient:
    """Connects on first use, and again after the hub has gone."""

    def __init__(self, home: Path, port: int, lan: bool = False) -> None:
        self.home, self.port, self._lan = home, port, lan
        self.apps: list[AppInfo] = []
        # Project id -> "pairing" or "protocol", for apps that the hub refused.
        self.turned_away: dict[str, str] = {}
        self.hub: Admitted | None = None
        self._reader: asyncio.Task[None] | None = None
        self._connecting = asyncio.Lock()
        self._roster_changed = asyncio.Event()
        self._numbers = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[tuple[Json, str]]] = {}
        self._next_ref = 1
        self._hub_started = 0.0
        self._left_at: dict[str, float] = {}

    async def connect(self, *, start: bool = True) -> None:
        """With `start` false, a missing hub raises NoHub instead of being started."""
        async with self._connecting:
            if self.hub:
                return
            try:
                hub = await join_hub(self.home, self.port)
            except NoHub:
                if not start:
                    raise
                from rnmcp_cli.link.launch import ensure_hub

                await ensure_hub(self.home, self.port, self._lan)
                hub = await join_hub(self.home, self.port)
            try:
                self._take_roster(decode(await hub.socket.recv())[1])
            except ConnectionClosed as error:
                raise RnmcpError("The hub ended while this client was joining. Try again.") from error
            self.hub = hub
            self._reader = asyncio.create_task(self._read(hub))

    async def close(self) -> None:
        if self.hub and self._reader:
            await self.hub.socket.close()
            await self._reader

    async def wait_for_app(self, wanted: Callable[[AppInfo], bool], seconds: float) -> AppInfo | None:
        await self.connect()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not any(map(wanted, self.apps)):
                    await self.roster_change()
                    await self.connect()
        return next(filter(wanted, self.apps), None)

    async def roster_change(self) -> None:
        """Returns when an app or the hub comes or goes."""
        await self._roster_changed.wait()

    def arrival_seconds(self, project: str | None) -> float:
        """How much longer an app that is running now may need to show up: a new hub, or a reload."""
        left = [at for name, at in self._left_at.items() if project in (None, name)]
        due = max(
            [self._hub_started + protocol.APP_ARRIVAL_SECONDS, *(at + protocol.RELOAD_SECONDS for at in left)]
        )
        return max(0.0, due - time.monotonic())

    async def call(self, app: AppInfo, method: str, params: Json, seconds: float = CALL_SECONDS) -> Json:
        """The app's whole answer: `result`, with whatever it sends beside it."""
        head = {"type": "call", "app": app.id, "run": app.run, "method": method, "refs": self._next_ref}
        return await self._request(head, params, seconds)

    async def ask(self, scope: str, method: str, params: Json | None = None) -> Any:
        """Reads or changes what the hub keeps for a project: mock rules and last errors."""
        return (await self._request({"type": "ask", "scope": scope, "method": method}, params or {}))[
            "result"
        ]

    async def _request(self, head: Json, params: Json, seconds: float = CALL_SECONDS) -> Json:
        await self.connect()
        assert self.hub is not None
        number = next(self._numbers)
        frame = encode({**head, "id": number}, json.dumps(params))
        if len(frame) > protocol.MAX_FRAME_BYTES:
            raise RnmcpError(f"The arguments are over the limit of {protocol.MAX_FRAME_BYTES // 2**20} MB.")
        reply = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(seconds):
                await self.hub.socket.send(frame)
                return self._answer_of(*await reply)
        except ConnectionClosed as error:
            raise _hub_lost() from error
        except TimeoutError as error:
            raise CallLost(
                f"The app did not answer within {seconds:g} s; outcome unknown. Its JavaScript is stuck in a "
                "loop or paused in a debugger, or the app is in the background. Open it or reload it."
            ) from error
        finally:
            del self._waiting[number]

    def _answer_of(self, head: Json, body: str) -> Json:
        if head.get("hub lost"):
            raise _hub_lost()
        if head.get("gone"):
            raise AppGone("The app reloaded or closed just before this call, which did nothing. Try again.")
        if head.get("lost"):
            raise CallLost(
                "The app reloaded or closed during the call; outcome unknown. "
                "`logs` has its last errors, and `describe_ui` shows where it is now."
            )
        self._next_ref = max(self._next_ref, head.get("refs", 1))
        try:
            answer = parse_object(body)
        except MalformedFrame as error:
            raise RnmcpError(f"The app's answer is malformed ({error}). Reload the app.") from error
        if "error" in answer:
            raise RnmcpError(str(answer["error"]))
        return answer

    async def _read(self, hub: Admitted) -> None:
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in hub.socket:
                    head, body = decode(frame)
                    if head["type"] == "roster":
                        self._take_roster(body)
                    elif (reply := self._waiting.get(head["id"])) and not reply.done():
                        reply.set_result((head, body))
        finally:
            self.hub, self.apps = None, []
            self._wake_watchers()
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_result(({"hub lost": True}, ""))

    def _take_roster(self, body: str) -> None:
        roster, now = parse_object(body), time.monotonic()
        self.apps = [AppInfo(**app) for app in roster["apps"]]
        self.turned_away = roster["turned_away"]
        self._hub_started = now - roster["age"]
        self._left_at = {project: now - ago for project, ago in roster["left_ago"].items()}
        self._wake_watchers()

    def _wake_watchers(self) -> None:
        self._roster_changed.set()
        self._roster_changed = asyncio.Event()


def _hub_lost() -> CallLost:
    return CallLost("The hub ended during the call; outcome unknown. The next command starts a new hub.")
