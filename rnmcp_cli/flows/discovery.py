"""From the paths given to `rnmcp test` to the flows that it runs."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from rnmcp_cli.errors import UsageError
from rnmcp_cli.flows.document import FlowError
from rnmcp_cli.flows.model import SUFFIXES, Flow
from rnmcp_cli.flows.outcomes import FlowOutcome
from rnmcp_cli.flows.reading import read_file
from rnmcp_cli.project.files import short
from rnmcp_cli.screen.quoting import printable

_NOT_SEARCHED = (".", "_", "node_modules")


async def find_flows(paths: list[Path], variables: Mapping[str, str]) -> list[Flow | FlowOutcome]:
    """In the order given, and by name within a folder. A file that is refused is an outcome already."""
    found: dict[Path, Flow | FlowOutcome] = {}
    named: set[Path] = set()
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112 (Path's raises for a long name)
        files = sorted(_files_below(path)) if is_folder else [path]
        if not files:
            raise UsageError(f"{path} holds no flow: no file in it ends in .yaml or .yml.")
        for file in files:
            real = Path(os.path.realpath(file))
            named |= {real} if not is_folder or file.parent == path else set()
            if real not in found:
                found[real] = await _read(file, variables)
    # A file in a subfolder that a flow includes is a part of that flow, and no test by itself.
    parts = {part for flow in found.values() if isinstance(flow, Flow) for part in flow.includes} - named
    return [flow for file, flow in found.items() if file not in parts]


def _files_below(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"Cannot read {error.filename}: {error.strerror}.")

    for folder, subfolders, names in os.walk(top, onerror=refuse):
        subfolders[:] = [name for name in subfolders if not name.startswith(_NOT_SEARCHED)]
        wanted = (
            name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith(_NOT_SEARCHED)
        )
        yield from (Path(folder, name) for name in wanted)


async def _read(file: Path, variables: Mapping[str, str]) -> Flow | FlowOutcome:
    try:
        return await read_file(file, variables)
    except FlowError as error:
        return FlowOutcome(
            printable(file.stem), printable(short(file.absolute())), problem=printable(str(error))
        )
