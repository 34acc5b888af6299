"""Settings: the environment, then the project's rnmcp.toml, then the defaults."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import platformdirs

from rnmcp_cli.errors import RnmcpError, closest
from rnmcp_cli.project.files import read_text
from rnmcp_cli.project.workspace import folders_up_to_root

DEFAULT_PORT = 12300
SETTINGS_FILE = "rnmcp.toml"


@dataclass(frozen=True)
class Settings:
    home: Path
    port: int = DEFAULT_PORT
    lan: bool = False
    mask_secrets: bool = True
    stand_ins: tuple[Path, ...] = ()


@dataclass(frozen=True)
class _Kind:
    wanted: str
    accepts: Callable[[Any], bool]
    convert: Callable[[Any, Path], object] = lambda value, file: value


def _existing_files(names: list[str], file: Path) -> tuple[Path, ...]:
    paths = tuple(file.parent / name for name in names)
    for path in paths:
        if not path.is_file():
            raise RnmcpError(f"{file} names {path}, which is not a file. Paths start at that file's folder.")
    return paths


_PORT = _Kind(
    "a whole number from 1 to 65535, without quotes", lambda value: type(value) is int and 0 < value < 65536
)
_SWITCH = _Kind("true or false, without quotes", lambda value: isinstance(value, bool))
_FILES = _Kind(
    'a list of paths, such as ["stand-ins.js"]',
    lambda value: isinstance(value, list) and all(isinstance(name, str) for name in value),
    _existing_files,
)

# The last part of each key is the field of Settings that it sets.
KEYS = {"port": _PORT, "lan": _SWITCH, "mask_secrets": _SWITCH, "headless.stand_ins": _FILES}


def load_settings(app_dir: Path | None) -> Settings:
    return settings_in(os.environ, app_dir)


def settings_in(environment: Mapping[str, str], app_dir: Path | None) -> Settings:
    home = Path(environment.get("RNMCP_HOME") or platformdirs.user_state_dir("rnmcp"))
    file = settings_file(app_dir) if app_dir else None
    settings = Settings(home=home.expanduser().absolute(), **(_read_fields(file) if file else {}))
    if port := environment.get("RNMCP_PORT", "").strip():
        if not (port.isdecimal() and len(port) <= 5 and _PORT.accepts(int(port))):
            raise RnmcpError(f"RNMCP_PORT is {port!r}. Set it to {_PORT.wanted}, or unset it.")
        return replace(settings, port=int(port))
    return settings


def settings_file(app_dir: Path) -> Path | None:
    """The nearest rnmcp.toml, in the app or above it up to the workspace's or repository's root."""
    files = (folder / SETTINGS_FILE for folder in folders_up_to_root(app_dir))
    return next((file for file in files if file.is_file()), None)


def _read_fields(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        entries = list(_flatten(tomllib.loads(read_text(file))))
    except tomllib.TOMLDecodeError as error:
        raise RnmcpError(f"{file} is not valid TOML: {error}. Correct that line.") from error
    except RecursionError as error:
        raise RnmcpError(f"{file} is nested too deeply. The keys are {', '.join(KEYS)}.") from error
    fields = {}
    for key, value in entries:
        if key not in KEYS:
            raise RnmcpError(f"{file} has an unknown key, {key!r}. {_suggestion(key)}")
        kind = KEYS[key]
        if not kind.accepts(value):
            raise RnmcpError(f"{file}: {key} is {value!r:.60}, but must be {kind.wanted}.")
        fields[key.rpartition(".")[2]] = kind.convert(value, file)
    return fields


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and prefix + name not in KEYS:
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _suggestion(mistyped: str) -> str:
    keys_by_name = {key.rpartition(".")[2]: key for key in KEYS}
    close = closest(mistyped.rpartition(".")[2], keys_by_name, 1)
    if not close:
        return f"The keys are {', '.join(KEYS)}."
    table, _, name = keys_by_name[close[0]].rpartition(".")
    if table:
        return f"Did you mean {name}, under [{table}]?"
    return f"Did you mean {name}, above the first [table]?" if "." in mistyped else f"Did you mean {name}?"
