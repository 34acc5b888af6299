"""The example app on other releases of React Native."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from rnmcp_cli.assets import TEMPLATES

_LIBRARIES = (
    "react",
    "react-native-screens",
    "react-native-safe-area-context",
    "@react-navigation/native",
    "@react-navigation/native-stack",
)
RELEASES = {
    "0.76.9": ("18.3.1", "4.4.0", "4.12.0", "7.0.14", "7.2.0"),
    "0.81.5": ("19.1.0", "4.16.0", "5.6.1", "7.1.17", "7.3.26"),
    "0.89.1": ("^19.3.0", "4.31.0", "5.11.1", "7.5.5", "7.22.0"),
}
OLDEST, *_, NEWEST = RELEASES


def path_for(release, request):
    """A PATH whose Node can run this release."""
    folders = [str(request.getfixturevalue("node22").parent)] if release == NEWEST else []
    return os.pathsep.join([*folders, os.environ["PATH"]])


def example_on(release, folder: Path):
    """The example's source with the manifest and the lock file of that release."""
    shutil.copytree(TEMPLATES / "example", folder, ignore=shutil.ignore_patterns("*-lock.json"))
    manifest = json.loads((folder / "package.json").read_text())
    manifest["dependencies"] |= {
        "react-native": release,
        **dict(zip(_LIBRARIES, RELEASES[release], strict=True)),
    }
    manifest["devDependencies"] |= {
        "@react-native/babel-preset": release,
        "@react-native/metro-config": release,
    }
    del manifest["devDependencies"]["@react-native-community/cli"]
    (folder / "package.json").write_text(json.dumps(manifest))
    (folder / ".npmrc").write_text("legacy-peer-deps=true\n")
    subprocess.run(
        ["npm", "install", "--package-lock-only", "--no-audit", "--silent"], cwd=folder, check=True
    )
    return folder
