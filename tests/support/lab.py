"""The example app with the scenarios of tests/apps/lab, on a real Metro, and a way to drive it."""

import json
import os
import shutil
import signal
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

import pytest

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.commands.dispatch import dispatch
from rnmcp_cli.commands.registry import find_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.headless import HostOptions, copy_app, metro_for, run_host
from rnmcp_cli.devices.headless.packages import installed_packages
from rnmcp_cli.frontends.syntax import parse_arguments
from rnmcp_cli.frontends.words import split_line
from rnmcp_cli.link.handshake import NoHub, join_hub
from rnmcp_cli.project import footprint
from rnmcp_cli.project.settings import Settings
from tests.support.releases import example_on

REPOSITORY = Path(__file__).parents[2]
APPS = REPOSITORY / "tests" / "apps"
HERMES = REPOSITORY / "node_modules/hermes-engine-cli/linux64-bin/hermes"
PATIENCE_S = 60
RELEASE = os.environ.get("RNMCP_TEST_RELEASE", "")
IS_ON_EXPO = RELEASE.startswith("expo")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def place_of(screen, mark):
    """`screens/File.js:12`, for the line of a scenario that ends in the comment `// mark`."""
    lines = (APPS / "lab" / "screens" / screen).read_text().split("\n")
    [number] = (number for number, line in enumerate(lines, 1) if line.endswith(f"// {mark}"))
    return f"screens/{screen}:{number}"


def copy_lab(folder):
    """RNMCP_TEST_RELEASE puts it on one of the other releases of React Native, or on Expo."""
    source = (
        example_on(RELEASE, folder.with_name(f"{folder.name}-source")) if RELEASE else TEMPLATES / "example"
    )
    copy_app(source, folder)
    shutil.copytree(APPS / "lab", folder, dirs_exist_ok=True)
    shutil.copytree(REPOSITORY / "node_modules/axios", folder / "node_modules/axios")
    web_view = installed_packages(APPS / "webview", "the WebView scenario") / "node_modules"
    shutil.copytree(web_view / "react-native-webview", folder / "node_modules/react-native-webview")
    if RELEASE:
        # The WebView library's source needs the example's own release to build.
        next((folder / "screens").glob("Native.*")).unlink()
    loaders = "".join(
        f"  {file.stem}: () => require('./{file.name}'),\n"
        for file in sorted((folder / "screens").glob("*.*"))
    )
    (folder / "screens" / "index.js").write_text(f"export const screens = {{\n{loaders}}};\n")
    return folder


@dataclass
class Project:
    """An app that is set up, with its Metro, and a home and a hub port of its own."""

    portal: object
    folder: Path
    settings: Settings
    metro: object

    @property
    def environment(self):
        """For an rnmcp process that is to work on this project."""
        own = {
            "RNMCP_HOME": self.settings.home,
            "RNMCP_PORT": self.settings.port,
            "RCT_METRO_PORT": self.metro.port,
        }
        return {**os.environ, **{name: str(value) for name, value in own.items()}}

    @contextmanager
    def launch(self, platform="ios", engine="node", *, private=True, settings=None, **options):
        """A private app is seen only by its own driver; any other also by serve, repl and call."""
        if engine == "hermes" and not HERMES.is_file():
            pytest.skip("needs Hermes from npm's hermes-engine-cli")
        settings = settings or self.settings
        events = []
        options = HostOptions(
            platform,
            port=settings.port,
            private=private,
            engine=HERMES if engine == "hermes" else None,
            **{"on_event": events.append, **options},
        )
        enter = self.portal.wrap_async_context_manager
        with enter(Session(self.folder, settings)) as session:
            self.portal.call(session.hub.connect)
            with enter(run_host(self.folder, self.metro, options)) as host:
                self.portal.call(session.choose, host.id, PATIENCE_S)
                yield Driver(self, session, host, platform, engine, events)


@contextmanager
def running_project(portal, folder, home, port=None):
    settings = Settings(home=home, port=port or free_port())
    footprint.set_up(folder, settings)
    with ExitStack() as stack:
        stack.callback(end_hub, portal, settings)
        metro = stack.enter_context(portal.wrap_async_context_manager(metro_for(folder, reuse=False)))
        yield Project(portal, folder, settings, metro)


def end_hub(portal, settings):
    """It is detached, and would otherwise outlive the tests by ten minutes."""
    with suppress(NoHub):
        hub = portal.call(join_hub, settings.home, settings.port)
        portal.call(hub.socket.close)
        os.kill(hub.pid, signal.SIGTERM)


@dataclass
class Driver:
    """Runs commands as every front end does. A command is a REPL line, with keyword arguments added."""

    project: Project
    session: Session
    host: object
    platform: str
    engine: str
    events: list

    def reply(self, line, /, **arguments):
        name, *words = split_line(line)
        typed = parse_arguments(find_command(name.text), words)
        return self.project.portal.call(dispatch, self.session, name.text, {**typed, **arguments})

    def ok(self, line, /, **arguments):
        reply = self.reply(line, **arguments)
        assert reply.exit_code == 0, reply.text
        return reply.text

    def fails(self, line, /, **arguments):
        reply = self.reply(line, **arguments)
        assert reply.exit_code != 0, reply.text
        assert "failed inside rnmcp" not in reply.text and "runtime in the app failed" not in reply.text, (
            reply.text
        )
        return reply.text

    def data(self, line, /, **arguments):
        reply = self.reply(line, **arguments)
        assert reply.exit_code == 0, reply.text
        return reply.data()

    def call(self, method, /, **params):
        """A method of the runtime itself."""

        async def calling():
            return await (await self.session.app()).call(method, **params)

        return self.project.portal.call(calling)

    def show(self, scenario, **props):
        self.ok(
            "evaluate",
            code=f"lab.seen.length = 0; await lab.show({json.dumps(scenario)}, {json.dumps(props)})",
        )

    def seen(self):
        """What the scenario has noted in `lab.seen` since the last look."""
        text = self.ok("evaluate", code="encodeURIComponent(JSON.stringify(lab.seen.splice(0)))")
        return json.loads(unquote(json.loads(text)))

    def reload(self):
        """Starts the app's JavaScript afresh, on the example's first screen."""
        before = self.project.portal.call(self.session.app).info
        self.reply("evaluate", code="void __rnmcpHeadless.call('reload', {})")
        hub = self.session.hub
        self.project.portal.call(
            hub.wait_for_app, lambda app: app.host == before.host and app.run != before.run, PATIENCE_S
        )
        eventually(lambda: self.call("status")["hasRendered"])

    @contextmanager
    def second_caller(self):
        """Another session on the same app, which knows nothing of what this one did."""
        portal = self.project.portal
        with portal.wrap_async_context_manager(
            Session(self.project.folder, self.session.settings)
        ) as session:
            portal.call(session.choose, self.host.id, PATIENCE_S)
            yield replace(self, session=session)

    def log_in(self):
        self.ok("type_text #email demo@example.com")
        self.ok("type_text #password password123")
        return self.ok("tap #login")
