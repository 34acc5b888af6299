"""Programs that hand their arguments, as a real shell has split them, to a coroutine of the test."""

import asyncio
import contextlib
import json
import marshal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

_PROGRAM = """#!{python} -SE
import _socket, marshal, os, sys
link = _socket.socket(_socket.AF_UNIX)
link.connect({address!r})
link.sendall(b"\\0".join(map(os.fsencode, sys.argv)))
link.shutdown(_socket.SHUT_WR)
code, out, err, instead = marshal.loads(b"".join(iter(lambda: link.recv(1 << 20), b"")))
if instead:
    os.execv(instead[0], instead)
sys.stdout.buffer.write(out)
sys.stderr.write(err)
sys.exit(code)
"""
# As screenrecord and simctl do, it makes its file playable only when it gets SIGINT.
_RECORDER = """
import signal, sys, time
def finish(*_):
    time.sleep(0.2)
    open(sys.argv[1], "a").write(" and its index")
    sys.exit()
signal.signal(signal.SIGINT, finish)
open(sys.argv[1], "w").write("frames")
print("Note: No display specified.\\nRecording started", file=sys.stderr, flush=True)
time.sleep(60)
"""
PLAYABLE = "frames and its index"


@dataclass
class Said:
    out: str | bytes = ""
    err: str = ""
    code: int = 0
    # A command line for the program to turn into.
    instead: list | None = None


def recorder(file):
    return Said(instead=[sys.executable, "-SEc", _RECORDER, str(file)])


@contextlib.asynccontextmanager
async def stub_programs(folder, names, answer):
    """`answer(name, arguments)` gives a Said, text, or None."""

    async def serve(reader, writer):
        with contextlib.closing(writer):
            name, *arguments = (await reader.read()).decode().split("\0")
            try:
                said = await answer(Path(name).name, arguments)
            except Exception as error:
                said = Said(err=f"the stand-in failed on {json.dumps(arguments)}: {error!r}", code=70)
            said = said if isinstance(said, Said) else Said(said or "")
            out = said.out if isinstance(said.out, bytes) else said.out.encode()
            writer.write(marshal.dumps((said.code, out, said.err, said.instead)))

    # A socket's path is limited to about 100 bytes.
    with tempfile.TemporaryDirectory() as short:
        address = f"{short}/stubs"
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            (folder / name).write_text(_PROGRAM.format(python=sys.executable, address=address))
            (folder / name).chmod(0o755)
        with contextlib.closing(await asyncio.start_unix_server(serve, address)):
            yield
