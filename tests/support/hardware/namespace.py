"""A network namespace with only loopback, for the real adb and idb, and sockets that live in it."""

import asyncio
import contextlib
import os
import shlex
import shutil
import socket
import subprocess
import sys

import pytest

ISOLATED = ["unshare", "--map-root-user", "--net"]
# A socket belongs to the namespace that it was made in, whichever process then holds it.
_KEEPER = """
import socket, subprocess
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
channel = socket.socket(fileno=0)
while channel.recv(1):
    with socket.socket() as made:
        socket.send_fds(channel, [b"."], [made.fileno()])
"""


def require(*programs):
    """The last one's path. It may be one of the virtual environment's, or of root's."""
    folders = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"], "/usr/sbin"])  # noqa: PTH120
    paths = {name: shutil.which(name, path=folders) for name in ("unshare", "nsenter", "ip", *programs)}
    if missing := [name for name, path in paths.items() if not path]:
        pytest.skip(f"needs {', '.join(missing)}")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("needs a network namespace")
    return paths[programs[-1]]


class Namespace:
    def __init__(self):
        self._channel, theirs = socket.socketpair()
        with theirs:
            environment = {**os.environ, "PATH": f"{os.environ['PATH']}:/usr/sbin"}
            self._keeper = subprocess.Popen(
                [*ISOLATED, sys.executable, "-c", _KEEPER], stdin=theirs, env=environment
            )
        self.socket().close()

    def close(self):
        self._channel.close()
        self._keeper.wait()

    def socket(self):
        self._channel.send(b".")
        made = socket.socket(fileno=socket.recv_fds(self._channel, 1, 1)[1][0])
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        made.setblocking(False)
        return made

    def listener(self, port):
        made = self.socket()
        made.bind(("127.0.0.1", port))
        return made

    async def connect(self, port):
        made = self.socket()
        try:
            await asyncio.get_running_loop().sock_connect(made, ("127.0.0.1", port))
        except OSError:
            made.close()
            raise
        return await asyncio.open_connection(sock=made)

    def wrap(self, program, wrapper, **environment):
        """Writes a program that runs the real one inside."""
        entering = ["nsenter", f"--target={self._keeper.pid}", "--user", "--net", "--preserve-credentials"]
        settings = [f"{name}={value}" for name, value in environment.items()]
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.join([*entering, "env", *settings, program])} "$@"\n')
        wrapper.chmod(0o755)


async def relay(connect, **listening):
    """A server whose every connection is joined to a new one from `connect`."""

    async def pour(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def join(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            far_reader, far_writer = await connect()
            await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    return await asyncio.start_server(join, **listening)
