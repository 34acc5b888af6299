"""The other end of app/bench/remote.js: orders to a running app, and the bodies that it downloads."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from rnmcp_cli.devices.headless import Host
from rnmcp_cli.errors import RnmcpError

_PORT = 12400
_ORDER_SECONDS = 300
ROWS_PER_MEGABYTE = 10_000
# Near enough: the report gives the count that the app makes.
_FIBERS_AROUND, _FIBERS_PER_ROW = 120, 6.06

# The socket of each app, by the id of its host.
Arrivals = defaultdict[str, asyncio.Future[ServerConnection]]


@dataclass(frozen=True)
class Shape:
    """One of app/bench/shapes.js."""

    shape: str
    size: int

    @classmethod
    def of_fibers(cls, fibers: int) -> "Shape":
        return cls("sections", max(1, round((fibers - _FIBERS_AROUND) / _FIBERS_PER_ROW)))


@dataclass(frozen=True)
class RunningApp:
    host: Host
    _socket: ServerConnection

    async def order(self, name: str, value: object = None) -> Any:
        """Returns once the host has also laid out what the order changed."""
        result = await self._exchange(name, value)
        await self._exchange("ping", None)
        return result

    async def show(self, shape: Shape) -> float:
        """How many milliseconds the app took to mount it."""
        return float(await self.order("show", vars(shape)))

    async def _exchange(self, name: str, value: object) -> Any:
        try:
            await self._socket.send(json.dumps([name, value]))
            answer = json.loads(await asyncio.wait_for(self._socket.recv(), _ORDER_SECONDS))
        except ConnectionClosed as error:
            raise RnmcpError(
                f"The app ended or reloaded during {name}. An edit to runtime-js during a run does that."
            ) from error
        if "error" in answer:
            raise RnmcpError(f"The app could not carry out {name}: {answer['error']}")
        return answer.get("result")


@asynccontextmanager
async def listening() -> AsyncIterator[Arrivals]:
    arrivals: Arrivals = defaultdict(asyncio.get_running_loop().create_future)

    async def admit(socket: ServerConnection) -> None:
        assert socket.request is not None
        arrivals[socket.request.path[1:]].set_result(socket)
        await socket.wait_closed()

    async with serve(admit, "127.0.0.1", _PORT, process_request=_download, ping_interval=None):
        yield arrivals


def _download(socket: ServerConnection, request: Request) -> Response | None:
    """Answers /megabytes/N with that much JSON."""
    folder, _, megabytes = request.path.rpartition("/")
    if folder != "/megabytes":
        return None
    response = socket.respond(HTTPStatus.OK, _body(float(megabytes)))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "application/json"
    return response


@cache
def _body(megabytes: float) -> str:
    rows = range(round(megabytes * ROWS_PER_MEGABYTE))
    return json.dumps({"rows": [{"id": number, "title": f"Title {number:<67}"} for number in rows]})
