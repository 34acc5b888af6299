"""The example app on other releases of React Native."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import metro_for
from tests.devices.headless.conftest import HERE
from tests.devices.headless.journey import walk_through

LIBRARIES = (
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


@pytest.mark.soak
@pytest.mark.parametrize("release", RELEASES)
def test_the_example_works_on(release, entered, launch, tmp_path, monkeypatch):
    if release >= "0.88":
        node22 = os.environ.get("RNMCP_TEST_NODE22") or pytest.skip("needs Node 22, in RNMCP_TEST_NODE22")
        monkeypatch.setenv("PATH", str(Path(node22).parent), prepend=os.pathsep)
    folder = shutil.copytree(
        TEMPLATES / "example", tmp_path / "app", ignore=shutil.ignore_patterns("*-lock.json")
    )
    shutil.copytree(HERE / "overlay", folder, dirs_exist_ok=True)
    manifest = json.loads((folder / "package.json").read_text())
    manifest["dependencies"] |= {
        "react-native": release,
        **dict(zip(LIBRARIES, RELEASES[release], strict=True)),
    }
    manifest["devDependencies"] |= {
        "@react-native/babel-preset": release,
        "@react-native/metro-config": release,
    }
    del manifest["devDependencies"]["@react-native-community/cli"]
    (folder / "package.json").write_text(json.dumps(manifest))
    subprocess.run(
        ["npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--no-audit"], cwd=folder, check=True
    )

    with entered(metro_for(folder, reuse=False)) as metro:
        for platform, engine in (("ios", "node"), ("android", "hermes")):
            with launch(platform, engine, project=(folder, metro)) as app:
                walk_through(app)
