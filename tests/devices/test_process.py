import asyncio
import os
from pathlib import Path

import pytest

from rnmcp_cli.devices import process
from rnmcp_cli.devices.discovery import list_devices
from rnmcp_cli.errors import RnmcpError
from tests.support.lab import eventually


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a shell script the only device program there is."""

    def find(name):
        return tmp_path / name if (tmp_path / name).exists() else None

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\ncd {tmp_path}\n{script}\n")
        (tmp_path / name).chmod(0o755)

    monkeypatch.delenv(process.SWITCH)
    for module in ("programs", "process"):
        monkeypatch.setattr(f"rnmcp_cli.devices.{module}.find_program", find)
    return write


def has_ended(pid_file):
    status = Path(f"/proc/{pid_file.read_text().strip()}/status")
    return not status.exists() or "zombie" in status.read_text()


def test_a_program_cannot_swallow_stdin(install):
    install("adb", "readlink /proc/self/fd/0")
    assert asyncio.run(process.run("adb")).text.strip() == os.devnull


def test_a_hanging_program_is_ended_with_what_it_started(install, tmp_path):
    install("idb", "sleep 600 & echo $! > pid; wait")
    with pytest.raises(RnmcpError, match=r"idb did not finish within 1 s and was ended.*idb kill"):
        asyncio.run(process.run("idb", seconds=1))
    eventually(lambda: has_ended(tmp_path / "pid"))


def test_a_cancelled_call_ends_its_program(install, tmp_path):
    install("adb", "sleep 600 & echo $! > draft; mv draft pid; wait")

    async def cancel_midway():
        call = asyncio.create_task(process.run("adb"))
        await asyncio.to_thread(eventually, (tmp_path / "pid").exists)
        call.cancel()
        await asyncio.wait([call])

    asyncio.run(cancel_midway())
    eventually(lambda: has_ended(tmp_path / "pid"))


def test_a_missing_program_lists_nothing_and_is_named_when_needed(install):
    assert asyncio.run(list_devices()) == []
    with pytest.raises(RnmcpError, match="Install it: sudo apt install adb"):
        asyncio.run(process.run("adb"))


def test_a_mac_without_xcode_has_no_simulators_but_a_broken_simctl_is_an_error(install):
    install("xcrun", """echo 'xcrun: error: unable to find utility "simctl"' >&2; exit 72""")
    assert asyncio.run(list_devices()) == []
    install("xcrun", "echo 'CoreSimulatorService connection became invalid' >&2; exit 1")
    with pytest.raises(RnmcpError, match="connection became invalid"):
        asyncio.run(list_devices())


def test_the_switch_keeps_every_program_from_running(install, tmp_path, monkeypatch):
    install("adb", "touch ran")
    monkeypatch.setenv(process.SWITCH, "OFF")
    assert asyncio.run(list_devices()) == []
    with pytest.raises(RnmcpError, match="RNMCP_DEVICES is off"):
        asyncio.run(process.run("adb"))
    assert not (tmp_path / "ran").exists()
