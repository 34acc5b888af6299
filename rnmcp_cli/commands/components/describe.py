"""`describe_component`."""

import asyncio
import re
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Annotated

from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of, one_line
from rnmcp_cli.screen.values import Preview, inline, masked, plain
from rnmcp_cli.source.history import Commit, History, history_of

_MERGED_SHOWN = 8
_SAMPLE_WIDTH = 600


@dataclass
class Listing(Result):
    how_to_narrow = "pass a name, or a file's path"

    # Each has a name, a file, a line and how many are mounted.
    components: list[Json]

    def text(self) -> str:
        mounted = "; ×N are mounted" if any(each["mounted"] for each in self.components) else ""
        lines = [count_of(len(self.components), "component") + mounted]
        for file, group in groupby(self.components, lambda each: each["file"]):
            names = (each["name"] + f" ×{each['mounted']:,}" * bool(each["mounted"]) for each in group)
            lines.append(one_line(f"{file}: {', '.join(names)}"))
        return "\n".join(lines)


@dataclass
class Description(Result):
    how_to_narrow = "read the file"

    name: str
    defined_at: str
    # None where no app is connected.
    mounted: int | None
    used_at: list[str]
    usage: str
    # Where the type is from, in words.
    props_origin: str
    props_type: str
    samples: list[Preview]
    source: str
    history: History | None = None
    why_no_history: str | None = None

    def text(self) -> str:
        presence = "no app is connected" if self.mounted is None else f"{self.mounted or 'none'} mounted"
        used = f", from {', '.join(self.used_at)}" * bool(self.used_at)
        parts = [f"# {one_line(self.name)}", one_line(f"{self.defined_at}; {presence}{used}")]
        parts += ["## Usage", _fenced(self.usage), f"## Props ({self.props_origin})"]
        parts += [_fenced(self.props_type)] if self.props_type else []
        if self.samples:
            parts += [
                "## Sample props",
                _fenced("\n".join(inline(each, _SAMPLE_WIDTH) for each in self.samples)),
            ]
        if self.history or self.why_no_history:
            parts += [
                "## History",
                *(_history_lines(self.history) if self.history else [f"None. {self.why_no_history}"]),
            ]
        # Last, since it is what a reply that is too long can best do without.
        return "\n".join([*parts, "## Source", _fenced(self.source)])

    def data(self) -> Json:
        return {**asdict(self), "samples": list(map(plain, self.samples))}


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}tsx\n{code}\n{fence}"


def _history_lines(history: History) -> list[str]:
    def line(commit: Commit) -> str:
        said = f"{one_line(commit.author, 60)}: {one_line(commit.subject, 120)}"
        return f"- {commit.id} {commit.date} {said} (+{commit.added} -{commit.removed})"

    lines = ["- Changes that are not committed"] * history.is_modified
    for entry in history.entries:
        lines += [line(entry), *(f"  {line(each)}" for each in entry.merged[:_MERGED_SHOWN])]
        unshown = {"more": max(0, len(entry.merged) - _MERGED_SHOWN), "to other files": entry.merged_others}
        lines += [f"  - and {count_of(count, 'commit')} {what}" for what, count in unshown.items() if count]
    lines += [f"- … {history.older:,} older"] * bool(history.older)
    lines += ["- … the clone is shallow, so older history is missing"] * history.is_shallow
    people = (
        f"{one_line(each.name, 60)} ({count_of(each.lines, 'line')}, "
        f"{count_of(each.commits, 'commit')}, last {each.last})"
        for each in history.people
    )
    return [*lines, "", f"Who knows it best: {', '.join(people)}"]


@command(
    "describe_component PostRow", "describe_component PostRow --history", "describe_component", read_only=True
)
async def describe_component(
    session: Session,
    name: Annotated[str | None, "none lists them"] = None,
    history: Annotated[bool, "git history"] = False,
) -> Result:
    """A component's source, props type, usage line and live sample props. Needs no running app.

    Where two files use one name, pass `path/File.tsx:Name`. Only the app's own folder is read. See
    [components](components.md).
    """
    from rnmcp_cli.commands.components.choice import app_and_sources, choose_component, wire_of
    from rnmcp_cli.commands.components.masked_code import masked_code
    from rnmcp_cli.commands.components.usage import import_line, inferred_type, usage_line
    from rnmcp_cli.source.prop_types import props_type_of

    if history and not name:
        raise UsageError("`history` needs a name: describe_component PostRow --history")
    app, sources = await app_and_sources(session)
    if not name:
        found = await asyncio.to_thread(sources.components)
        counts = (
            await app.call("countInstances", components=[*map(wire_of, found)]) if app else [0] * len(found)
        )
        rows = zip(found, counts, strict=True)
        return Listing(
            [{"name": c.name, "file": c.file, "line": c.line, "mounted": count} for c, count in rows]
        )

    component = await choose_component(sources, name, app)
    parts = sources.parts_of(component)
    declared = props_type_of(sources, component.file, parts)
    live = await app.call("readInstances", **wire_of(component)) if app else {}
    samples = [masked(each, session.secrets) for each in live.get("samples", ())]
    samples = [each for each in samples if each["size"]]
    if declared.language:
        origin, written = declared.language, declared.text
    elif samples:
        origin, written = "inferred from live props; the source has no type", inferred_type(samples)
    elif declared.props:
        origin, written = "names only; the source has no type", ", ".join(p.name for p in declared.props)
    else:
        origin, written = "unknown; the source has no type" if declared.takes_props else "none", ""
    result = Description(
        component.name,
        component.place,
        live.get("count"),
        live.get("usedAt", []),
        f"{import_line(component)}\n{usage_line(component, declared.props, samples[0] if samples else None)}",
        origin,
        written,
        samples,
        "\n\n".join(masked_code(each, session.secrets) for each in parts.statements),
    )
    if history:
        try:
            result.history = await history_of(sources.app_dir, component.file)
        except RnmcpError as error:
            result.why_no_history = one_line(str(error))
    return result
