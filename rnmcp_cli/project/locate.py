"""Finding the React Native app from wherever a command was started."""

from collections.abc import Iterable
from pathlib import Path

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.project import workspace
from rnmcp_cli.project.files import path_from
from rnmcp_cli.project.footprint import has_footer
from rnmcp_cli.project.manifest import is_app, uses_react_native

MAX_SEARCH_DEPTH = 4
MAX_SEARCHED_FOLDERS = 5_000


def find_app(start: Path) -> Path | None:
    """The one app that a command started in `start` is about, if that is clear."""
    try:
        folder = project_folder(start)
        apps = find_apps(folder) if folder else []
    except (RnmcpError, OSError):
        # A server must start even beside a half-written manifest; init and doctor name the file.
        return None
    if len(apps) > 1:
        apps = [app for app in apps if has_footer(app)]
    return apps[0] if len(apps) == 1 else None


def require_apps(named: Path | None, start: Path) -> list[Path]:
    """At least one app: the one that `--app` names, or those found from `start`."""
    if named is None:
        if apps := find_apps(start):
            return apps
        raise RnmcpError(
            f"Found no React Native app in {start} or below it. An app depends on react-native or expo, "
            "and has an app.json, a Metro config, native projects or a start script. "
            "Run this in one, or name it: --app DIR"
        )
    folder = named.expanduser().resolve()
    if not folder.is_dir():
        raise UsageError(f"--app names {named}, which is not a folder.")
    # The user's word outranks the signs that tell an app from a library, but not a workspace's own list.
    if is_app(folder) or (uses_react_native(folder) and not workspace.is_workspace_root(folder)):
        return [folder]
    if apps := [app for app in find_apps(folder) if app.is_relative_to(folder)]:
        return apps
    raise RnmcpError(
        f"{folder} is not a React Native app: no package.json there depends on react-native or expo."
    )


def one_app(named: Path | None, start: Path) -> Path:
    """As `find_app`, but an error says why none is clear."""
    apps = require_apps(named, start)
    apps = [app for app in apps if has_footer(app)] or apps
    if len(apps) > 1:
        raise several_apps(apps, start)
    return apps[0]


def several_apps(apps: list[Path], start: Path) -> RnmcpError:
    listed = "".join(f"\n  {path_from(start.resolve(), app)}" for app in apps)
    return RnmcpError(f"Found {len(apps)} apps and changed nothing. Choose one with --app DIR:{listed}")


def project_folder(given: Path) -> Path | None:
    """A committed client config names the app from the project's root, but may be started below it."""
    if given.is_absolute():
        return given if given.is_dir() else None
    here = Path.cwd()
    return next((base / given for base in (here, *here.parents) if (base / given).is_dir()), None)


def find_apps(start: Path) -> list[Path]:
    """The app around `start`; failing that the apps below it, or elsewhere in its project."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if is_app(folder) and not workspace.is_workspace_root(folder):
            return [folder]
        if workspace.is_workspace_root(folder) or workspace.is_personal_or_system(folder):
            break
    top = workspace.folders_up_to_root(start)[-1]
    if workspace.is_workspace_root(top):
        apps = _apps_among([top, *workspace.members(top)])
        if around := [app for app in apps if app != top and start.is_relative_to(app)]:
            return around[-1:]
        if apps:
            return [app for app in apps if app.is_relative_to(start)] or apps
    return _search_below(start) or (_search_below(top) if top != start else [])


def _apps_among(folders: Iterable[Path]) -> list[Path]:
    apps, unreadable = [], None
    for folder in folders:
        try:
            if is_app(folder):
                apps.append(folder.resolve())
        except RnmcpError as error:
            # Templates and test fixtures hold broken manifests; one matters only if it may hide the app.
            unreadable = unreadable or error
    if unreadable and not apps:
        raise unreadable
    return list(dict.fromkeys(apps))


def _search_below(top: Path) -> list[Path]:
    if workspace.is_personal_or_system(top):
        return []
    folders, level = list[Path](), [top]
    for _ in range(MAX_SEARCH_DEPTH):
        level = [folder / name for folder in level for name in workspace.subfolders(folder)]
        if len(folders) + len(level) > MAX_SEARCHED_FOLDERS:
            break
        folders += level
    apps = _apps_among(sorted(folders))
    return [app for app in apps if not any(other in app.parents for other in apps)]
