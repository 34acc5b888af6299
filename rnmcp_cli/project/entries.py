"""The entry that makes a client start `rnmcp serve`: writing one, and reading what one would run."""

import os
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.project.clients import Client

Entry = dict[str, object]

# These decide the pairing, and an editor does not see what is set in a shell.
PAIRING_VARIABLES = ("RNMCP_PORT", "RNMCP_HOME", "XDG_STATE_HOME")


@dataclass(frozen=True)
class Launch:
    """An entry with the client's variables filled in."""

    program: str
    project: Path | None
    env: dict[str, str]


def own_command() -> list[str]:
    """An absolute command for this installation: a GUI's PATH is short, and no index has our name."""
    script = shutil.which("rnmcp", path=sysconfig.get_path("scripts"))
    if Path(sys.argv[0]).stem == "rnmcp":
        script = shutil.which(sys.argv[0]) or script
    if not script:
        return [sys.executable, "-m", "rnmcp_cli"]
    # pipx and uv link it into this folder, which is the same for each teammate and outlives an upgrade.
    link = shutil.which("rnmcp", path=Path.home() / ".local/bin")
    return [os.path.abspath(link if link and Path(link).samefile(script) else script)]  # noqa: PTH100


def entry_for(client: Client, root: Path, app_dir: Path, present: Entry) -> Entry:
    """`present` with its command renewed. The user's own fields stay as they are."""
    program, *arguments = own_command()
    program = _spelled(Path(program), Path.home(), client.home)
    arguments += ["serve", "--project", _spelled(app_dir, root, client.root)]
    command: Entry = {"command": program, "args": arguments}
    if client.command_is_list:
        command = {"command": [program, *arguments]}
    entry = {**client.fixed_fields, **present, **command}
    if variables := {name: _portable(name, client) for name in PAIRING_VARIABLES if os.environ.get(name)}:
        entry[client.env_key] = {**_variables(client, present), **variables}
    return entry


def launch_of(client: Client, root: Path, entry: Entry) -> Launch:
    command, arguments = entry.get("command", ""), entry.get("args")
    words = [
        *(command if isinstance(command, list) else [command]),
        *(arguments if isinstance(arguments, list) else []),
    ]
    parts = (part for word in map(str, words) for part in word.split("=", word.startswith("--project=")))
    program, *rest = [_filled_in(part, client, root) for part in parts] or [""]
    project = rest[rest.index("--project") + 1] if "--project" in rest[:-1] else None
    env = {name: _filled_in(str(value), client, root) for name, value in _variables(client, entry).items()}
    return Launch(program, (root / project).resolve() if project else None, env)


def is_portable(client: Client, root: Path, entry: Entry) -> bool:
    """Whether a teammate can use the entry as it is, once it is committed."""
    program = Path(launch_of(client, root, entry).program)
    return bool(client.home and client.root) and program.is_relative_to(Path.home())


def _variables(client: Client, entry: Entry) -> Entry:
    variables = entry.get(client.env_key)
    return variables if isinstance(variables, dict) else {}


def _portable(name: str, client: Client) -> str:
    value = os.environ[name]
    if name == "RNMCP_PORT":
        return value.strip()
    return _spelled(Path(value).expanduser().absolute(), Path.home(), client.home)


def _spelled(path: Path, base: Path, variable: str | None) -> str:
    if variable is None or not path.is_relative_to(base) or base == base.parent:
        return str(path)
    return variable if path == base else f"{variable}/{path.relative_to(base).as_posix()}"


def _filled_in(word: str, client: Client, root: Path) -> str:
    for variable, folder in ((client.home, Path.home()), (client.root, root)):
        if variable and (word == variable or word.startswith(f"{variable}/")):
            return str(folder) + word.removeprefix(variable)
    return word
