"""The doctor's checks of what `init` wrote: the Babel footer, the app's folder and the clients' entries."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.programs import environment_for, find_program
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project import footprint
from rnmcp_cli.project.babel import plan_footer
from rnmcp_cli.project.babel_files import extended_config, footer_file, reads_one_config
from rnmcp_cli.project.clients import CLIENTS
from rnmcp_cli.project.files import short
from rnmcp_cli.project.findings import Finding, Verdict
from rnmcp_cli.project.manifest import install_packages_command, metro_reset_command
from rnmcp_cli.project.registrations import Registration, find_registrations
from rnmcp_cli.project.settings import Settings, settings_in

BABEL, RUNTIME, PAIRING = "Babel config", "Runtime", "Pairing"
_BABEL_SECONDS = 60
# The exit codes of probe.cjs.
_THROWS, _MISSES, _NO_BABEL = 10, 11, 12


def check_footer(app_dir: Path) -> Finding:
    fix = f"Run `rnmcp init`, then `{metro_reset_command(app_dir)}`."
    if not (file := footer_file(app_dir)):
        return Finding(Verdict.FAILED, BABEL, "it has no rnmcp footer", fix)
    if plan_footer(app_dir):
        return Finding(Verdict.FAILED, BABEL, f"the footer in {short(file)} has no effect where it is", fix)
    return Finding(Verdict.OK, BABEL, f"{short(file)} has the footer")


def check_with_babel(app_dir: Path) -> Finding | None:
    """Loads the config with the app's own Babel; None if the preset then reaches React Native."""
    node = find_program("node")
    assert node
    alone = ["alone"] if reads_one_config(app_dir) else []
    try:
        done = subprocess.run(
            [node, TEMPLATES / "babel" / "probe.cjs", extended_config(app_dir) or "", *alone],
            cwd=app_dir,
            env={**environment_for(node), "NODE_ENV": "development", "BABEL_ENV": "development"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_BABEL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        seen = f"it did not load within {_BABEL_SECONDS} s"
        return Finding(Verdict.FAILED, BABEL, seen, "Look for what it waits on.")
    if done.returncode == 0:
        return None
    if done.returncode == _NO_BABEL:
        fix = f"Install the app's packages: {install_packages_command(app_dir)}"
        return Finding(Verdict.FAILED, BABEL, "@babel/core is not installed", fix)
    if done.returncode == _MISSES:
        return Finding(
            Verdict.FAILED,
            BABEL,
            "it has the footer, but keeps it from React Native's own files",
            "Let its `only`, `ignore`, `include` or `exclude` admit node_modules/react-native, "
            "and export nothing below the footer.",
        )
    message = done.stderr.rpartition(b"\0")[2].decode(errors="replace").strip().partition("\n")[0]
    cause = message if done.returncode == _THROWS else f"it ends Node with exit code {done.returncode}"
    return Finding(Verdict.FAILED, BABEL, f"Babel cannot load it: {cause}", "Correct that in the config.")


def check_folder(app_dir: Path, settings: Settings) -> list[Finding]:
    folder = f"{short(app_dir / footprint.FOLDER)}/"
    reset = f"Run `rnmcp init`, then `{metro_reset_command(app_dir)}`."
    reload = "Run `rnmcp init`, then reload the app."
    if not footprint.own_folder(app_dir).is_dir():
        seen = f"{folder} is missing; git ignores it, so each clone needs its own"
        return [Finding(Verdict.FAILED, RUNTIME, seen, reset), Finding.skipped(PAIRING, RUNTIME)]
    changes = footprint.differences(app_dir, settings)
    runtime = Finding(Verdict.OK, RUNTIME, f"{folder} is up to date")
    if changes.keys() - {footprint.PAIRING}:
        fix = reset if footprint.needs_cache_reset(changes) else reload
        runtime = Finding(Verdict.FAILED, RUNTIME, f"{folder} differs from this rnmcp's files", fix)
    pairing = Finding(Verdict.OK, PAIRING, f"for this user, on port {settings.port}")
    if footprint.PAIRING in changes:
        seen = "it was made for another port, folder, user or RNMCP_HOME"
        pairing = Finding(Verdict.FAILED, PAIRING, seen, reload)
    return [runtime, pairing]


def check_clients(app_dir: Path, root: Path, settings: Settings) -> Iterator[Finding]:
    findings: list[Finding] = []
    for client in CLIENTS.values():
        try:
            found = find_registrations(app_dir, root, [client])
            findings += (_check_entry(registration, app_dir, settings) for registration in found)
        except RnmcpError as error:
            findings.append(Finding.from_error(client.title, error))
    seen = "no client's config that `init` writes starts rnmcp for this app"
    yield from findings or [Finding(Verdict.NOTE, "AI clients", seen, "Add one: rnmcp init --client NAME")]


def _check_entry(registration: Registration, app_dir: Path, settings: Settings) -> Finding:
    title, file = registration.client.title, short(registration.file)
    if problem := next(_entry_problems(registration, app_dir, settings), None):
        return Finding(Verdict.FAILED, title, f"{file} {problem[0]}", problem[1])
    if registration.entry.get("enabled") is False or registration.entry.get("disabled") is True:
        return Finding(Verdict.NOTE, title, f"{file} has rnmcp switched off", "Switch it on there.")
    return Finding(Verdict.OK, title, file)


def _entry_problems(
    registration: Registration, app_dir: Path, settings: Settings
) -> Iterator[tuple[str, str]]:
    launch, init = registration.launch, f"`rnmcp init --client {registration.client.name}`"
    if registration.has_comments_it_refuses:
        yield "has comments or trailing commas, which it refuses", "Take them out."
    if not shutil.which(launch.program):
        yield f"starts {launch.program or 'nothing'}, which is not a program here", f"Run {init}."
    if not Path(launch.program).is_absolute():
        yield f"looks for {launch.program} on PATH, which is short in a desktop app", f"Run {init}."
    if launch.project and not launch.project.is_dir():
        yield f"names the app as {launch.project}, which does not exist", f"Run {init}."
    # A client opened from the desktop sees only the variables in its entry.
    theirs = settings_in(launch.env, app_dir)
    for name, there, here in (
        ("RNMCP_PORT", theirs.port, settings.port),
        ("RNMCP_HOME", theirs.home.resolve(), settings.home.resolve()),
    ):
        if there != here:
            fix = (
                f"Run {init}."
                if os.environ.get(name)
                else f"Take {name} out of the entry, or set it here too."
            )
            yield f"starts the server with {name} at {there}, but here it is {here}", fix
