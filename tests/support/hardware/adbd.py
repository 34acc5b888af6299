"""The device's half of adb's wire protocol. Each command goes to a real /bin/sh."""

import asyncio
import contextlib
import itertools
import os
import struct
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from pathlib import Path

_HEAD = struct.Struct("<4s5I")
_PAYLOAD = 256 * 1024
_CHUNK = 60_000
_FOLDERS = ("/data/local/tmp", "/sdcard")


class Stream:
    def __init__(self, send, ours, theirs):
        self.send, self.ours, self.theirs = send, ours, theirs
        self.incoming = asyncio.StreamReader()
        self.acknowledged = asyncio.Queue()

    async def write(self, data):
        for start in range(0, len(data), _CHUNK):
            self.send(b"WRTE", self.ours, self.theirs, data[start : start + _CHUNK])
            await self.acknowledged.get()


class Adbd:
    def __init__(self, root, model):
        self.root, self.model = root, model
        self.is_authorized = True
        # The device's end -> the computer's.
        self.reversed = {}
        self._writer = None
        self._streams = {}
        self._numbers = itertools.count(1)
        for folder in _FOLDERS:
            Path(self.on_disk(folder)).mkdir(parents=True, exist_ok=True)

    def on_disk(self, text):
        for folder in _FOLDERS:
            text = text.replace(folder, f"{self.root}{folder}")
        return text

    def unplug(self):
        self.reversed.clear()
        if self._writer:
            self._writer.close()

    async def dial(self, port, request):
        """As an app on the device would: only a reverse rule leads anywhere."""
        stream = self._new_stream(0)
        self._send(b"OPEN", stream.ours, 0, self.reversed[f"tcp:{port}"].encode() + b"\0")
        stream.theirs = await stream.acknowledged.get()
        await stream.write(request)
        return await stream.incoming.read()

    async def serve(self, reader, writer):
        self._writer, tasks = writer, []
        with contextlib.closing(writer), contextlib.suppress(EOFError, OSError):
            while True:
                kind, theirs, ours, length, _, _ = _HEAD.unpack(await reader.readexactly(_HEAD.size))
                data = await reader.readexactly(length)
                if kind in (b"CNXN", b"AUTH"):
                    self._greet(theirs if kind == b"AUTH" else None)
                elif kind == b"OPEN":
                    tasks.append(asyncio.create_task(self._open(theirs, data.rstrip(b"\0").decode())))
                elif stream := self._streams.get(ours):
                    self._deliver(stream, kind, theirs, data)
        for task in tasks:
            task.cancel()

    def _greet(self, auth_type):
        if self.is_authorized:
            names = f"ro.product.name=p;ro.product.model={self.model};ro.product.device=d"
            self._send(b"CNXN", 0x01000001, _PAYLOAD, f"device::{names};features=shell_v2,cmd".encode())
        elif auth_type != 3:
            # After the computer's public key, a phone shows its dialog and says nothing.
            self._send(b"AUTH", 1, 0, os.urandom(20))

    def _deliver(self, stream, kind, theirs, data):
        if kind == b"OKAY":
            stream.acknowledged.put_nowait(theirs)
        elif kind == b"WRTE":
            stream.incoming.feed_data(data)
            self._send(b"OKAY", stream.ours, theirs)
        else:
            stream.incoming.feed_eof()

    def _send(self, kind, first, second, data=b""):
        magic = int.from_bytes(kind, "little") ^ 0xFFFFFFFF
        self._writer.write(_HEAD.pack(kind, first, second, len(data), sum(data), magic) + data)

    def _new_stream(self, theirs):
        stream = Stream(self._send, next(self._numbers), theirs)
        self._streams[stream.ours] = stream
        return stream

    async def _open(self, theirs, request):
        stream = self._new_stream(theirs)
        self._send(b"OKAY", stream.ours, theirs)
        service, _, rest = request.partition(":")
        if service.startswith("shell"):
            code, out, err = await self._run(rest, PIPE)
            frames = ((1, out), (2, err), (3, bytes([code])))
            await stream.write(
                b"".join(struct.pack("<BI", kind, len(data)) + data for kind, data in frames if data)
            )
        elif service == "exec":
            await stream.write((await self._run(rest, STDOUT))[1])
        elif rest == "list-forward":
            rules = "".join(f"host {near} {far}\n" for near, far in self.reversed.items())
            await stream.write(f"{len(rules):04x}{rules}".encode())
        elif service == "reverse":
            near, far = rest.removeprefix("forward:").split(";")
            self.reversed[near] = far
            await stream.write(b"OKAY")
        else:
            await self._sync(stream)
        self._send(b"CLSE", stream.ours, theirs)

    async def _run(self, command, stderr):
        shell = await asyncio.create_subprocess_exec(
            "/bin/sh",
            "-c",
            self.on_disk(command),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=stderr,
            cwd=self.root,
            env={"PATH": f"{self.root}/bin:/usr/bin:/bin"},
        )
        out, err = await shell.communicate()
        return shell.returncode, out, err

    async def _sync(self, stream):
        file, content = None, b""
        with contextlib.suppress(EOFError):
            while True:
                kind, length = struct.unpack("<4sI", await stream.incoming.readexactly(8))
                if kind == b"QUIT":
                    return
                if kind == b"DONE":
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content)
                    await stream.write(b"OKAY" + bytes(4))
                    continue
                data = await stream.incoming.readexactly(length)
                if kind == b"DATA":
                    content += data
                    continue
                name = data.decode().rpartition(",")[0] if kind == b"SEND" else data.decode()
                file, content = Path(self.on_disk(name)), b""
                if kind == b"STAT":
                    facts = (file.stat().st_mode, file.stat().st_size, 1) if file.exists() else (0, 0, 0)
                    await stream.write(b"STAT" + struct.pack("<3I", *facts))
                elif kind == b"RECV":
                    held = file.read_bytes()
                    await stream.write(b"DATA" + struct.pack("<I", len(held)) + held + b"DONE" + bytes(4))
