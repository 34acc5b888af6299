"""`init` in Expo's own template, alone and in a pnpm workspace, judged by the bundles of `expo start`."""

import json
import re
import shutil
import subprocess

import pytest

from tests.project.metro_server import RUNTIME_MARK, new_user
from tests.project.projects import write
from tests.support.templates import unpack

pytestmark = [pytest.mark.soak, pytest.mark.timeout(1800)]

TEMPLATE = "expo-template-default@57"
BUNDLE = "/.expo/.virtual-metro-entry.bundle?platform={}&dev={}&minify=false"


@pytest.mark.parametrize("manager", ["npm", "pnpm"])
def test_expos_template_gets_the_runtime_in_native_development_bundles_only(tmp_path, manager):
    root = tmp_path / "내 프로젝트"
    app = root / "apps/mobile" if manager == "pnpm" else root
    unpack(TEMPLATE, app)
    if manager == "pnpm":
        write(root, {"package.json": {"private": True}, "pnpm-workspace.yaml": "packages:\n  - apps/*\n"})
    install = ["npx", "--yes", "pnpm@10", "install"] if manager == "pnpm" else ["npm", "install"]
    subprocess.run([*install, "--ignore-scripts"], cwd=root, check=True)

    with new_user(tmp_path / "user") as user:
        assert "npx expo start --clear" in user.rnmcp(root, "init", "--yes")
        assert "rnmcp" in json.loads((root / ".cursor/mcp.json").read_text())["mcpServers"]
        with user.metro(app, "--clear") as fetch:
            report = user.rnmcp(root, "doctor", exit_code=1)
            assert len(re.findall("ok +(iOS|Android) bundle", report)) == 2, report
            assert "1 check failed: Connected app" in report
            bundle = fetch(BUNDLE.format("ios", "true"))
            assert RUNTIME_MARK in bundle
            assert '__rnmcp.file("src/app/index.tsx"' in bundle
            assert "__rnmcp.expoFetch(" in bundle
            assert "rnmcp" not in fetch(BUNDLE.format("ios", "false"))
            assert "rnmcp" not in fetch(BUNDLE.format("web", "true"))

        shutil.rmtree(app / ".rnmcp")
        with user.metro(app, "--clear") as fetch:
            in_a_clone = fetch(BUNDLE.format("ios", "true"))
        user.rnmcp(root, "init", "--remove")
        with user.metro(app, "--clear") as fetch:
            assert in_a_clone == fetch(BUNDLE.format("ios", "true"))
