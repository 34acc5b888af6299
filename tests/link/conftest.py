import pytest

from tests.link.peers import Place
from tests.support.lab import free_port


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def place(tmp_path):
    """No hub runs here until a client starts one."""
    place = Place(tmp_path, free_port())
    yield place
    await place.end_hub()


@pytest.fixture(scope="module")
async def hub(tmp_path_factory):
    """One running hub for a whole file, which thereby shows that it outlives each bad peer."""
    place = Place(tmp_path_factory.mktemp("home"), free_port())
    async with place.joined() as witness:
        first = witness.hub
        yield place
        assert witness.hub is first
    await place.end_hub()
