import sys

import pytest

from rnmcp_cli.devices import programs
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import toolchain
from rnmcp_cli.project.findings import Verdict
from tests.project.projects import program, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


@pytest.fixture(autouse=True)
def bare_system(monkeypatch, user_home):
    monkeypatch.setenv("PATH", str(user_home / "bin"))
    monkeypatch.setattr(programs, "_SHARED_FOLDERS", ("~/homebrew/bin",))


@pytest.mark.parametrize(
    "place",
    [
        "bin/node",
        ".nvm/versions/node/v22.1.0/bin/node",
        ".volta/bin/node",
        "homebrew/bin/node",
        "Library/Android/sdk/platform-tools/adb",
        "Android/Sdk/platform-tools/adb",
        "homebrew/bin/idb",
    ],
)
def test_a_program_is_found_in_its_usual_place(user_home, place):
    path = program(user_home / place, "exit 0")
    assert programs.find_program(path.name) == path


def test_the_android_sdk_may_be_anywhere(tmp_path, monkeypatch):
    adb = program(tmp_path / "my sdk/platform-tools/adb", "exit 0")
    monkeypatch.setenv("ANDROID_HOME", str(tmp_path / "my sdk"))
    assert programs.find_program("adb") == adb


def test_nvms_default_comes_before_its_newest(user_home):
    nodes = {
        name: program(user_home / f".nvm/versions/node/{name}/bin/node", "")
        for name in ("v9.0.0", "v20.19.4", "v22.3.0")
    }
    assert programs.find_program("node") == nodes["v22.3.0"]
    write(user_home, {".nvm/alias/default": "20\n"})
    assert programs.find_program("node") == nodes["v20.19.4"]


def test_a_missing_program_comes_with_its_install_command():
    with pytest.raises(RnmcpError, match=r"adb is not on PATH.*Install it: \w+"):
        programs.require_program("adb")


@pytest.mark.parametrize(
    ("script", "verdict", "seen"),
    [
        ("echo v22.13.0", Verdict.OK, "22.13.0"),
        ("echo v20.9.0", Verdict.FAILED, "older"),
        ("exit 1", Verdict.FAILED, "does not run"),
    ],
)
def test_node(user_home, script, verdict, seen):
    program(user_home / "bin/node", script)
    finding = toolchain.check_node()
    assert finding.verdict is verdict
    assert seen in finding.seen


@pytest.mark.parametrize(
    ("version", "verdict"), [("0.75.4", Verdict.FAILED), ("0.76.0", Verdict.OK), ("1.0.0", Verdict.OK)]
)
def test_react_natives_version_is_the_installed_one(project, version, verdict):
    write(project, {"node_modules/react-native/package.json": {"version": version}})
    assert toolchain.check_react_native(project / "apps/shop").verdict is verdict


def test_missing_packages_name_the_projects_own_manager(bare):
    assert toolchain.check_react_native(write(bare, {"pnpm-lock.yaml": ""})).fix.endswith("pnpm install")


def test_a_mac_without_xcode_has_xcrun_but_no_simctl(user_home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    program(user_home / "bin/xcrun", "exit 72")
    findings = toolchain.check_device_programs()
    assert [(each.subject, each.verdict) for each in findings] == [
        (name, Verdict.NOTE) for name in ("adb", "simctl", "idb")
    ]
    assert all("works without it" in each.seen and "Install it" in each.fix for each in findings)
