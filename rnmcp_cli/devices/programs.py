"""Finding the programs that rnmcp runs. Editors start it with a PATH that holds few of them."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from rnmcp_cli.devices.releases import release_of
from rnmcp_cli.errors import RnmcpError

_SHARED_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "~/.local/bin",
    "/usr/bin",
)
_NODE_FOLDERS = (
    "$NVM_BIN",
    "$VOLTA_HOME/bin",
    "~/.volta/bin",
    "$NVM_SYMLINK",
    "$ProgramFiles/nodejs",
    "$ProgramFiles/Volta",
    "$FNM_DIR/aliases/default/bin",
    "~/.local/share/fnm/aliases/default/bin",
    "~/Library/Application Support/fnm/aliases/default/bin",
    "~/.local/share/mise/shims",
    "~/.asdf/shims",
)
_OWN_FOLDERS = {
    "node": _NODE_FOLDERS,
    "npm": _NODE_FOLDERS,
    "adb": (
        "$ANDROID_HOME/platform-tools",
        "$ANDROID_SDK_ROOT/platform-tools",
        "~/Library/Android/sdk/platform-tools",
        "~/Android/Sdk/platform-tools",
        "$LOCALAPPDATA/Android/Sdk/platform-tools",
    ),
}

_INSTALL_NODE = {
    "darwin": "brew install node",
    "win32": "winget install OpenJS.NodeJS.LTS",
    "linux": "nvm install --lts",
}
_INSTALL = {
    "node": _INSTALL_NODE,
    "npm": _INSTALL_NODE,
    "adb": {
        "darwin": "brew install --cask android-platform-tools",
        "win32": "winget install Google.PlatformTools",
        "linux": "sudo apt install adb",
    },
    "idb": {"darwin": "brew install facebook/fb/idb"},
    "xcrun": {"darwin": "open macappstore://apps.apple.com/app/id497799835"},
}


def find_program(name: str) -> Path | None:
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(_usual_folders(name)))
    return Path(found).absolute() if found else None


def require_program(name: str) -> Path:
    if program := find_program(name):
        return program
    command = install_command(name)
    advice = f"Install it: {command}" if command else "It exists only on macOS."
    raise RnmcpError(f"{name} is not on PATH or in its usual places. {advice}")


def install_command(name: str) -> str | None:
    """None where this system cannot have the program."""
    return _INSTALL[name].get(sys.platform if sys.platform in ("darwin", "win32") else "linux")


def environment_for(program: Path) -> dict[str, str]:
    """The environment with the program's folder first on PATH: npm and Metro look for `node` there."""
    return {**os.environ, "PATH": os.pathsep.join([str(program.parent), os.environ.get("PATH", os.defpath)])}


def _usual_folders(name: str) -> Iterator[str]:
    is_node = name in ("node", "npm")
    nvm = _nvm_folders() if is_node else []
    # Homebrew does not link its versioned formulas, such as node@22, into its bin folder.
    kegs = [
        keg for top in ("/opt/homebrew", "/usr/local") for keg in Path(top).glob("opt/node@*/bin") if is_node
    ]
    for folder in (*_OWN_FOLDERS.get(name, ()), *nvm, *_SHARED_FOLDERS, *sorted(kegs, reverse=True)):
        path = Path(os.path.expandvars(str(folder))).expanduser()
        if path.is_absolute():
            yield str(path)


def _nvm_folders() -> list[Path]:
    """nvm's default release first, then the newest."""
    nvm = Path(os.environ.get("NVM_DIR") or Path.home() / ".nvm")
    alias = nvm / "alias" / "default"
    default = release_of(alias.read_text(errors="replace")) if alias.is_file() else ()

    def preference(folder: Path) -> tuple[bool, tuple[int, ...]]:
        release = release_of(folder.parent.name)
        return release[: len(default)] == default, release

    return sorted(nvm.glob("versions/node/v*/bin"), key=preference, reverse=True)
