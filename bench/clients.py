"""The ways in that users have: an MCP client, the shell and `rnmcp call`."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from bench.stage import BENCH, baseline_folder
from rnmcp_cli.commands.registry import find_command
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.repl.lines import OWN_COMMANDS
from rnmcp_cli.frontends.syntax import parse_arguments
from rnmcp_cli.frontends.words import split_line

RNMCP = str(Path(sys.executable).with_name("rnmcp"))
RNMCP_SERVE = (RNMCP, "serve")
BARE_SERVER = (sys.executable, str(BENCH / "bare_server.py"))
_CONNECT_SECONDS = 60

# Runs a line in the shell's syntax, and returns the reply.
RunLine = Callable[[str], Awaitable[str]]


def baseline_server() -> tuple[str, ...]:
    """Without npx, which its guide uses and which would add to its time."""
    return (shutil.which("node") or "node", str(baseline_folder() / "dist" / "index.js"))


@dataclass(frozen=True)
class Server:
    client: Client
    pid: int

    async def call(self, tool: str, /, **arguments: Any) -> str:
        result = await self.client.call_tool(tool, arguments)
        return "\n".join(block.text for block in result.content if block.type == "text")

    async def run_line(self, line: str) -> str:
        name, *words = split_line(line)
        return await self.call(name.text, **parse_arguments(find_command(name.text), words))

    async def await_app(self) -> None:
        """Both tools have a query_selector, and name the testID in its answer."""
        for _ in range(_CONNECT_SECONDS * 10):
            answer = await self.call("query_selector", selector="#counter")
            if "Pressable" in answer:
                return
            await asyncio.sleep(0.1)
        raise RnmcpError(f"The app did not connect: {answer}")


@asynccontextmanager
async def mcp_server(command: tuple[str, ...], folder: Path) -> AsyncIterator[Server]:
    """Entered once the server has answered `initialize`, the only opening that all three know."""
    with tempfile.NamedTemporaryFile("r") as pid_file, Path(os.devnull).open("w") as nowhere:
        launch = StdioServerParameters(
            # The client does not tell which process it started.
            command="/bin/sh",
            args=["-c", 'echo $$ > "$0"; exec "$@"', pid_file.name, *command],
            cwd=folder,
            # With no PATH the baseline finds no adb.
            env={**os.environ, "PATH": ""} if command == baseline_server() else dict(os.environ),
        )
        async with Client(stdio_client(launch, nowhere), mode="legacy") as client:
            yield Server(client, int(pid_file.read()))


@asynccontextmanager
async def shell(folder: Path) -> AsyncIterator[RunLine]:
    process = await _start(folder, "repl")
    assert process.stdin is not None and process.stdout is not None
    lines, replies = process.stdin, process.stdout
    # A piped shell shows no prompt, so a line with a known answer marks the end of each reply.
    end = f"{OWN_COMMANDS['exit']}\n".encode()

    async def run_line(line: str) -> str:
        lines.write(f"{line}\nhelp exit\n".encode())
        return (await replies.readuntil(end)).removesuffix(end).decode()

    try:
        yield run_line
    finally:
        await process.communicate(b"exit\n")


async def call(folder: Path, line: str) -> str:
    process = await _start(folder, "call", *(word.text for word in split_line(line)))
    return (await process.communicate())[0].decode()


@asynccontextmanager
async def headless(folder: Path) -> AsyncIterator[None]:
    process = await _start(folder, "headless")
    try:
        yield
    finally:
        process.terminate()
        await process.communicate()


async def _start(folder: Path, *words: str) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        RNMCP, *words, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
