"""The doctor's round: each link from the Babel config to a connected app, in the order that they depend."""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.client import HubClient
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project import bundle_checks, link_checks, setup_checks, toolchain
from rnmcp_cli.project.files import short
from rnmcp_cli.project.findings import Finding, Verdict, first_failure
from rnmcp_cli.project.settings import Settings, load_settings, settings_file


async def diagnose(app_dir: Path, root: Path) -> AsyncIterator[Finding]:
    """Changes no file of the project. In one that is set up, it starts a hub for the app to connect to."""
    try:
        settings = load_settings(app_dir)
    except RnmcpError as error:
        yield Finding.from_error("Settings", error)
        return
    if file := settings_file(app_dir):
        yield Finding(Verdict.OK, "Settings", short(file))
    on_disk = list(_check_files(app_dir, settings))
    for finding in (*on_disk, *setup_checks.check_clients(app_dir, root, settings)):
        yield finding
    client = HubClient(settings.home, settings.port, settings.lan)
    try:
        async for finding in _check_running(client, app_dir, settings, first_failure(on_disk)):
            yield finding
    finally:
        await client.close()


def _check_files(app_dir: Path, settings: Settings) -> Iterator[Finding]:
    tools = [toolchain.check_node(), toolchain.check_react_native(app_dir)]
    yield from tools
    try:
        babel = setup_checks.check_footer(app_dir)
    except RnmcpError as error:
        babel = Finding.from_error(setup_checks.BABEL, error)
    if babel.verdict is Verdict.FAILED:
        yield babel
        yield from (
            Finding.skipped(name, babel.subject) for name in (setup_checks.RUNTIME, setup_checks.PAIRING)
        )
        return
    try:
        folder = setup_checks.check_folder(app_dir, settings)
    except RnmcpError as error:
        folder = [Finding.from_error(setup_checks.RUNTIME, error)]
    can_load = not first_failure([*tools, folder[0]])
    yield (setup_checks.check_with_babel(app_dir) if can_load else None) or babel
    yield from folder


async def _check_running(
    client: HubClient, app_dir: Path, settings: Settings, broken: Finding | None
) -> AsyncIterator[Finding]:
    apps: list[AppInfo] = []
    try:
        port = await link_checks.check_port(client, settings, start_hub=not broken)
        apps = await link_checks.connected_apps(client, app_dir)
    except RnmcpError as error:
        port = Finding.from_error(link_checks.PORT, error)
    yield port
    metro, url = await bundle_checks.check_metro(app_dir, apps)
    yield metro
    if url and not broken:
        try:
            bundles = await bundle_checks.check_bundles(url, app_dir, settings, apps)
        except RnmcpError as error:
            bundles = [Finding.from_error(bundle_checks.BUNDLE, error)]
    else:
        bundles = [Finding.skipped(bundle_checks.BUNDLE, (broken or metro).subject)]
    for finding in (*bundles, *toolchain.check_device_programs(), *await link_checks.check_devices()):
        yield finding
    # Building the bundles takes long enough for an app to have come or gone.
    apps = await link_checks.connected_apps(client, app_dir)
    cause = broken or first_failure([port, metro, *bundles])
    for finding in link_checks.check_apps(client, app_dir, settings, apps):
        yield Finding.skipped(finding.subject, cause.subject) if cause and not apps else finding
