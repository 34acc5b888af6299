"""The example app on other releases of React Native, and on Expo."""

import json
import os
import shutil
from pathlib import Path

from rnmcp_cli.assets import TEMPLATES
from tests.support.templates import move_to_sdk, npm

_LIBRARIES = (
    "react",
    "react-native-screens",
    "react-native-safe-area-context",
    "@react-navigation/native",
    "@react-navigation/native-stack",
)
_BARE = {
    "0.76.9": ("18.3.1", "4.4.0", "4.12.0", "7.0.14", "7.2.0"),
    "0.81.5": ("19.1.0", "4.16.0", "5.6.1", "7.1.17", "7.3.26"),
    "0.89.1": ("^19.3.0", "4.31.0", "5.11.1", "7.5.5", "7.22.0"),
}
_EXPO = {"expo-58": 58, "expo-59": 59}
RELEASES = [*_BARE, *_EXPO]
OLDEST, *_, NEWEST = _BARE

_EXPO_FILES = {
    "app.json": '{"name": "main", "slug": "example"}\n',
    "entry.js": "import 'expo';\nimport './index';\n",
    "babel.config.js": "module.exports = { presets: ['babel-preset-expo'] };\n",
    "metro.config.js": """const config = require('expo/metro-config').getDefaultConfig(__dirname);
config.server.enhanceMiddleware = require('./server/api').withApi;
module.exports = config;
""",
}


def path_for(release, request):
    """A PATH whose Node can run this release."""
    folders = [str(request.getfixturevalue("node22").parent)] if release in (NEWEST, *_EXPO) else []
    return os.pathsep.join([*folders, os.environ["PATH"]])


def example_on(release, folder: Path):
    """The example's source with the manifest and the lock file of that release."""
    shutil.copytree(TEMPLATES / "example", folder, ignore=shutil.ignore_patterns("*-lock.json"))
    (_move_to_expo if release in _EXPO else _move_to_bare)(release, folder)
    (folder / ".npmrc").write_text("legacy-peer-deps=true\n")
    npm(folder, "install", "--package-lock-only", "--no-audit")
    return folder


def _move_to_bare(release, folder):
    manifest = json.loads((folder / "package.json").read_text())
    manifest["dependencies"] |= {
        "react-native": release,
        **dict(zip(_LIBRARIES, _BARE[release], strict=True)),
    }
    manifest["devDependencies"] |= {
        "@react-native/babel-preset": release,
        "@react-native/metro-config": release,
    }
    del manifest["devDependencies"]["@react-native-community/cli"]
    (folder / "package.json").write_text(json.dumps(manifest))


def _move_to_expo(release, folder):
    manifest = json.loads((folder / "package.json").read_text())
    manifest["dependencies"]["expo"] = "*"
    manifest |= {"main": "entry.js", "devDependencies": {"babel-preset-expo": str(_EXPO[release])}}
    (folder / "package.json").write_text(json.dumps(manifest))
    move_to_sdk(folder, _EXPO[release])
    for name, text in _EXPO_FILES.items():
        (folder / name).write_text(text)
