"""Checks of what rnmcp builds on: Node, React Native, and the programs that reach devices."""

import subprocess
from pathlib import Path

from rnmcp_cli.devices.programs import find_program, install_command
from rnmcp_cli.devices.releases import release_of
from rnmcp_cli.project.findings import Finding, Verdict
from rnmcp_cli.project.manifest import install_packages_command, installed_version

OLDEST_NODE = (20, 19)
OLDEST_REACT_NATIVE = (0, 76)
_PROGRAM_SECONDS = 20

_NEEDED_FOR = {
    "adb": "Android screenshots, system input and phones on USB",
    "simctl": "iOS simulator screenshots and settings",
    "idb": "iOS system dialogs and native gestures",
}


def check_node() -> Finding:
    install = f"Install it: {install_command('node')}"
    if not (node := find_program("node")):
        return Finding(Verdict.FAILED, "Node", "not found; Metro and `rnmcp headless` need it", install)
    if not (version := _output(node, "--version")):
        return Finding(Verdict.FAILED, "Node", f"{node} does not run", install)
    if release_of(version) < OLDEST_NODE:
        return Finding(Verdict.FAILED, "Node", f"{version} is older than {_dotted(OLDEST_NODE)}", install)
    return Finding(Verdict.OK, "Node", version.removeprefix("v"))


def check_react_native(app_dir: Path) -> Finding:
    subject = "React Native"
    if not (version := installed_version(app_dir, "react-native")):
        fix = f"Install the app's packages: {install_packages_command(app_dir)}"
        return Finding(Verdict.FAILED, subject, "not installed", fix)
    # 0.0.0 is a nightly build.
    if (0, 0) < release_of(version)[:2] < OLDEST_REACT_NATIVE:
        fix = f"Upgrade to {_dotted(OLDEST_REACT_NATIVE)} or later, with the New Architecture on."
        return Finding(Verdict.FAILED, subject, f"{version} is too old for rnmcp", fix)
    return Finding(Verdict.OK, subject, version)


def check_device_programs() -> list[Finding]:
    """None of these is required, and those that this system cannot have are left out."""
    findings = []
    for name, purpose in _NEEDED_FOR.items():
        program_name = "xcrun" if name == "simctl" else name
        program, install = find_program(program_name), install_command(program_name)
        # Every Mac has xcrun, but simctl comes only with Xcode.
        place = _output(program, "--find", "simctl") if program and name == "simctl" else program
        if place:
            findings.append(Finding(Verdict.OK, name, str(place)))
        elif install:
            seen = f"not found; all works without it except {purpose}"
            findings.append(Finding(Verdict.NOTE, name, seen, f"Install it: {install}"))
    return findings


def _output(program: Path, *arguments: str) -> str | None:
    try:
        done = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROGRAM_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace").strip()


def _dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))
