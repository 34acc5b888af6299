"""The AI clients: where each keeps its MCP servers, in what form, and the signs that it is in use."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.errors import UsageError, did_you_mean

_HOME_VARIABLE = "USERPROFILE" if sys.platform == "win32" else "HOME"


@dataclass(frozen=True)
class Client:
    name: str
    title: str
    # From the project's root, the files that it may read. The first that exists is used, or else the last.
    files: Callable[[Path], list[Path]]
    # Paths in the project or, with `~`, in the home folder.
    signs: tuple[str, ...]
    servers_key: str = "mcpServers"
    fixed_fields: Mapping[str, object] = field(default_factory=dict)
    env_key: str = "env"
    command_is_list: bool = False
    allows_comments: bool = True
    # How its config spells the home folder and the project's root, where it can.
    home: str | None = None
    root: str | None = None
    last_step: str = ""

    def file(self, root: Path) -> Path:
        files = self.files(root)
        return next((file for file in files if os.path.lexists(file)), files[-1])


def _in_project(*names: str) -> Callable[[Path], list[Path]]:
    return lambda root: [root / name for name in names]


def _settings_folder() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support"
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def _claude_desktop_files(_root: Path) -> list[Path]:
    name = "Claude/claude_desktop_config.json"
    # The packaged Windows app has a private copy of the roaming folder.
    packages = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "Packages"
    return [*sorted(packages.glob(f"Claude_*/LocalCache/Roaming/{name}")), _settings_folder() / name]


def _windsurf_files(_root: Path) -> list[Path]:
    renamed = (_settings_folder() if sys.platform == "win32" else Path.home() / ".config") / "devin"
    return [(renamed if renamed.is_dir() else Path.home() / ".codeium/windsurf") / "mcp_config.json"]


_STDIO = {"type": "stdio"}

_ALL = (
    Client(
        "cursor",
        "Cursor",
        _in_project(".cursor/mcp.json"),
        (".cursor", ".cursorrules", "~/.cursor"),
        home="${userHome}",
        root="${workspaceFolder}",
    ),
    Client(
        "claude-code",
        "Claude Code",
        _in_project(".mcp.json"),
        (".mcp.json", ".claude", "CLAUDE.md", "~/.claude", "~/.claude.json"),
        fixed_fields=_STDIO,
        allows_comments=False,
        home=f"${{{_HOME_VARIABLE}}}",
        root="${CLAUDE_PROJECT_DIR:-.}",
        last_step="approve the server when it asks",
    ),
    Client(
        "claude-desktop",
        "Claude Desktop",
        _claude_desktop_files,
        (),
        allows_comments=False,
        last_step="quit and reopen it",
    ),
    Client(
        "vscode",
        "VS Code",
        _in_project(".vscode/mcp.json"),
        (".vscode/mcp.json", "~/.vscode"),
        servers_key="servers",
        fixed_fields=_STDIO,
        home="${userHome}",
        root="${workspaceFolder}",
    ),
    Client(
        "codex",
        "Codex",
        _in_project(".codex/config.toml"),
        (".codex", "~/.codex"),
        servers_key="mcp_servers",
        # Codex passes on only the variables that it is told to.
        fixed_fields={"env_vars": ["ANDROID_HOME", "ANDROID_SDK_ROOT"]},
        last_step="trust this project",
    ),
    Client(
        "gemini",
        "Gemini CLI",
        _in_project(".gemini/settings.json"),
        (".gemini", "GEMINI.md", "~/.gemini/settings.json"),
        home=f"${{{_HOME_VARIABLE}}}",
        root=".",
        last_step="trust this folder",
    ),
    Client(
        "copilot",
        "Copilot CLI",
        _in_project(".github/mcp.json"),
        (".github/mcp.json", "~/.copilot"),
        fixed_fields={"type": "local", "tools": ["*"]},
        last_step="trust this folder",
    ),
    Client(
        "opencode",
        "OpenCode",
        _in_project("opencode.jsonc", "opencode.json"),
        ("opencode.json", "opencode.jsonc", ".opencode", "~/.config/opencode"),
        servers_key="mcp",
        fixed_fields={"type": "local", "enabled": True},
        env_key="environment",
        command_is_list=True,
        # It substitutes before it parses, so the backslashes of a Windows home would break the file.
        home=None if sys.platform == "win32" else "{env:HOME}",
        root=".",
    ),
    Client("windsurf", "Windsurf", _windsurf_files, (), last_step="refresh its MCP servers"),
    Client(
        "zed",
        "Zed",
        _in_project(".zed/settings.json"),
        (".zed", "~/.config/zed", "~/AppData/Roaming/Zed"),
        servers_key="context_servers",
    ),
    Client(
        "antigravity",
        "Antigravity",
        _in_project(".agents/mcp_config.json"),
        (".agents/mcp_config.json", "~/.gemini/antigravity", "~/.gemini/config", "~/.antigravity"),
        allows_comments=False,
    ),
)
CLIENTS = {client.name: client for client in _ALL}


def clients_named(names: Iterable[str]) -> list[Client]:
    wanted = [name for group in names for name in group.lower().replace(",", " ").split()]
    for name in wanted:
        if name not in CLIENTS:
            hint = did_you_mean(name, CLIENTS)
            raise UsageError(f"Unknown client {name!r}.{hint} The clients are {', '.join(CLIENTS)}.")
    return [CLIENTS[name] for name in dict.fromkeys(wanted)]


def detect_clients(root: Path) -> list[Client]:
    """Those that the project or this computer shows signs of; Cursor if none of them has a project file."""
    found = {client.name for client in _ALL if _is_in_use(client, root)}
    if all(not CLIENTS[name].signs for name in found):
        found.add("cursor")
    # Cursor reads this folder too, and Expo's template ships one, so it never displaces the default.
    if (root / ".vscode").is_dir():
        found.add("vscode")
    return [client for client in _ALL if client.name in found]


def is_outside_project(client: Client, root: Path) -> bool:
    """True also where a link leads out of the project."""
    return not client.file(root).resolve().is_relative_to(root)


def _is_in_use(client: Client, root: Path) -> bool:
    signs = [root / Path(sign).expanduser() for sign in client.signs] or [client.file(root).parent]
    return any(map(os.path.lexists, signs))
