"""Turning the frames of runtime-js/app/record/stacks.js into files and lines, through Metro."""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.source import metro

MAX_REMEMBERED = 5_000
_METRO_SECONDS = 30.0
# What runtime-js/babel/annotate.cjs puts at the top of each of the app's files.
_STAMP = re.compile(rb'__rnmcp\.file\(("(?:[^"\\]|\\.)*"), ?"([0-9a-f]{16})"')
_PLUMBING = ("promise/", "@babel/runtime/", "metro-runtime/", "regenerator-runtime/", "scheduler/")

RawFrame = dict[str, Any]
_Key = tuple[object, ...]


class Running(NamedTuple):
    """Which code a stack is from."""

    run: str
    # How often Metro's bundle has changed since that run loaded it; None where that is not known.
    edits: int | None


@dataclass(frozen=True)
class Frame:
    name: str
    # From the app's folder, or from node_modules for a library. Empty where it is not known.
    file: str
    # None where Metro has not answered, or the file has changed since.
    line: int | None
    is_own: bool

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


# None for a frame that is no part of the story, or that Metro can no longer map.
_known: dict[_Key, Frame | None] = {}
_asking: set[asyncio.Task[None]] = set()


async def symbolicate(
    stacks: list[tuple[Running, list[RawFrame]]], app_dir: Path | None, seconds: float
) -> list[list[Frame]]:
    """What Metro has not answered in `seconds` has no line now, and is remembered for the next call."""
    if len(_known) > MAX_REMEMBERED:
        _known.clear()
    unknown: defaultdict[tuple[str, bool], dict[_Key, RawFrame]] = defaultdict(dict)
    for running, frames in stacks:
        has_moved = running.edits != 0
        for frame in frames:
            if (key := _key(running, frame)) not in _known and ("file" in frame or not has_moved):
                unknown[frame["script"], has_moved][key] = frame
    tasks = {asyncio.create_task(_learn(*script, frames, app_dir)) for script, frames in unknown.items()}
    for task in tasks:
        _asking.add(task)
        task.add_done_callback(_asking.discard)
    if tasks:
        await asyncio.wait(tasks, timeout=seconds)
    return [[shown for raw in frames if (shown := _frame(running, raw))] for running, frames in stacks]


def _key(running: Running, frame: RawFrame) -> _Key:
    if file := frame.get("file"):
        return (running.run, file["path"], file["hash"], file["offset"], frame["column"])
    return (running.run, frame["script"], frame["line"], frame["column"])


def _frame(running: Running, raw: RawFrame) -> Frame | None:
    unmapped = Frame(raw["name"], raw["file"]["path"], None, True) if "file" in raw else None
    return _known.get(_key(running, raw)) or unmapped


async def _learn(script: str, has_moved: bool, frames: dict[_Key, RawFrame], app_dir: Path | None) -> None:
    # A stack without lines is still an answer.
    with suppress(RnmcpError, ValueError, KeyError, TypeError):
        address = await _metro_of(script, app_dir)
        if address is None:
            return
        lines = {key: frame["line"] for key, frame in frames.items()}
        if has_moved:
            lines = _moved_lines(frames, await _stamp_lines(address, script))
            _known.update(dict.fromkeys(frames.keys() - lines.keys()))
        # Engines count columns from 1, and Metro from 0.
        stack = [
            {"file": script, "lineNumber": line, "column": max(0, frames[key]["column"] - 1)}
            for key, line in lines.items()
        ]
        reply = await metro.request(address, "/symbolicate", {"stack": stack}, _METRO_SECONDS)
        for key, mapped in zip(lines, json.loads(reply.body)["stack"], strict=True):
            _known[key] = _mapped_frame(frames[key], mapped)


async def _metro_of(script: str, app_dir: Path | None) -> str | None:
    """Only the port is taken from the app, whose name for this computer may mean nothing here."""
    if (port := urlsplit(script).port) and (found := await metro.metro_on(port)):
        return found.url
    return await metro.find_metro(app_dir) if app_dir and not port else None


async def _stamp_lines(address: str, script: str) -> dict[tuple[str, str], int]:
    """Where each of the app's files starts in the bundle as Metro has it now."""
    reply = await metro.request(address, "/" + script.split("/", 3)[3], seconds=_METRO_SECONDS)
    if reply.status != 200:
        raise RnmcpError(reply.problem)
    stamps, line, counted = {}, 1, 0
    for found in _STAMP.finditer(reply.body):
        line += reply.body.count(b"\n", counted, found.start())
        counted = found.start()
        stamps[json.loads(found[1]), found[2].decode()] = line
    return stamps


def _moved_lines(frames: dict[_Key, RawFrame], stamps: dict[tuple[str, str], int]) -> dict[_Key, int]:
    files = {key: frame["file"] for key, frame in frames.items()}
    return {
        key: start + file["offset"]
        for key, file in files.items()
        if (start := stamps.get((file["path"], file["hash"])))
    }


def _mapped_frame(raw: RawFrame, mapped: dict[str, Any]) -> Frame | None:
    file = str(mapped["file"]).replace("\\", "/")
    name = mapped.get("methodName") or raw["name"]
    if "file" in raw:
        path = raw["file"]["path"]
        is_same_file = f"/{file}".endswith("/" + path.replace("../", ""))
        return Frame(name, path, mapped["lineNumber"], True) if is_same_file else None
    _, marker, inside = file.rpartition("node_modules/")
    is_shown = marker and not mapped.get("collapse") and not inside.startswith(_PLUMBING)
    return Frame(name, marker + inside, mapped["lineNumber"], False) if is_shown else None
