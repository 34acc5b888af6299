"""The actions of `device` that start, stop or erase an app, and the wait for it to come back."""

import time
from collections.abc import Awaitable, Callable

from rnmcp_cli.commands.native.device_choice import own_app_ids
from rnmcp_cli.commands.native.order import Order
from rnmcp_cli.commands.native.outside_input import with_effects
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.devices.android.reverse import restore_reverse
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.client import BRIEF_CALL_SECONDS, CallLost
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project.footprint import has_footer
from rnmcp_cli.screen.quoting import count_of, one_line

# How long an app is waited for: one that was connected before, and one that was not.
RETURN_SECONDS = 60.0
ARRIVAL_SECONDS = 15.0
_IF_ABSENT = "take_screenshot shows what is on the device, and `logs` a crash."


async def list_apps(order: Order) -> Result:
    own, installed = await own_app_ids(order.session, order.device, order.app)
    lines = (f"\n  {one_line(each)}" + " (this project)" * (each in own) for each in installed)
    return Message(f"{count_of(len(installed), 'app')} on {order.device.info.id}{''.join(lines)}")


async def launch_app(order: Order) -> Result:
    app_id = await order.named_app()

    async def launch() -> str:
        await order.device.launch(app_id)
        return f"launched {app_id or 'the app'}"

    if order.app or not await order.is_own(app_id):
        return await with_effects(order.session, order.app, launch)
    return await _until_back(order, launch)


async def stop_app(order: Order) -> Result:
    await order.device.stop(app_id := await order.named_app())
    return Message(f"stopped {app_id} on {order.device.info.id}")


async def reload_app(order: Order) -> Result:
    async def reload() -> str:
        if order.app and not order.app_id and await _answers(order.app):
            await order.device.reload()
            return "reloaded"
        await order.device.stop(app_id := await order.named_app())
        await order.device.launch(app_id)
        return f"restarted {app_id}"

    if order.app_id and not await order.is_own(await order.named_app()):
        return Message(await reload())
    return await _until_back(order, reload)


async def _answers(app: App) -> bool:
    """An app whose JavaScript is stuck cannot reload itself."""
    try:
        await app.call("isBehind", seconds=BRIEF_CALL_SECONDS)
    except CallLost:
        return False
    return True


async def clear_data(order: Order) -> Result:
    if order.device.has_app_ids and not order.app_id:
        own, _ = await own_app_ids(order.session, order.device, order.app)
        example = own[0] if own else "com.example.app"
        raise UsageError(
            f"clear_data cannot be undone, so it needs the app's id: device clear_data {example}"
        )
    app_id = await order.named_app()

    async def clear() -> str:
        await order.device.clear_data(app_id)
        return order.done(f"erased the data of {app_id or 'the app'} on {order.device.info.id}")

    return Message(await clear()) if app_id else await _until_back(order, clear)


async def _until_back(order: Order, start: Callable[[], Awaitable[str]]) -> Result:
    """Only a new run of the app's JavaScript shows that it has started."""
    session, old, started = order.session, order.app and order.app.info, time.monotonic()
    runs = {app.run for app in session.hub.apps}
    project, host = (old.project, old.host) if old else (session.project, "")

    def is_new_run(app: AppInfo) -> bool:
        is_kin = (app.project, app.host, app.platform) == (project, host, order.device.info.platform)
        return is_kin and app.run not in runs

    await restore_reverse(session.settings.port)
    did = await start()
    if not (old or (session.app_dir and has_footer(session.app_dir))):
        return Message(did)
    new = await session.hub.wait_for_app(is_new_run, seconds := RETURN_SECONDS if old else ARRIVAL_SECONDS)
    if new is None:
        absence = f"{did}, but the app has not connected within {seconds:g} s. {_IF_ABSENT}"
        # One that was not connected before may be a release build, or be waiting for Metro's first bundle.
        if old:
            raise RnmcpError(absence)
        return Message(absence)
    if not await App(session.hub, new, session.secrets.learn).call("awaitFirstScreen"):
        raise RnmcpError(f"{did}, but the app has drawn nothing. `logs` shows an error that stopped it.")
    return Message(f"{did}; connected as {new.id} after {time.monotonic() - started:.1f} s")


async def open_url(order: Order) -> Result:
    session, device = order.session, order.device
    app_id = await order.app_if_known()

    async def open_link() -> str:
        await device.open_link(order.value, app_id)
        return f"opened {one_line(session.secrets.mask(order.value), 200)} on {device.info.id}"

    if order.app is None and app_id and await order.is_own(app_id):
        return await _until_back(order, open_link)
    return await with_effects(session, order.app, open_link)
