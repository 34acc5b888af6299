"""Proof that an edit landed: the running code against the disk."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import AppGone, CallLost
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.source.freshness import changed_files, last_saved
from rnmcp_cli.source.metro import without_colours

# How long after a save Fast Refresh may still be on its way.
REFRESH_SECONDS = 3.0
_RECHECK_SECONDS = 0.03
_MAX_NAMED = 5

_running: WeakKeyDictionary[App, Json] = WeakKeyDictionary()


async def staleness(session: Session) -> list[str]:
    """Empty when the running code matches the disk."""
    app = await session.app()
    return _warnings(session, app, *await _compare(app))


def _warnings(session: Session, app: App, code: Json, changed: dict[str, float]) -> list[str]:
    if code["buildError"]:
        problem = without_colours(code["buildError"]).strip().partition("\n")[0].rstrip(": ")
        if app.folder:
            problem = problem.replace(f"{app.folder}/", "")
        return [
            f"Metro cannot build, so the app runs older code: {one_line(session.secrets.mask(problem), 300)}"
        ]
    if not changed:
        # The innermost, since the files that import it have failed with it.
        threw = [one_line(path, 200) for path in code["threw"] if path in code["hashes"]][-1:]
        return [
            f"{path} threw while it loaded, so its new code is not running. See `logs`." for path in threw
        ]
    names = [one_line(path, 200) for path in sorted(changed)[:_MAX_NAMED]]
    more = f" and {len(changed) - len(names):,} more" if len(changed) > len(names) else ""
    if not code["isListening"]:
        advice = "The app has lost Metro. Start Metro, then `device reload`."
    elif _is_on_its_way(code, changed):
        advice = "Fast Refresh may be on its way; check again."
    else:
        advice = "Fast Refresh is off or missed it; `device reload` loads it."
    return [f"The app runs an older {', '.join(names)}{more} than is on disk. {advice}"]


async def await_refresh(session: Session) -> None:
    """Lets an edit that was saved a moment ago land first. Otherwise it costs what `staleness` does."""
    deadline = time.monotonic() + REFRESH_SECONDS
    is_due = _is_on_its_way(*await _compare(await session.app()))
    while is_due and time.monotonic() < deadline:
        await asyncio.sleep(_RECHECK_SECONDS)
        # An edit that Fast Refresh cannot apply reloads the app.
        with suppress(AppGone, CallLost):
            is_due = _is_on_its_way(*await _compare(await session.app()))


async def staleness_after_refresh(session: Session) -> list[str]:
    app = await session.app()
    compared = await _compare(app)
    if not _is_on_its_way(*compared):
        return _warnings(session, app, *compared)
    await await_refresh(session)
    return await staleness(session)


async def catch_up(session: Session) -> None:
    """For a command that reads the app: old code's answer would pass for the edit's."""
    for line in await staleness_after_refresh(session):
        session.notify(line)


async def last_edit(session: Session) -> float:
    """When one of the files that the app runs was last saved, in seconds since 1970."""
    app = await session.app()
    code, _ = await _compare(app)
    return last_saved(app.folder, code["hashes"]) if app.folder else 0


def _is_on_its_way(code: Json, changed: dict[str, float]) -> bool:
    is_recent = any(time.time() - saved < REFRESH_SECONDS for saved in changed.values())
    return (is_recent or code["isRenderDue"]) and code["isListening"] and not code["buildError"]


async def _compare(app: App) -> tuple[Json, dict[str, float]]:
    before = _running.get(app, {})
    # The hashes come only when they have changed.
    code = _running[app] = {**before, **await app.call("runningCode", known=before.get("version"))}
    return code, changed_files(app.folder, code["hashes"]) if app.folder else {}
