import os
import signal
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal

from tests.support.api_server import api_server
from tests.support.lab import copy_lab, free_port, running_project


def pytest_configure():
    # A job in the background starts with Ctrl-C ignored, and would hand that on to the programs under test.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _only_our_own(tmp_path_factory):
    """No test reaches a hub, a Metro, a device or an address that it did not set up."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RNMCP_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("RNMCP_PORT", str(free_port()))
        patch.setenv("RCT_METRO_PORT", str(free_port()))
        patch.setenv("RNMCP_DEVICES", "off")
        patch.setenv("RNMCP_LOOPBACK_ONLY", "1")
        yield


@pytest.fixture(scope="session")
def node22():
    node = os.environ.get("RNMCP_TEST_NODE22")
    if not node:
        pytest.skip("needs Node 22: set RNMCP_TEST_NODE22 to its node")
    return Path(node)


@pytest.fixture(scope="session")
def portal():
    with start_blocking_portal() as started:
        yield started


@pytest.fixture(scope="session")
def lab(portal, tmp_path_factory):
    top = tmp_path_factory.mktemp("lab")
    with running_project(portal, copy_lab(top / "app"), top / "home") as project:
        yield project


@pytest.fixture(scope="module", params=["ios-node", "android-hermes"])
def app(request, lab):
    """One running app for all the tests of a module. `app.show` puts a scenario on its screen."""
    with lab.launch(*request.param.split("-")) as driver:
        yield driver


@pytest.fixture
def api():
    with api_server() as server:
        yield server


@pytest.fixture
def example(app):
    """The example app as it starts."""
    app.reload()
    return app


@pytest.fixture(scope="module", params=["ios-node", "android-hermes"])
def public_app(request, lab):
    """As `app`, but a server, a shell or a call that is started in the lab's folder finds it."""
    with lab.launch(*request.param.split("-"), private=False) as driver:
        driver.ok("expect #email --timeout-ms 60000")
        yield driver
