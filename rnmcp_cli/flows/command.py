"""`run_flow`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from rnmcp_cli.commands.history.trail import MAX_TAKEN
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.protocol import Json

if TYPE_CHECKING:
    from rnmcp_cli.flows.model import Flow


@dataclass
class Ran(Result):
    how_to_narrow = "run fewer steps that read the app in one call"

    lines: list[str]
    flow: Json
    pngs: list[bytes]

    def text(self) -> str:
        return "\n".join(self.lines)

    def data(self) -> Json:
        return self.flow

    def images(self) -> Sequence[bytes]:
        return self.pngs

    def has_failed(self) -> bool:
        return bool(self.flow["status"] != "passed")


@command(
    """run_flow '[{"type_text": {"target": "#email", "text": "a@b.c"}}, {"tap": "#login"}]'""",
    "run_flow flows/login.yaml",
    "run_flow --save flows/login.yaml",
    destructive=True,
)
async def run_flow(
    session: Session,
    steps: Annotated[list[dict[str, Any]] | None, '[{"tap":"#save"},{"expect":{"text":"Saved"}}]'] = None,
    path: Annotated[str | None, "flow file"] = None,
    save: Annotated[str | None, ".yaml to write the steps so far to"] = None,
    mocks: Annotated[bool, "save responses too"] = True,
    last: Annotated[int | None, "save only this many", Between(1, MAX_TAKEN)] = None,
) -> Result:
    """Run many tools in one call, stopping at the first failure; or save what was done as a CI test.

    Every step is checked before the first one runs. The answer has what each step that reads the app said,
    the requests, routes and errors, and the screen at the end. Mocks set in `steps` stay, and those of a
    file end with it. With `steps` and `save`, the flow is saved if they pass. A path starts at the current
    folder, or at the app's where that is outside it. See [flows](flows.md).
    """
    from rnmcp_cli.flows import saving
    from rnmcp_cli.flows.answer import answer_lines, images_of
    from rnmcp_cli.flows.isolation import mocks_restored
    from rnmcp_cli.flows.model import STEPS_WAIT_MS
    from rnmcp_cli.flows.runner import RunOptions, run

    if steps is not None and path is not None:
        raise UsageError('Pass steps or path, not both. A step can include a file: {"include": "login.yaml"}')
    if save is None and (last is not None or not mocks):
        raise UsageError("mocks and last go with save.")
    if steps is None and path is None and save is None:
        raise UsageError('run_flow needs steps, path or save. For example: run_flow [{"tap": "#login"}]')
    folder = _folder_of(session)
    if save is not None:
        saving.check_destination(session, _file(folder, save))
        if steps is None and path is None:
            return await saving.save(session, _file(folder, save), mocks, last)

    flow = await _read(steps, path, folder)
    options = RunOptions(folder / "results", with_screenshot=False)
    if flow.file:
        async with mocks_restored(session):
            outcome = await run(session, flow, options)
    else:
        flow.wait_ms = STEPS_WAIT_MS if flow.wait_ms is None else flow.wait_ms
        outcome = await run(session, flow, options)
    ran = Ran(await answer_lines(session, outcome), outcome.data(), images_of(outcome))
    if save is not None and ran.has_failed():
        ran.lines.insert(1, "nothing was saved")
    elif save is not None:
        saved = await saving.save(session, _file(folder, save), mocks, last)
        ran.lines.insert(1, saved.text())
        ran.flow["saved"] = saved.data()
    return ran


def _folder_of(session: Session) -> Path:
    """An editor starts its servers wherever it likes, such as in the home folder."""
    here, app = Path.cwd().resolve(), session.app_dir
    is_in_project = (
        app is None or here.is_relative_to(app) or (app.is_relative_to(here) and (here / ".git").exists())
    )
    return here if is_in_project or app is None else app


def _file(folder: Path, name: str) -> Path:
    if "\0" in name:
        raise UsageError("A path cannot hold a zero byte.")
    return folder / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for an unknown user)


async def _read(steps: Sequence[object] | None, path: str | None, folder: Path) -> "Flow":
    from rnmcp_cli.flows.model import SUFFIXES
    from rnmcp_cli.flows.reading import read_file, read_steps

    match steps:
        case None:
            return await read_file(_file(folder, path or ""), {})
        # What the shell gives for a word that is no JSON list.
        case [str(word)] if word.lower().endswith(SUFFIXES) and ": " not in word:
            return await read_file(_file(folder, word), {})
        case [str(text)] if ":" in text:
            return await read_steps(text, folder, {})
    return await read_steps([*steps], folder, {})
