"""The doctor's look at the bundles that Metro really serves. A stale cache shows nowhere else."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from rnmcp_cli.link.credentials import pairing_for
from rnmcp_cli.link.protocol import AppInfo
from rnmcp_cli.project import footprint
from rnmcp_cli.project.files import read_json_object, short
from rnmcp_cli.project.findings import Finding, Verdict
from rnmcp_cli.project.manifest import metro_reset_command, metro_start_command, uses_expo
from rnmcp_cli.project.settings import Settings
from rnmcp_cli.source import metro

METRO, BUNDLE = "Metro", "Bundle"
BUILD_SECONDS = 600
_PLATFORMS = {"ios": "iOS", "android": "Android"}
# Expo rewrites this to the app's entry, with the transform options that a device would send.
_EXPO_ENTRY = ".expo/.virtual-metro-entry"
_NX_ENTRY = "src/main"


async def check_metro(app_dir: Path, apps: Sequence[AppInfo]) -> tuple[Finding, str | None]:
    """Also the address of this app's Metro, if it runs. A connected app knows its port."""
    own = [found for app in apps if (port := _port_of(app)) and (found := await metro.metro_on(port))]
    running = own or await metro.running_metros(app_dir)
    own = own or [found for found in running if found.serves(app_dir)]
    if own:
        return Finding(Verdict.OK, METRO, own[0].url), own[0].url
    seen = "not running for this app"
    for other in running:
        served = short(other.project) if other.project else "a folder that it does not name"
        seen += f"; the one at {other.url} serves {served}"
    fix = (
        f"Start it: `{metro_start_command(app_dir)}`, or with no device `rnmcp headless`. "
        "If it runs on a port of your choosing, set RCT_METRO_PORT."
    )
    return Finding(Verdict.NOTE if apps else Verdict.FAILED, METRO, seen, fix), None


async def check_bundles(
    url: str, app_dir: Path, settings: Settings, apps: Sequence[AppInfo]
) -> list[Finding]:
    """The bundles that the connected apps run; with none, both platforms', as each has its own cache."""
    token = pairing_for(settings.home, app_dir, settings.port)["token"]
    wanted = {app.platform: [_path_of(app)] for app in apps if _port_of(app)}
    wanted = wanted or {platform: _entry_paths(app_dir, platform) for platform in _PLATFORMS}
    replies = {platform: await _fetch(url, paths) for platform, paths in wanted.items()}
    # Many apps are made for one platform, and do not build for the other.
    broken = Verdict.NOTE if any(reply.status == 200 for reply in replies.values()) else Verdict.FAILED
    findings = []
    for platform, reply in replies.items():
        subject = f"{_PLATFORMS.get(platform, platform)} bundle"
        if reply.status != 200:
            seen = f"Metro cannot build it: {reply.problem.splitlines()[0][:300]}"
            findings.append(Finding(broken, subject, seen, "Correct that; Metro's own log has the rest."))
        elif token.encode() in reply.body:
            findings.append(Finding(Verdict.OK, subject, "holds the runtime"))
        else:
            findings.append(Finding(Verdict.FAILED, subject, *_why_not_in(reply.body, app_dir)))
    return findings


def _why_not_in(bundle: bytes, app_dir: Path) -> tuple[str, str]:
    restart = f"Stop Metro and run `{metro_reset_command(app_dir)}`."
    if f"{footprint.FOLDER}/{footprint.PAIRING}".encode() in bundle:
        return "holds the runtime with an old pairing: Metro missed the change", restart
    # A development bundle names the modules that it asks for, even an optional one that was not found.
    if footprint.RUNTIME_ENTRY.encode() in bundle:
        return (
            f"asks for the runtime, but Metro does not see {footprint.FOLDER}/",
            f"Take the folder out of `resolver.blockList` and Watchman's `ignore_dirs`. {restart}",
        )
    return "lacks the runtime: Metro's cache is stale", restart


async def _fetch(url: str, paths: list[str]) -> metro.Reply:
    """The first of `paths` that Metro knows; failing that, its answer to the likeliest."""
    replies = []
    for path in paths:
        replies.append(await metro.request(url, path, seconds=BUILD_SECONDS))
        if replies[-1].status != 404:
            return replies[-1]
    return replies[0]


def _entry_paths(app_dir: Path, platform: str) -> list[str]:
    main = read_json_object(app_dir / "package.json").get("main")
    entries = [_EXPO_ENTRY] if uses_expo(app_dir) else []
    named = [re.sub(r"^\./|\.[jt]sx?$", "", main)] if isinstance(main, str) else []
    entries += ["index", *named, _NX_ENTRY]
    return [f"/{entry}.bundle?platform={platform}&dev=true&minify=false" for entry in dict.fromkeys(entries)]


def _port_of(app: AppInfo) -> int | None:
    """The host in an app's address is as the device sees it, so only the port is of use here."""
    try:
        return urlsplit(app.bundle_url).port
    except ValueError:
        return None


def _path_of(app: AppInfo) -> str:
    address = urlsplit(app.bundle_url)
    return f"{address.path}?{address.query}"
