"""Decisions that differ on Windows and macOS, as far as they can be made on any system."""

import asyncio
import sys
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.credentials import project_id
from rnmcp_cli.link.handshake import join_hub
from rnmcp_cli.project.files import path_from


def test_a_path_is_relative_unless_it_is_on_another_drive():
    assert path_from(PurePosixPath("/shop/flows"), PurePosixPath("/shop/shots/a.png")) == "../shots/a.png"
    assert path_from(PureWindowsPath("C:/shop/flows"), PureWindowsPath(r"D:\shots\a.png")) == "D:/shots/a.png"


@pytest.mark.parametrize(("system", "is_one_project"), [("darwin", True), ("linux", False)])
def test_letter_case_does_not_split_a_project_on_macos(tmp_path, monkeypatch, system, is_one_project):
    monkeypatch.setattr(sys, "platform", system)
    assert (project_id(tmp_path / "Shop") == project_id(tmp_path / "shop")) is is_one_project


@pytest.mark.parametrize(("system", "program"), [("darwin", "lsof"), ("linux", "ss"), ("win32", "netstat")])
def test_a_taken_port_is_traced_with_the_systems_own_program(tmp_path, monkeypatch, system, program):
    async def join_a_stranger():
        async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as stranger:
            monkeypatch.setattr("rnmcp_cli.link.handshake.sys", SimpleNamespace(platform=system))
            await join_hub(tmp_path, stranger.sockets[0].getsockname()[1])

    with pytest.raises(RnmcpError, match=f"`{program} "):
        asyncio.run(join_a_stranger())
