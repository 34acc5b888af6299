"""Native crashes of an app in a simulator. macOS files their reports with its own."""

import contextlib
import json
import time
from collections.abc import Container
from pathlib import Path

from rnmcp_cli.devices.device import Crash
from rnmcp_cli.link.protocol import Json

_FOLDER = "Library/Logs/DiagnosticReports"


def read_crashes(udid: str, app_ids: Container[str], seconds: float) -> list[Crash]:
    crashes = []
    for file in (Path.home() / _FOLDER).glob("*.ips"):
        # Reports of other kinds share the folder and the ending, and one may be half written.
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            if (written := file.stat().st_mtime) < time.time() - seconds:
                continue
            # A line of JSON about the app, then one more document.
            head, _, body = file.read_text("utf-8", "replace").partition("\n")
            if json.loads(head).get("bundleID") in app_ids and udid in body:
                crashes.append(_crash(written, json.loads(body)))
    return sorted(crashes)


def _crash(at: float, report: Json) -> Crash:
    exception = report["exception"]
    notes = [note for notes in report.get("asi", {}).values() for note in notes]
    summary = "; ".join([f"{exception['type']} ({exception.get('signal', 'no signal')})", *notes])
    frames = report.get("lastExceptionBacktrace") or report["threads"][report["faultingThread"]]["frames"]
    return Crash(at, summary, [_frame(frame, report["usedImages"]) for frame in frames])


def _frame(frame: Json, images: list[Json]) -> str:
    place = f" {frame['sourceFile']}:{frame.get('sourceLine')}" if "sourceFile" in frame else ""
    image = images[frame["imageIndex"]].get("name", "?")
    return f"{image} {frame.get('symbol') or hex(frame['imageOffset'])}{place}"
