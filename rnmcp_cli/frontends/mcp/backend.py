"""The session behind a server. It is opened after the first answer, and commands are loaded with it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.protocol import Json

if TYPE_CHECKING:
    from rnmcp_cli.commands.dispatch import Reply
    from rnmcp_cli.commands.session import Session

# A client's first request is in the pipe before the server has loaded, and is answered within this time.
_HEAD_START_SECONDS = 0.1
# They tell why an action hangs, so they wait for none.
_OUT_OF_TURN = ("status", "logs")


class Backend:
    def __init__(self, project: Path | None) -> None:
        self._project = project or Path()
        self._session: Session | None = None
        self._opening = asyncio.Lock()
        self._turn = asyncio.Lock()
        self._resources = contextlib.AsyncExitStack()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async with self._resources:
            early = asyncio.create_task(self._open_early())
            try:
                yield self
            finally:
                early.cancel()

    async def session(self) -> "Session":
        """Raises RnmcpError while the settings are bad, and reads them afresh until they are not."""
        from rnmcp_cli.commands.session import Session
        from rnmcp_cli.frontends.presence import in_background, refresh_runtime, stay_connected
        from rnmcp_cli.project.locate import project_folder

        async with self._opening:
            if self._session is None:
                folder = project_folder(self._project.expanduser())
                if folder is None:
                    raise UsageError(
                        f"--project names {self._project}, which is not a folder. "
                        "Correct it in the AI client's config, or run `rnmcp init` again."
                    )
                session = await self._resources.enter_async_context(Session.started_in(folder))
                refresh_runtime(session)
                await self._resources.enter_async_context(in_background(stay_connected(session)))
                self._session = session
        return self._session

    async def dispatch(self, name: str, arguments: Json) -> "Reply":
        # The SDK cancels a handler again at every await, which would cut a command's own clean-up short.
        work = asyncio.create_task(self._dispatch(name, arguments))
        try:
            return await asyncio.shield(work)
        finally:
            work.cancel()

    async def _dispatch(self, name: str, arguments: Json) -> "Reply":
        from rnmcp_cli.commands.dispatch import dispatch
        from rnmcp_cli.commands.registry import APP_PARAMETER, find_command
        from rnmcp_cli.frontends.replies import refusal

        try:
            session, command = await self.session(), find_command(name)
        except RnmcpError as error:
            return refusal(error)
        # Clients send calls in batches. A read sent after an action is about what that action did.
        is_read = command.read_only and not arguments.get(APP_PARAMETER.name)
        if not (is_read and name in _OUT_OF_TURN):
            async with self._turn:
                if not is_read:
                    return await dispatch(session, name, arguments)
        return await dispatch(session, name, arguments)

    async def _open_early(self) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        # Each command reports it.
        with contextlib.suppress(RnmcpError):
            await self.session()
