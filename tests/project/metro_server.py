"""An app's real Metro, started as a user starts it, on loopback and with a cache of its own."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from anyio.from_thread import start_blocking_portal

from rnmcp_cli.project.manifest import uses_expo
from rnmcp_cli.project.settings import settings_in
from rnmcp_cli.source import metro
from tests.support.lab import end_hub, free_port

RNMCP = Path(sys.executable).with_name("rnmcp")
RUNTIME_MARK = "hubProofHash"
# That one file, with none of its imports.
START_UP_MODULE = (
    "/node_modules/react-native/Libraries/Core/InitializeCore.bundle"
    "?platform=ios&dev=true&minify=false&shallow=true&modulesOnly=true"
)


class User:
    """Someone at a shell, with ports, a state folder and a Metro cache that nobody else has."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "tmp").mkdir(parents=True)
        self.env = {
            **os.environ,
            "HOME": str(folder),
            "XDG_CACHE_HOME": str(platformdirs.user_cache_path()),
            "TMPDIR": str(folder / "tmp"),
            "RNMCP_HOME": str(folder / "state"),
            "RNMCP_PORT": str(free_port()),
            "RCT_METRO_PORT": str(free_port()),
            "RNMCP_DEVICES": "off",
            "EXPO_OFFLINE": "1",
            "EXPO_NO_TELEMETRY": "1",
        }

    def run(self, cwd, *command, exit_code=0):
        done = subprocess.run(command, cwd=cwd, env=self.env, stdin=subprocess.DEVNULL, capture_output=True)
        output = (done.stdout + done.stderr).decode()
        assert exit_code in (None, done.returncode), output
        return output

    def rnmcp(self, cwd, *arguments, exit_code=0):
        return self.run(cwd, RNMCP, *arguments, exit_code=exit_code)

    @contextmanager
    def metro(self, app, *options):
        """Gives a function that fetches a path from it."""
        port = int(self.env["RCT_METRO_PORT"])
        cli, *own = ["expo", "--localhost"] if uses_expo(app) else ["react-native", "--host", "127.0.0.1"]
        command = [app / "node_modules/.bin" / cli, "start", "--port", str(port), *own, *options]
        with self.background(app, *command) as log:
            found = wait_until(lambda: asyncio.run(metro.metro_on(port)), log.read_text)

            def fetch(path):
                reply = asyncio.run(metro.request(found.url, path, seconds=500))
                assert reply.status == 200, reply.problem
                return reply.body.decode()

            yield fetch

    @contextmanager
    def background(self, cwd, *command):
        log = self.folder / f"{Path(command[0]).name}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                command,
                cwd=cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                process_group=0,
            )
        try:
            yield log
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()


@contextmanager
def new_user(folder):
    user = User(folder)
    try:
        yield user
    finally:
        with start_blocking_portal() as portal:
            end_hub(portal, settings_in(user.env, None))


def wait_until(condition, describe=str, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)
    return value
