"""`profile_renders`."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from rnmcp_cli.commands.components.render_causes import Reason
from rnmcp_cli.commands.freshness import await_refresh
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of, name_or_quote, one_line

_REASONS_SHOWN = 4
_GONE_SHOWN = 8


@dataclass
class Renders:
    name: str
    # None for a library's component.
    source: str | None
    # Mounts included.
    renders: int
    mounts: int
    wasted: int
    own_ms: float
    reasons: list[Reason]
    # In the previous run, if there was one.
    renders_before: int | None = None
    wasted_before: int | None = None

    @classmethod
    def read(cls, told: Json) -> Self:
        merged: dict[tuple[str, bool], Reason] = {}
        for each in told["reasons"]:
            reason = Reason.read(each, told["isMemo"])
            if (same := merged.setdefault((reason.cause, reason.wasted), reason)) is not reason:
                same.count += reason.count
        reasons = [*merged.values(), *([Reason.of_remounts(told["remounts"])] if told["remounts"] else [])]
        # The app tells only so many combinations of causes apart.
        if untold := told["updates"] - sum(each["count"] for each in told["reasons"]):
            reasons.append(Reason(untold, "other combinations of causes, not judged", wasted=False))
        reasons.sort(key=lambda reason: (not reason.wasted, -reason.count))
        wasted = sum(reason.count for reason in reasons if reason.wasted)
        renders = told["mounts"] + told["updates"]
        return cls(told["name"], told.get("source"), renders, told["mounts"], wasted, told["ms"], reasons)

    @property
    def key(self) -> str:
        """Without the line, which the very edit that is being judged may move."""
        return f"{self.name} {(self.source or '').rpartition(':')[0]}"

    def lines(self) -> list[str]:
        counts = [count_of(self.renders, "render") + _was(self.renders_before, self.renders)]
        if self.wasted or self.wasted_before:
            counts.append(f"{self.wasted:,} wasted{_was(self.wasted_before, self.wasted)}")
        if self.mounts:
            counts.append(count_of(self.mounts, "mount"))
        head = f"{name_or_quote(self.name)}: {', '.join(counts)}, {self.own_ms:.1f} ms"
        rest = sum(reason.count for reason in self.reasons[_REASONS_SHOWN:])
        return [
            f"{head}  {one_line(self.source or '(library)')}",
            *(reason.line() for reason in self.reasons[:_REASONS_SHOWN]),
            *([f"  {rest:,}× other causes"] if rest else []),
        ]


def _was(before: int | None, now: int) -> str:
    return "" if before in (None, now) else f" (was {before:,})"


@dataclass
class Profile(Result):
    how_to_narrow = "lower `limit`"

    is_running: bool
    seconds: float
    commits: int
    renders: int
    wasted: int
    own_ms: float
    components: list[Renders]
    left_out: int
    # The previous run's totals, and under "gone" the renders of each component that has none now.
    previous: Json | None

    def text(self) -> str:
        state = "so far, still recording" if self.is_running else "stopped"
        lines = [f"{_totals(vars(self))}; {self.seconds:.1f} s, {state}"]
        if self.previous:
            lines.append(f"previous run: {_totals(self.previous)}")
            if gone := [f"{name_or_quote(name)} (was {count:,})" for name, count in self.previous["gone"]]:
                more = f", {len(gone) - _GONE_SHOWN} more" * (len(gone) > _GONE_SHOWN)
                lines.append(f"no longer rendering: {', '.join(gone[:_GONE_SHOWN])}{more}")
        lines += [line for component in self.components for line in component.lines()]
        if self.left_out:
            lines.append(f"… {count_of(self.left_out, 'more component')}; raise `limit`.")
        return "\n".join(lines)


def _totals(run: Json) -> str:
    return (
        f"{count_of(run['renders'], 'render')} in {count_of(run['commits'], 'commit')}, "
        f"{run['wasted']:,} wasted, {run['own_ms']:.1f} ms"
    )


@command("profile_renders start", "profile_renders report", "profile_renders start --highlight")
async def profile_renders(
    session: Session,
    action: Literal["start", "report", "stop"] = "report",
    library: Annotated[bool, "start: also libraries' components"] = False,
    highlight: Annotated[bool, "start: flash renders on screen"] = False,
    limit: Annotated[int, Between(1, 500)] = 15,
) -> Result:
    """Who rendered, how often, how long and why; wasted renders first, with the fix. start, act, then stop.
    Compares with the previous run.

    `report` answers like `stop` and goes on recording. A render counts once React commits it, so StrictMode's
    second call does not. Times are each component's own, at the speed of a development build. See
    [components](components.md).
    """
    app = await session.app()
    if action == "start":
        await await_refresh(session)
        if ended := await app.call("startProfile", library=library, highlights=highlight):
            _judge(session, app, ended, False, limit)
        return Message("Recording renders. Use the app, then `profile_renders stop`.")
    if library or highlight:
        raise UsageError("`library` and `highlight` go with start: profile_renders start --library")
    told = await app.call("readProfile", stop=action == "stop")
    if told is None:
        raise RnmcpError("Nothing is being recorded; a reload ends a recording. Run: profile_renders start")
    return _judge(session, app, told, action == "report", limit)


def _judge(session: Session, app: App, told: Json, is_running: bool, limit: int) -> Profile:
    components = sorted(
        map(Renders.read, told["components"]), key=lambda each: (-each.wasted, -each.renders, -each.own_ms)
    )
    totals = {
        name: sum(getattr(each, name) for each in components) for name in ("renders", "wasted", "own_ms")
    }
    totals["commits"] = told["commits"]
    counts: dict[str, list[int]] = {}
    for each in components:
        renders, wasted = counts.get(each.key, (0, 0))
        counts[each.key] = [renders + each.renders, wasted + each.wasted]
    previous = None
    if earlier := _exchange(session, app, told, {"id": told["id"], "totals": totals, "counts": counts}):
        for each in components:
            each.renders_before, each.wasted_before = earlier["counts"].get(each.key, (0, 0))
        gone = [
            [key.partition(" ")[0], was[0]] for key, was in earlier["counts"].items() if key not in counts
        ]
        previous = {**earlier["totals"], "gone": gone}
    left_out = max(0, len(components) - limit)
    seconds = told["ms"] / 1000
    return Profile(
        is_running, seconds, **totals, components=components[:limit], left_out=left_out, previous=previous
    )


def _exchange(session: Session, app: App, told: Json, run: Json) -> Json | None:
    """Keeps this run and returns the one before. On disk, since a fix may need a reload in between."""
    name = f"{app.info.project}-{app.info.platform}{'-library' * told['library']}.json"
    file = session.settings.home / "profiles" / name
    earlier = None
    with suppress(OSError, ValueError, LookupError, TypeError):
        earlier = next(
            (each for each in json.loads(file.read_bytes()) if each and each["id"] != run["id"]), None
        )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([run, earlier]))
    except OSError as error:
        session.notify(f"This run cannot be kept for a comparison: {error.strerror}: {file}")
    return earlier
