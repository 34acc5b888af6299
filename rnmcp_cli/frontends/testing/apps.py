"""The app that each flow of `rnmcp test` runs on: the connected one, or a fresh headless one."""

import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from rnmcp_cli.commands.dispatch import run_command
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.mocks import mock_lines
from rnmcp_cli.devices.headless import HostEvent, HostOptions, metro_for, run_host
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.isolation import mocks_restored
from rnmcp_cli.flows.model import Flow
from rnmcp_cli.frontends.headless import the_app
from rnmcp_cli.frontends.presence import refresh_runtime
from rnmcp_cli.project import footprint
from rnmcp_cli.project.settings import load_settings
from rnmcp_cli.screen.quoting import count_of

# Gives a flow a session of its own, and what to await before its first step that needs the app.
Prepare = Callable[[Flow, AsyncExitStack], Awaitable[tuple[Session, Callable[[], Awaitable[None]]]]]


@asynccontextmanager
async def headless_apps(platform: str | None, say: Callable[[str], None]) -> AsyncIterator[Prepare]:
    app_dir = the_app()
    settings = load_settings(app_dir)
    if not footprint.has_footer(app_dir):
        raise RnmcpError(f"{app_dir} is not set up, so no step could reach it. Run: rnmcp init")
    notices = footprint.refresh(app_dir, settings)

    async def prepare(flow: Flow, stack: AsyncExitStack) -> tuple[Session, Callable[[], Awaitable[None]]]:
        session = await stack.enter_async_context(Session(app_dir, settings))
        session.awaited_host = host_id = uuid.uuid4().hex[:12]
        await stack.enter_async_context(mocks_restored(session))

        def hear(event: HostEvent) -> None:
            if event.kind == "missing":
                session.notify(f"{event.text} is native code with no stand-in in the headless host.")

        async def start() -> None:
            options = HostOptions(
                platform or flow.platform or "ios",
                settings.port,
                private=True,
                stand_ins=settings.stand_ins,
                on_event=hear,
                id=host_id,
            )
            await stack.enter_async_context(run_host(app_dir, metro, options))
            await (await session.choose_host(host_id)).call("awaitFirstScreen")

        return session, start

    async with Session(app_dir, settings) as keeper:
        # A port that is taken is better heard of before Metro's first build than after it.
        await keeper.hub.connect()
        async with metro_for(app_dir) as metro:
            say(
                "Started Metro. Its first build can take a minute."
                if metro.pid
                else f"Using Metro at {metro.url}"
            )
            # They ask for a restart of Metro, which one that has only just started does not need.
            for notice in () if metro.pid else notices:
                say(notice)
            yield prepare


@asynccontextmanager
async def connected_apps(
    platform: str | None, choice: str | None, reload: bool, say: Callable[[str], None]
) -> AsyncIterator[Prepare]:
    async def prepare(flow: Flow, stack: AsyncExitStack) -> tuple[Session, Callable[[], Awaitable[None]]]:
        session = await stack.enter_async_context(Session(keeper.app_dir, keeper.settings))
        await _choose(session, flow, platform or flow.platform, choice)
        if rules := await mock_lines(session):
            session.notify(
                f"{count_of(len(rules), 'mock')} from before this run also applied: {'; '.join(rules[:3])}"
            )
        await stack.enter_async_context(mocks_restored(session))

        async def start() -> None:
            if reload:
                await run_command(session, "device", {"action": "reload"})

        return session, start

    async with Session.started_in(Path.cwd()) as keeper:
        refresh_runtime(keeper)
        for notice in keeper.take_notices():
            say(notice)
        await keeper.hub.connect()
        yield prepare


async def _choose(session: Session, flow: Flow, platform: str | None, choice: str | None) -> None:
    if choice:
        await session.choose(choice)
        return
    if not await session.candidates() and platform in flow.app_ids:
        try:
            await run_command(session, "device", {"action": "launch", "value": flow.app_ids[platform]})
        except RnmcpError as error:
            raise RnmcpError(f"{error}\nWith --headless, the flows need no device.") from error
        await session.hub.wait_for_app(lambda app: app in session.connected(), flow.connection_ms / 1000)
    apps = await session.candidates()
    # A test taps and types, so another project's app is never taken in the place of this one's.
    own = [app for app in apps if session.project in (None, app.project)]
    fitting = [app for app in own if platform in (None, app.platform)]
    if len(fitting) == 1:
        await session.choose(fitting[0].id)
        return
    listed = "".join(f"\n  {session.describe(app)}" for app in fitting or apps)
    if fitting:
        raise RnmcpError(f"{len(fitting)} apps are connected. Choose one with --app:{listed}")
    if apps:
        wanted = f"No {platform} app" if own else "No app of this project"
        raise RnmcpError(
            f"{wanted} is connected. Pass --headless, or choose one of these with --app:{listed}"
        )
    first = next(
        (
            step
            for step in (*flow.setup, *flow.steps)
            if not step.label.startswith(("network_mock", "mockNetwork"))
        ),
        None,
    )
    if first and first.label.startswith(("launch", "device launch")):
        return
    try:
        await session.app()
    except RnmcpError as error:
        raise RnmcpError(f"{error}\nWith --headless, the flows need no device.") from error
