"""Finding the Metro that serves an app, and asking it for things over loopback."""

import asyncio
import io
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from rnmcp_cli.errors import RnmcpError

# The default, and those that both CLIs offer when it is taken.
USUAL_PORTS = range(8081, 8091)
REQUEST_SECONDS = 10.0
MAX_REPLY_BYTES = 512 * 2**20
_STATUS_SECONDS = 3.0
# Expo's `--localhost` binds whichever of these the name resolves to first.
_HOSTS = ("127.0.0.1", "[::1]")
_PORT_IN_SCRIPT = re.compile(rb"(?:--port[ =]|\bstart -p |RCT_METRO_PORT=)(\d{1,5})\b")
_PORT_IN_CONFIG = re.compile(rb"\bport['\"]?\s*[:=]\s*(\d{1,5})\b")
_ESCAPES = re.compile(r"\x1b\[[\d;]*m")


class MetroUnreachable(RnmcpError):
    """Nothing answered, or what did was not HTTP."""


@dataclass(frozen=True)
class Reply:
    status: int
    # With lower-case names.
    headers: dict[str, str]
    body: bytes

    @property
    def problem(self) -> str:
        """What Metro says of a request that failed."""
        text = self.body.decode(errors="replace")
        with suppress(ValueError, KeyError, TypeError):
            text = str(json.loads(text)["message"])
        return without_colours(text).strip() or f"HTTP status {self.status}"


@dataclass(frozen=True)
class Metro:
    url: str
    # None where it does not say which project it serves.
    project: Path | None

    def serves(self, app_dir: Path) -> bool:
        try:
            return self.project is not None and self.project.samefile(app_dir)
        except (OSError, ValueError):
            return False


def without_colours(text: str) -> str:
    return _ESCAPES.sub("", text)


async def find_metro(app_dir: Path) -> str | None:
    """The address, such as `http://127.0.0.1:8081`, of the Metro that serves this very folder."""
    return next((metro.url for metro in await running_metros(app_dir) if metro.serves(app_dir)), None)


async def running_metros(app_dir: Path) -> list[Metro]:
    """Those on the ports that this app may use, whichever project they serve."""
    found = await asyncio.gather(*map(metro_on, candidate_ports(app_dir)))
    return [metro for metro in found if metro]


def candidate_ports(app_dir: Path) -> list[int]:
    """RCT_METRO_PORT alone where it is set; else those in the app's own files, then the usual ones."""
    if (named := os.environ.get("RCT_METRO_PORT", "").strip()).isdecimal():
        ports = [int(named[:6])]
    else:
        searches = [(app_dir / "package.json", _PORT_IN_SCRIPT)]
        searches += [(config, _PORT_IN_CONFIG) for config in app_dir.glob("metro.config.*")]
        ports = []
        for file, pattern in searches:
            with suppress(OSError):
                ports += map(int, pattern.findall(file.read_bytes()))
        ports += USUAL_PORTS
    return [port for port in dict.fromkeys(ports) if 0 < port < 65536]


async def metro_on(port: int) -> Metro | None:
    for host in _HOSTS:
        url = f"http://{host}:{port}"
        with suppress(MetroUnreachable):
            reply = await request(url, "/status", seconds=_STATUS_SECONDS)
            if reply.body.strip() == b"packager-status:running":
                # Newer CLIs percent-encode the folder, and older ones do not.
                root = reply.headers.get("x-react-native-project-root")
                return Metro(url, Path(root if Path(root).is_dir() else unquote(root)) if root else None)
    return None


async def request(url: str, path: str, payload: object = None, seconds: float = REQUEST_SECONDS) -> Reply:
    """A GET, or with `payload` a POST of JSON. Unlike urllib, it can be cancelled, and heeds no proxy."""
    address = urlsplit(url)
    body = b"" if payload is None else json.dumps(payload).encode()
    # HTTP/1.0, so that the reply is not chunked and ends with the connection.
    head = (
        f"{'POST' if body else 'GET'} {quote(path, safe='/?&=%@+,:')} HTTP/1.0\r\nHost: {address.netloc}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    try:
        async with asyncio.timeout(seconds):
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            try:
                writer.write(head.encode() + body)
                return await _read_reply(reader)
            finally:
                writer.close()
    except TimeoutError as error:
        raise MetroUnreachable(f"Metro at {url} did not answer within {seconds:g} s.") from error
    except (OSError, EOFError, ValueError, asyncio.LimitOverrunError) as error:
        raise MetroUnreachable(f"Metro at {url} does not answer. Is it still running?") from error


async def _read_reply(reader: asyncio.StreamReader) -> Reply:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    fields = (line.partition(":") for line in lines)
    headers = {name.lower(): value.strip() for name, _, value in fields}
    status = int(first.partition(" ")[2][:3])
    body = io.BytesIO()
    while chunk := await reader.read(2**20):
        body.write(chunk)
        if body.tell() > MAX_REPLY_BYTES:
            raise RnmcpError(f"Metro's reply is over the limit of {MAX_REPLY_BYTES >> 20} MB.")
    if body.tell() < int(headers.get("content-length", 0)):
        raise EOFError
    return Reply(status, headers, body.getvalue())
