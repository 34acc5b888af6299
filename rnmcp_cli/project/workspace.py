"""Workspaces of npm, Yarn, pnpm, Bun and Nx: where one starts, and which folders belong to it."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.files import read_bytes, read_json_object, read_text

_PNPM_FILE = "pnpm-workspace.yaml"
_ROOT_MARKERS = (_PNPM_FILE, "nx.json", "lerna.json")
_NEVER_ENTERED = frozenset({"node_modules", "bower_components", "Pods", "DerivedData", "__pycache__"})
# Most of a workspace's folders lie below these, and none of them is an app.
_A_PACKAGES_OWN = frozenset({"src", "lib", "dist", "build", "assets", "ios", "android", "__tests__"})
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_PATTERNS = 10_000


def folders_up_to_root(folder: Path) -> list[Path]:
    """`folder` and those above it up to its workspace's or repository's root; itself if it has neither."""
    folders = [folder.resolve(), *folder.resolve().parents]
    for index, candidate in enumerate(folders):
        if index and is_personal_or_system(candidate):
            break
        if is_workspace_root(candidate) or os.path.lexists(candidate / ".git"):
            return folders[: index + 1]
    return folders[:1]


def workspace_root(folder: Path) -> Path | None:
    top = folders_up_to_root(folder)[-1]
    return top if is_workspace_root(top) else None


def is_personal_or_system(folder: Path) -> bool:
    """The home folder and those above it hold many projects, and are none themselves."""
    return folder == folder.parent or Path.home().resolve().is_relative_to(folder)


def is_workspace_root(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in _ROOT_MARKERS):
        return True
    manifest = folder / "package.json"
    # An unrelated manifest above the project may be broken, so only a likely one is parsed.
    is_likely = os.access(manifest, os.R_OK) and b'"workspaces"' in (read_bytes(manifest) or b"")
    return is_likely and "workspaces" in read_json_object(manifest)


def members(root: Path) -> list[Path]:
    """The folders that the workspace's globs match, less those that a negation takes out."""
    patterns = _without_braces(_declared_patterns(root))
    negations = [_segments(pattern[1:]) for pattern in patterns if pattern.startswith("!")]
    matched = {
        parts
        for pattern in patterns
        if not pattern.startswith("!")
        for parts in _expand(root, (), _segments(pattern))
    }
    return [
        root.joinpath(*parts)
        for parts in sorted(matched)
        if not any(_matches(parts, negation) for negation in negations)
    ]


def subfolders(folder: Path, *, follow_links: bool = False) -> list[str]:
    """Names of the folders that could hold a package of the user's own."""
    try:
        with os.scandir(folder) as entries:
            return sorted(
                entry.name
                for entry in entries
                if entry.name not in _NEVER_ENTERED
                and not entry.name.startswith(".")
                and entry.is_dir(follow_symlinks=follow_links)
            )
    except OSError:
        return []


def _declared_patterns(root: Path) -> list[str]:
    declared = _pnpm_settings(root / _PNPM_FILE) or read_json_object(root / "package.json").get("workspaces")
    if isinstance(declared, dict):
        declared = declared.get("packages")
    return [pattern for pattern in declared if isinstance(pattern, str)] if isinstance(declared, list) else []


def _pnpm_settings(file: Path) -> object:
    if not (text := read_text(file)):
        return None
    import yaml

    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError) as error:
        raise RnmcpError(f"{file} is not valid YAML: {error}\nCorrect it and try again.") from error


def _without_braces(patterns: list[str]) -> list[str]:
    pending, plain = list(patterns), list[str]()
    while pending:
        if len(pending) + len(plain) > _MAX_PATTERNS:
            raise RnmcpError(
                f"The workspace has over {_MAX_PATTERNS:,} globs. Name the app's folder instead."
            )
        pattern = pending.pop()
        if braces := _BRACES.search(pattern):
            pending += [pattern.replace(braces[0], choice, 1) for choice in braces[1].split(",")]
        else:
            plain.append(pattern)
    return plain


def _segments(pattern: str) -> list[str]:
    return [segment for segment in re.split(r"[/\\]", pattern) if segment not in ("", ".", "package.json")]


def _expand(root: Path, parts: tuple[str, ...], segments: Sequence[str]) -> Iterator[tuple[str, ...]]:
    # pathlib's glob would walk node_modules for `**`.
    if not segments:
        yield parts
    elif segments[0] == "**":
        yield from _expand(root, parts, segments[1:])
        folder = root.joinpath(*parts)
        is_member = bool(parts) and (folder / "package.json").is_file()
        for name in subfolders(folder):
            if not (is_member and name in _A_PACKAGES_OWN):
                yield from _expand(root, (*parts, name), segments)
    else:
        for name in subfolders(root.joinpath(*parts), follow_links=True):
            if fnmatchcase(name, segments[0]):
                yield from _expand(root, (*parts, name), segments[1:])


def _matches(parts: Sequence[str], segments: Sequence[str]) -> bool:
    if not segments:
        return not parts
    if segments[0] == "**":
        return any(_matches(parts[skipped:], segments[1:]) for skipped in range(len(parts) + 1))
    return bool(parts) and fnmatchcase(parts[0], segments[0]) and _matches(parts[1:], segments[1:])
