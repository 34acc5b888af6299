"""What a server or shell does by itself, between commands: keep the app's way to the hub open."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine

from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.android.reverse import keep_reversed
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import footprint

_RETRY_SECONDS = 2.0

# Told of each change, with why there is no hub or else an empty text.
Observer = Callable[[str], None]


def refresh_runtime(session: Session) -> None:
    if session.app_dir is None:
        return
    try:
        session.notify(*footprint.refresh(session.app_dir, session.settings))
    except RnmcpError as error:
        session.notify(str(error))


async def stay_connected(session: Session, observe: Observer = lambda problem: None) -> None:
    """Runs until cancelled. With a hub always up, an app has joined it by the time a command comes."""
    async with in_background(keep_reversed(session.settings.port)):
        while True:
            try:
                await session.hub.connect()
            except RnmcpError as error:
                observe(str(error))
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                observe("")
                await session.hub.roster_change()


@contextlib.asynccontextmanager
async def in_background(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        # A fault that ended it early is not to pass unseen.
        if not task.cancelled():
            task.result()
