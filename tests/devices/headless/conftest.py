import json
import queue
import shutil
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from websockets.sync.server import serve

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import HostOptions, copy_app, metro_for, run_host
from tests.support.lab import HERMES, PATIENCE_S, eventually

HERE = Path(__file__).parent


class DrivenApp:
    """An app in a host, reached through driver.js."""

    def __init__(self, platform):
        self.platform = platform
        self.events = []
        self.connections = queue.Queue()

    def accept(self, socket):
        self.connections.put(socket)
        socket.recv_events_thread.join()

    def await_run(self):
        self.socket = self.connections.get(timeout=PATIENCE_S)
        self.until("typeof show === 'function'")

    def run(self, statements):
        self.socket.send(statements)
        reply = json.loads(self.socket.recv(timeout=PATIENCE_S))
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["value"]

    def get(self, expression):
        return self.run(f"return ({expression})")

    def until(self, expression):
        return eventually(lambda: self.get(expression))

    def show(self, element):
        """Replaces the screen with a fresh tree."""
        self.run("show(null)")
        self.until("!view('stage')")
        self.run(f"seen.length = 0; show(h(RN.View, {{testID: 'stage', style: {{flex: 1}}}}, {element}))")
        self.until("!!view('stage')")

    def said(self, *kinds):
        return [event.text for event in self.events if event.kind in kinds]


@pytest.fixture(scope="session")
def entered():
    """Turns an async context manager into a plain one."""
    with start_blocking_portal() as portal, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RNMCP_LOOPBACK_ONLY", "1")
        yield portal.wrap_async_context_manager


@pytest.fixture(scope="session")
def app_dir(tmp_path_factory):
    folder = copy_app(TEMPLATES / "example", tmp_path_factory.mktemp("headless") / "example")
    shutil.copytree(HERE / "overlay", folder, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def metro(entered, app_dir):
    with entered(metro_for(app_dir, reuse=False)) as running:
        yield running


@pytest.fixture(scope="session")
def launch(entered, app_dir, metro):
    @contextmanager
    def launching(platform="ios", engine="node", *, stand_ins=(), offline=False, project=(app_dir, metro)):
        if engine == "hermes" and not HERMES.is_file():
            pytest.skip("needs Hermes from npm's hermes-engine-cli")
        app = DrivenApp(platform)
        with ExitStack() as stack:
            server = stack.enter_context(serve(app.accept, "127.0.0.1", 0, max_size=None))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            options = HostOptions(
                platform,
                port=server.socket.getsockname()[1],
                private=True,
                engine=HERMES if engine == "hermes" else None,
                stand_ins=(HERE / "driver.js", *stand_ins),
                offline=offline,
                on_event=app.events.append,
            )
            app.host = stack.enter_context(entered(run_host(*project, options)))
            app.await_run()
            yield app

    return launching


# Each further pair is a cold build of this app, and the end-to-end tests already run Android on Hermes.
@pytest.fixture(scope="module", params=["ios-node", pytest.param("android-hermes", marks=pytest.mark.soak)])
def app(request, launch):
    with launch(*request.param.split("-")) as running:
        yield running
