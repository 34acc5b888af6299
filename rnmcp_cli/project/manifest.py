"""What a folder's package.json and installed packages say about it."""

import os
import re
from pathlib import Path
from typing import Any

from rnmcp_cli.project.files import read_json_object

_APP_FILE = re.compile(r"app\.json|app\.config\.[cm]?[jt]s|metro\.config\.\w+|ios|android|package\.json")
_NATIVE_APP_FILES = ("ios/Podfile", "android/app")
_LOCK_FILES = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "package-lock.json": "npm",
}
_STARTS_AN_APP = re.compile(r"(\w+=\S* |npx |cross-env )*(expo|react-native) (start|run[-:](ios|android))\b")


def is_app(folder: Path) -> bool:
    """Libraries, web apps and workspace roots depend on React Native too, so that alone is not enough."""
    try:
        names = {name for name in os.listdir(folder) if _APP_FILE.fullmatch(name)}  # noqa: PTH208
    except OSError:
        return False
    if not names:
        return False
    manifest = read_json_object(folder / "package.json")
    needed = _dependencies(manifest)
    has_metro_config = any(name.startswith("metro.") for name in names)
    has_app_config = any(name.startswith("app.") for name in names)
    if (
        "react-native"
        in _table(manifest, "peerDependencies").keys() - _table(manifest, "dependencies").keys()
    ):
        return False
    if not needed & {"react-native", "expo"}:
        # Nx keeps every dependency in the root's manifest.
        return has_metro_config and has_app_config
    return (
        has_metro_config
        or (has_app_config and "next" not in needed)
        or any(os.path.lexists(folder / name) for name in _NATIVE_APP_FILES)
        or any(_STARTS_AN_APP.match(str(script)) for script in _table(manifest, "scripts").values())
    )


def uses_react_native(folder: Path) -> bool:
    return bool(_dependencies(read_json_object(folder / "package.json")) & {"react-native", "expo"})


def uses_expo(app_dir: Path) -> bool:
    if uses_react_native(app_dir):
        return "expo" in _dependencies(read_json_object(app_dir / "package.json"))
    return "expo" in read_json_object(app_dir / "app.json") or any(app_dir.glob("app.config.*"))


def is_es_module_package(folder: Path) -> bool:
    """Node reads a `.js` file by the nearest manifest's `type`."""
    manifests = (parent / "package.json" for parent in (folder, *folder.parents))
    nearest = next((manifest for manifest in manifests if manifest.is_file()), None)
    return nearest is not None and read_json_object(nearest).get("type") == "module"


def installed_version(app_dir: Path, package: str) -> str | None:
    """Read from the package itself: the app's manifest may say only `*` or `catalog:`."""
    for folder in (app_dir, *app_dir.parents):
        if version := read_json_object(folder / "node_modules" / package / "package.json").get("version"):
            return str(version)
    return None


def metro_start_command(app_dir: Path) -> str:
    return "npx expo start" if uses_expo(app_dir) else "npx react-native start"


def metro_reset_command(app_dir: Path) -> str:
    return f"{metro_start_command(app_dir)} {'--clear' if uses_expo(app_dir) else '--reset-cache'}"


def install_packages_command(app_dir: Path) -> str:
    folders = (app_dir, *app_dir.parents)
    managers = (name for folder in folders for lock, name in _LOCK_FILES.items() if (folder / lock).is_file())
    return f"{next(managers, 'npm')} install"


def _dependencies(manifest: dict[str, Any]) -> set[str]:
    return {*_table(manifest, "dependencies"), *_table(manifest, "devDependencies")}


def _table(manifest: dict[str, Any], key: str) -> dict[str, Any]:
    value = manifest.get(key)
    return value if isinstance(value, dict) else {}
