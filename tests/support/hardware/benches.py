"""Stand-in devices, set up with the real clients and the environment that leads rnmcp to them."""

import asyncio
import os
import subprocess
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from rnmcp_cli.commands.session import Session
from rnmcp_cli.project.settings import load_settings
from tests.support.hardware.glass import declare_app
from tests.support.hardware.namespace import Namespace, relay, require
from tests.support.hardware.phone import Phone
from tests.support.hardware.simulator import COMPANION_PORT, Simulator
from tests.support.lab import Driver, end_hub, eventually, free_port


@contextmanager
def _only_programs_in(folder):
    """Hides the system's own adb, idb and xcrun, wherever they are installed."""
    from rnmcp_cli.devices import programs

    find = programs.find_program

    def find_ours(name):
        if name in ("adb", "idb", "xcrun"):
            return folder / name if (folder / name).exists() else None
        return find(name)

    folder.mkdir()
    with pytest.MonkeyPatch.context() as patch, closing(Namespace()) as namespace:
        for module in ("programs", "process"):
            patch.setattr(f"rnmcp_cli.devices.{module}.find_program", find_ours)
        patch.delenv("RNMCP_DEVICES")
        patch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
        yield namespace


@dataclass
class AndroidBench:
    portal: object
    top: Path
    namespace: Namespace
    emulator: Phone = None

    def adb(self, *arguments):
        return subprocess.run(
            [self.top / "bin/adb", *arguments], capture_output=True, text=True, timeout=60
        ).stdout

    def plug_in(self, serial, state="device"):
        self.adb("connect", serial)
        eventually(lambda: f"{serial}\t{state}" in self.adb("devices"))

    @contextmanager
    def second_phone(self, model, is_authorized=True):
        port = free_port()
        phone, serial = Phone(self.top / str(port), model), f"127.0.0.1:{port}"
        phone.adbd.is_authorized = is_authorized
        with self.portal.wrap_async_context_manager(phone.attached(self.namespace, port)):
            self.plug_in(serial, "device" if is_authorized else "unauthorized")
            try:
                yield phone, serial
            finally:
                self.adb("disconnect", serial)

    @contextmanager
    def joined(self, connect, **listening):
        server = self.portal.call(partial(relay, connect, **listening))
        try:
            yield
        finally:
            self.portal.call(server.close)

    def reaching(self, port):
        """Lets the adb server reach a port of the test's own loopback."""
        return self.joined(
            partial(asyncio.open_connection, "127.0.0.1", port), sock=self.namespace.listener(port)
        )


@contextmanager
def android_bench(portal, top):
    real_adb = require("adb")
    with ExitStack() as stack:
        namespace = stack.enter_context(_only_programs_in(top / "bin"))
        namespace.wrap(real_adb, top / "bin/adb", HOME=top, TMPDIR=top, ADB_MDNS=0)
        # The headless host's own name for its model.
        bench = AndroidBench(portal, top, namespace, Phone(top / "emulator", "Headless"))
        stack.enter_context(portal.wrap_async_context_manager(bench.emulator.attached(namespace, 5555)))
        port = int(os.environ["ANDROID_ADB_SERVER_PORT"])
        stack.enter_context(bench.joined(partial(namespace.connect, port), host="127.0.0.1", port=port))
        stack.callback(bench.adb, "kill-server")
        eventually(lambda: "emulator-5554\tdevice" in bench.adb("devices"))
        yield bench


@contextmanager
def ios_bench(portal, top):
    real_idb = require("idb")
    with _only_programs_in(top / "bin") as namespace:
        namespace.wrap(real_idb, top / "bin/idb", HOME=top, IDB_COMPANION=f"127.0.0.1:{COMPANION_PORT}")
        with portal.wrap_async_context_manager(Simulator(top).started(namespace, top / "bin")) as simulator:
            yield simulator


@contextmanager
def caller_with_no_app(portal, top):
    """In a project that names its app, with a hub of its own that no app joins."""
    settings = replace(load_settings(None), home=top / "home", port=free_port())
    try:
        with portal.wrap_async_context_manager(Session(declare_app(top / "shop"), settings)) as session:
            yield Driver(SimpleNamespace(portal=portal), session, None, None, None, [])
    finally:
        end_hub(portal, settings)
