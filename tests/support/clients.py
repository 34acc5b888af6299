"""rnmcp as its users start it: a real process, from a script or from a real MCP client."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mcp import Client, StdioServerParameters

from rnmcp_cli.project.settings import Settings
from tests.support.lab import Project, end_hub, free_port
from tests.support.terminal import Terminal

RNMCP = str(Path(sys.executable).with_name("rnmcp"))
# The selector and state lines that the README's reader types first, and a part of each answer.
FIRST_LINES = {
    """query_selector "Button[title='로그인']\"""": "Button#login",
    'query_selector "TextInput#email"': "TextInput#email",
    'query_selector "View > Text"': "안녕하세요",
    "state LoginScreen": "loading: false",
}


def rnmcp(project, *words, stdin=b"", program=RNMCP, **environment):
    done = subprocess.run(
        [program, *words],
        cwd=project.folder,
        env={**project.environment, **environment},
        input=stdin,
        capture_output=True,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def repl(project):
    return Terminal([RNMCP, "repl"], project.folder, project.environment)


@dataclass
class Server:
    portal: object
    client: Client
    pid: int

    def start_call(self, tool, /, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def ok(self, tool, /, **arguments):
        return text_of(self.start_call(tool, **arguments), is_error=False)

    def fails(self, tool, /, **arguments):
        return text_of(self.start_call(tool, **arguments), is_error=True)


def text_of(call, is_error):
    result = call.result(60)
    assert result.is_error is is_error, result.content[0].text
    assert result.structured_content is None
    return result.content[0].text


@contextmanager
def serve(project, *options, mode="auto", cwd=None, extensions=None):
    """`mode` is "legacy" to open with `initialize`, and "auto" to open with `server/discover`."""
    with tempfile.NamedTemporaryFile("r") as pid_file:
        # The client does not tell which process it started.
        launch = StdioServerParameters(
            command="sh",
            args=["-c", 'echo $$ > "$0"; exec "$@"', pid_file.name, RNMCP, "serve", *map(str, options)],
            cwd=cwd or project.folder,
            env=project.environment,
        )
        with project.portal.wrap_async_context_manager(
            Client(launch, mode=mode, extensions=extensions)
        ) as client:
            yield Server(project.portal, client, int(pid_file.read()))


class _Unbuilt(Project):
    @property
    def environment(self):
        return {**os.environ, "RNMCP_HOME": str(self.settings.home), "RNMCP_PORT": str(self.settings.port)}


@contextmanager
def project_with_no_app(portal, top):
    """An empty folder, with a home and a port of its own."""
    (top / "work").mkdir()
    settings = Settings(home=top / "home", port=free_port())
    try:
        yield _Unbuilt(portal, top / "work", settings, metro=None)
    finally:
        end_hub(portal, settings)


def waiting_code(name):
    """JavaScript that waits until `globalThis[name]()` is called, and counts how often it was run."""
    return f"""globalThis.{name}Runs = (globalThis.{name}Runs || 0) + 1;
        await new Promise((resolve) => {{ globalThis.{name} = resolve; }})""".replace("\n", " ")


def runs_of(driver, name):
    return int(driver.ok("evaluate", code=f"globalThis.{name}Runs || 0"))
