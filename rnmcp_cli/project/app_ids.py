"""The ids that a project's app is installed under: its Android package and its iOS bundle id."""

import re
from dataclasses import dataclass
from pathlib import Path

from rnmcp_cli.project.files import read_bytes
from rnmcp_cli.project.manifest import uses_expo

_EXPO_GO = {"android": "host.exp.exponent", "ios": "host.exp.Exponent"}
_ID = r"([A-Za-z][\w-]*(?:\.[\w-]+)+)"
_QUOTED_ID = rf"""["'`]{_ID}["'`]"""
# Gradle files and app.config are programs, so only an id that is written out is found.
_DECLARATIONS = {
    "android": (
        ("android/app/build.gradle*", rf"\bapplicationId\s*[=(]?\s*{_QUOTED_ID}"),
        ("app.json", rf'"package"\s*:\s*{_QUOTED_ID}'),
        ("app.config.*", rf"""\bpackage["']?\s*:\s*{_QUOTED_ID}"""),
    ),
    "ios": (
        ("ios/*.xcodeproj/project.pbxproj", rf'PRODUCT_BUNDLE_IDENTIFIER = "?{_ID}"?;'),
        ("app.json", rf'"bundleIdentifier"\s*:\s*{_QUOTED_ID}'),
        ("app.config.*", rf"""\bbundleIdentifier["']?\s*:\s*{_QUOTED_ID}"""),
    ),
}
# The community template leaves the last part to Xcode, which makes a host name of the project's name.
_TEMPLATE_ID = "$(PRODUCT_NAME:rfc1034identifier)"


@dataclass(frozen=True)
class AppIds:
    """Holds each declared id, its variants such as .debug, and Expo Go where the project may run in that."""

    declared: set[str]
    expo_go: str | None

    def __contains__(self, app_id: object) -> bool:
        if not isinstance(app_id, str):
            return False
        return app_id == self.expo_go or any(f"{app_id}.".startswith(f"{each}.") for each in self.declared)

    def __bool__(self) -> bool:
        return bool(self.declared or self.expo_go)


def read_app_ids(app_dir: Path | None, platform: str) -> AppIds:
    if app_dir is None:
        return AppIds(set(), None)
    runs_in_expo_go = uses_expo(app_dir) and not (app_dir / platform).is_dir()
    return AppIds(_declared_ids(app_dir, platform), _EXPO_GO[platform] if runs_in_expo_go else None)


def _declared_ids(app_dir: Path, platform: str) -> set[str]:
    ids = set()
    for files, pattern in _DECLARATIONS[platform]:
        for file in app_dir.glob(files):
            text = (read_bytes(file) or b"").decode(errors="replace")
            name = re.sub(r"[^A-Za-z0-9]", "-", file.parent.stem)
            ids.update(re.findall(pattern, text.replace(_TEMPLATE_ID, name)))
    return ids
