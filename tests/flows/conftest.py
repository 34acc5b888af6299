import asyncio
import textwrap
from pathlib import Path

import pytest

from rnmcp_cli.flows.document import FlowError
from rnmcp_cli.flows.reading import read_file


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def writing(content, name="flow.yaml"):
        file = Path(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )
        return file

    return writing


@pytest.fixture
def read(write):
    return lambda content, **variables: asyncio.run(read_file(write(content), variables))


@pytest.fixture
def refusal(read):
    def refusing(content):
        with pytest.raises(FlowError) as caught:
            read(content)
        return str(caught.value)

    return refusing
