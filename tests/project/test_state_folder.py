import asyncio

import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.credentials import load_secret, pairing_for, project_folder_of
from rnmcp_cli.link.launch import ensure_hub
from tests.project.projects import write
from tests.support.lab import free_port


def test_an_emptied_secret_is_never_used(user_home):
    with pytest.raises(RnmcpError, match="is damaged"):
        load_secret(write(user_home, {"secret": ""}))


def test_a_half_written_note_names_no_folder(user_home):
    assert project_folder_of(write(user_home, {"projects/abc": ""}), "abc") is None


def test_a_file_that_cannot_be_written_is_named_with_the_fix(user_home, bare):
    port = free_port()
    write(user_home, {"projects": "", f"hub-{port}.log/in-the-way": ""})
    with pytest.raises(RnmcpError, match=r"projects.*Set RNMCP_HOME"):
        pairing_for(user_home, bare, port)
    with pytest.raises(RnmcpError, match=r"\.log.*Set RNMCP_HOME"):
        asyncio.run(ensure_hub(user_home, port, lan=False))
