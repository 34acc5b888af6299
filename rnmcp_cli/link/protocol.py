"""What goes over the wire. runtime-js/app/connection.js is the other half.

A frame is a line of JSON (the head), then a JSON body. The hub reads heads and passes bodies on
unread, so a large reply costs it one copy.
"""

import json
from dataclasses import dataclass
from typing import Any

VERSION = 1

APP_PATH = "/app"
CONTROL_PATH = "/control"
VERSION_HEADER = "X-Rnmcp-Protocol"
PROJECT_HEADER = "X-Rnmcp-Project"
TOKEN_HEADER = "X-Rnmcp-Token"
SERVER_NAME = "rnmcp-hub"

MAX_FRAME_BYTES = 32 * 2**20
MAX_HEAD_CHARS = 4096
MAX_KEPT_CHARS = 4 * 2**20

# An app redials every second, so by this age a hub has met every running app.
APP_ARRIVAL_SECONDS = 2.0
# How long an app that has just left is expected back: the time of a reload.
RELOAD_SECONDS = 5.0

Json = dict[str, Any]


class MalformedFrame(ValueError):
    pass


def encode(head: Json, body: str = "null") -> str:
    return f"{json.dumps(head)}\n{body}"


def decode(frame: str | bytes) -> tuple[Json, str]:
    if not isinstance(frame, str) or (end := frame.find("\n", 0, MAX_HEAD_CHARS)) < 0:
        raise MalformedFrame("no head line")
    return parse_object(frame[:end]), frame[end + 1 :]


def parse_object(text: str) -> Json:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedFrame("not JSON") from error
    if not isinstance(value, dict):
        raise MalformedFrame("not an object")
    return value


@dataclass(frozen=True)
class AppInfo:
    """A connected app. `run` changes with each reload; `id` is what a user passes as `app`."""

    id: str
    project: str
    run: str
    platform: str
    react_native: str
    # What Platform.constants says of the hardware: the model on Android, the idiom on iOS.
    model: str
    os_version: str
    bundle_url: str
    fabric: bool
    # The id of the headless host that runs the app; empty on a simulator or phone.
    host: str
    # Started for one test or preview, and so never picked unless it is named.
    private: bool
    over_lan: bool

    @property
    def scope(self) -> str:
        """Whose mock rules and last errors it has. A private host shares none with its project."""
        return self.host if self.private else self.project
