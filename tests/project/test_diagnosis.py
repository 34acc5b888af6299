"""One broken link at a time, with real Babel and a real hub. tests/e2e/test_doctor.py has the real Metro."""

import asyncio
import json
import os
import shutil
import socket
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from rnmcp_cli.link import protocol
from rnmcp_cli.link.credentials import pairing_for
from rnmcp_cli.link.handshake import is_listening
from rnmcp_cli.link.hub import Hub
from rnmcp_cli.project.diagnosis import diagnose
from rnmcp_cli.project.findings import Verdict, first_failure
from rnmcp_cli.project.settings import load_settings
from rnmcp_cli.source.metro import candidate_ports
from tests.project.projects import init, program, snapshot, write
from tests.support.lab import free_port

BABEL = Path(__file__).parents[2] / "node_modules/@babel"


@dataclass
class World:
    """What runs beside the doctor. As it starts out, every link works."""

    folder: Path
    served_folder: Path | None
    bundles: dict = field(default_factory=dict)
    hello: dict | None = field(
        default_factory=lambda: {"platform": "ios", "react_native": "0.86.3", "fabric": True}
    )
    token: str | None = None
    has_hub: bool = True
    port: int = field(default_factory=free_port)
    metro_port: int = field(default_factory=free_port)

    def __post_init__(self):
        self.home = load_settings(None).home
        self.pairing = pairing_for(self.home, self.folder, self.port)

    def findings(self):
        return asyncio.run(self._findings())

    async def _findings(self):
        async with AsyncExitStack() as stack:
            if self.served_folder:
                await stack.enter_async_context(
                    await asyncio.start_server(self._metro, "127.0.0.1", self.metro_port)
                )
            if self.has_hub:
                stack.callback(asyncio.create_task(Hub(self.home, self.port, False).run()).cancel)
                while not await is_listening(self.port):
                    await asyncio.sleep(0.01)
            if self.has_hub and self.hello:
                with suppress(InvalidStatus):
                    app = await stack.enter_async_context(self._dial())
                    await app.recv()
                    await app.send(protocol.encode(self.hello))
                    await app.recv()
            return [finding async for finding in diagnose(self.folder, self.folder)]

    def _dial(self):
        headers = {
            protocol.VERSION_HEADER: str(protocol.VERSION),
            protocol.PROJECT_HEADER: self.pairing["project"],
            protocol.TOKEN_HEADER: self.token or self.pairing["token"],
        }
        return connect(
            f"ws://127.0.0.1:{self.port}{protocol.APP_PATH}", additional_headers=headers, proxy=None
        )

    async def _metro(self, reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        status, body = self.bundles.get(
            "android" if "android" in path else "ios", (200, self.pairing["token"])
        )
        if path == "/status":
            status, body = 200, "packager-status:running"
        root = quote(str(self.served_folder))
        writer.write(f"HTTP/1.1 {status} X\r\nX-React-Native-Project-Root: {root}\r\n\r\n{body}".encode())
        writer.close()


@pytest.fixture
def world(bare, monkeypatch):
    world = World(bare, bare)
    monkeypatch.setattr(protocol, "APP_ARRIVAL_SECONDS", 0)
    monkeypatch.setenv("RCT_METRO_PORT", str(world.metro_port))
    write(
        bare,
        {
            "rnmcp.toml": f"port = {world.port}\n",
            "babel.config.js": "console.log('noise');\nmodule.exports = {};\n",
            "node_modules/@babel": BABEL,
            "node_modules/react-native/package.json": {"version": "0.86.3"},
        },
    )
    init(bare, "cursor", "claude-code")
    return world


def edit(name, old, new):
    def change(world):
        text = (world.folder / name).read_text()
        assert old in text
        (world.folder / name).write_text(text.replace(old, new))

    return change


def entry(**fields):
    def change(world):
        config = json.loads((world.folder / ".cursor/mcp.json").read_text())
        config["mcpServers"]["rnmcp"] |= fields
        write(world.folder, {".cursor/mcp.json": config})

    return change


def running(**fields):
    return lambda world: vars(world).update(fields)


def serving(ios, android=None):
    return running(hello=None, bundles={"ios": ios, "android": android or ios})


def test_a_working_project_has_no_failure_and_is_left_as_it_was(world):
    before = snapshot(world.folder)
    findings = world.findings()
    assert first_failure(findings) is None
    passed = {finding.subject for finding in findings if finding.verdict is Verdict.OK}
    assert {
        "Babel config",
        "Pairing",
        "Cursor",
        "Claude Code",
        "Port",
        "iOS bundle",
        "Connected app",
    } <= passed
    assert snapshot(world.folder) == before


# What breaks, then the first check to fail, and words of what it says and of its fix.
FAULTS = {
    "mistyped key": (edit("rnmcp.toml", "port", "prot"), "Settings", "'prot'", "Did you mean port"),
    "old React Native": (
        edit("node_modules/react-native/package.json", "86", "72"),
        "React Native",
        "too old",
        "0.76",
    ),
    "no footer": (
        lambda world: init(world.folder, remove=True),
        "Babel config",
        "no rnmcp footer",
        "rnmcp init",
    ),
    "export below the footer": (
        edit("babel.config.js", "rnmcp:end", "rnmcp:end\nmodule.exports = {};"),
        "Babel config",
        "no effect",
        "rnmcp init",
    ),
    "config throws": (
        edit("babel.config.js", "{};", "{ plugins: ['gone'] };"),
        "Babel config",
        "babel-plugin-gone",
        "Correct",
    ),
    "config skips node_modules": (
        edit("babel.config.js", "{};", "{ only: ['./src'] };"),
        "Babel config",
        "keeps it from",
        "`only`",
    ),
    "fresh clone": (
        lambda world: shutil.rmtree(world.folder / ".rnmcp"),
        "Runtime",
        "missing",
        "--reset-cache",
    ),
    "older runtime": (
        edit(".rnmcp/app/index.js", "use strict", "older"),
        "Runtime",
        "differs",
        "reload the app",
    ),
    "copied pairing": (
        edit(".rnmcp/app/pairing.json", '"project": "', '"project": "0'),
        "Pairing",
        "another",
        "rnmcp init",
    ),
    "uninstalled": (entry(command="/gone/rnmcp"), "Cursor", "/gone/rnmcp", "rnmcp init --client cursor"),
    "needs PATH": (entry(command="sh"), "Cursor", "on PATH", "rnmcp init --client cursor"),
    "app moved": (entry(args=["serve", "--project", "/gone"]), "Cursor", "does not exist", "--client cursor"),
    "another port": (entry(env={"RNMCP_PORT": "1"}), "Cursor", "RNMCP_PORT at 1,", "Take RNMCP_PORT out"),
    "broken JSON": (edit(".cursor/mcp.json", '"args":', '"args"'), "Cursor", "line 5", "Correct"),
    "a comment": (edit(".mcp.json", '"type"', '// ours\n"type"'), "Claude Code", "comments", "Take them out"),
    "hub not on the LAN": (
        edit("rnmcp.toml", "\n", "\nlan = true"),
        "Port",
        "not to the LAN",
        f"{os.getpid()}",
    ),
    "no Metro": (running(served_folder=None, hello=None), "Metro", "not running", "npx react-native start"),
    "another app's Metro": (
        running(served_folder=Path("/다른 앱"), hello=None),
        "Metro",
        "serves /다른 앱",
        "Start it",
    ),
    "stale on Android only": (
        lambda world: serving((200, world.pairing["token"]), (200, "app"))(world),
        "Android bundle",
        "stale",
        "--reset-cache",
    ),
    "old pairing in the bundle": (
        serving((200, '".rnmcp/app/pairing.json"')),
        "iOS bundle",
        "old pairing",
        "--reset-cache",
    ),
    "does not build": (
        serving((500, '{"message": "App.js: Unexpected token\\n1 |"}')),
        "iOS bundle",
        "Unexpected token",
        "Correct",
    ),
    "app not opened": (running(hello=None), "Connected app", "none", "rnmcp headless"),
    "app not reloaded": (running(token="old"), "Connected app", "old pairing", "Reload"),
    "old architecture": (
        running(hello={"platform": "ios"}),
        "Connected app",
        "old architecture",
        "newArchEnabled",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_first_failure_names_the_fault_and_its_fix(world, fault):
    cause, subject, seen, fix = FAULTS[fault]
    cause(world)
    first = first_failure(world.findings())
    assert first.subject == subject
    assert seen in first.seen
    assert fix in first.fix


def test_another_program_on_the_port_is_named(world):
    async def beside_a_stranger():
        async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", world.port):
            return await world._findings()

    world.has_hub = False
    findings = asyncio.run(beside_a_stranger())
    assert (first_failure(findings).subject, findings[-1].verdict) == ("Port", Verdict.SKIPPED)
    assert "RNMCP_PORT" in first_failure(findings).fix


def test_no_hub_is_started_for_a_project_that_is_not_set_up(world):
    init(world.folder, remove=True)
    world.has_hub = False
    assert "is free" in next(finding.seen for finding in world.findings() if finding.subject == "Port")
    socket.create_server(("127.0.0.1", world.port)).close()


def test_an_app_made_for_one_platform_may_not_build_for_the_other(world):
    world.bundles = {"ios": (500, "Unable to resolve ./Map")}
    findings = world.findings()
    assert first_failure(findings) is None
    assert [each.verdict for each in findings if each.subject.endswith("bundle")] == [
        Verdict.NOTE,
        Verdict.OK,
    ]


def test_a_device_that_cannot_be_used_comes_with_its_fix(world, tmp_path, monkeypatch):
    rows = r"List of devices attached\nemulator-5554\tdevice model:Pixel_9\nR58M\tunauthorized\n"
    program(tmp_path / "bin/adb", f"printf '{rows}'")
    program(tmp_path / "bin/xcrun", """echo '{"devices": {}}'""")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("RNMCP_DEVICES")
    ready, troubled = (finding for finding in world.findings() if finding.subject == "Devices")
    assert (ready.verdict, troubled.verdict) == (Verdict.OK, Verdict.NOTE)
    assert "unauthorized" in troubled.seen
    assert troubled.fix


def test_metro_is_looked_for_on_the_apps_own_ports_first(bare, monkeypatch):
    write(bare, {"package.json": {"scripts": {"start": "expo start --port 19000"}}})
    write(bare, {"metro.config.js": "module.exports = { server: { port: 9001 } };"})
    monkeypatch.delenv("RCT_METRO_PORT", raising=False)
    assert candidate_ports(bare)[:3] == [19000, 9001, 8081]
    monkeypatch.setenv("RCT_METRO_PORT", "9002")
    assert candidate_ports(bare) == [9002]
