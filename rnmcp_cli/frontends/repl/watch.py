"""`watch`: logs, requests or a component's state, as they happen."""

from collections.abc import AsyncIterator, Sequence

from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import CALL_SECONDS, AppGone, CallLost
from rnmcp_cli.screen.quoting import printable

# What can be watched -> the runtime's kinds of event that may bring news of it.
WATCHED = {"logs": ["log", "problem"], "network": ["request"], "state": ["state"]}
WATCH_USAGE = "watch logs | watch network | watch state NAME"

_WAIT_MS = 5_000


async def watch(session: Session, words: Sequence[str]) -> AsyncIterator[str]:
    """Goes on until it is cancelled, through reloads of the app."""
    subject, target = _read_request(words)
    app = await session.app()
    since = await _next_event(app, subject, 0, wait_ms=0)
    # A name that matches nothing is refused now, rather than watched in silence.
    await _lines_since(session, subject, target, since, since)
    yield printable(f"watching {' '.join(words)}; Ctrl-C stops")
    while True:
        try:
            now = await _next_event(app, subject, since, _WAIT_MS)
            if lines := await _lines_since(session, subject, target, since, now):
                yield printable("\n".join(lines))
            since = now
        except (AppGone, CallLost):
            yield "lost the app; waiting for it"
            app, earlier = await _app_once_back(session), app
            since = since if app.info.run == earlier.info.run else 0
            yield "the app is back"


def _read_request(words: Sequence[str]) -> tuple[str, str]:
    subject = words[0].lower() if words else ""
    if subject not in WATCHED or len(words) != (2 if subject == "state" else 1):
        raise UsageError(f"Say what to follow: {WATCH_USAGE}")
    return subject, words[-1]


async def _next_event(app: App, subject: str, since: int, wait_ms: int) -> int:
    seconds = CALL_SECONDS + wait_ms / 1000
    answer = await app.call("awaitEvent", seconds=seconds, since=since, kinds=WATCHED[subject], ms=wait_ms)
    return int(answer["now"])


async def _lines_since(session: Session, subject: str, target: str, since: int, until: int) -> list[str]:
    from rnmcp_cli.commands.debugging import logs, state
    from rnmcp_cli.commands.traffic import network

    if subject == "state":
        return await state.lines_since(session, since, until, target)
    if subject == "logs":
        return await logs.lines_since(session, since, until)
    return await network.lines_since(session, since, until)


async def _app_once_back(session: Session) -> App:
    while not await session.candidates():
        await session.hub.roster_change()
    return await session.app()
