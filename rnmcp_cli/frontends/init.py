"""`rnmcp init`: asks what it must, then reports what was found, what changed and the next step."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.prompt import Confirm, IntPrompt, Prompt

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.frontends.checklist import say, show_app, show_finding
from rnmcp_cli.project import footprint, toolchain
from rnmcp_cli.project.clients import CLIENTS, Client, clients_named, detect_clients, is_outside_project
from rnmcp_cli.project.edits import Edit
from rnmcp_cli.project.files import short
from rnmcp_cli.project.findings import first_failure
from rnmcp_cli.project.locate import require_apps, several_apps
from rnmcp_cli.project.manifest import metro_reset_command
from rnmcp_cli.project.plan import Setup, plan_setup
from rnmcp_cli.project.registrations import client_root
from rnmcp_cli.project.removal import plan_removal
from rnmcp_cli.project.settings import load_settings

_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}
_DONE = {"create": "created", "edit": "edited", "update": "updated", "delete": "deleted"}

# What is done, to which path, and why.
Change = tuple[str, str, str]


def run_init(app: Path | None, clients: Sequence[str], yes: bool, dry_run: bool, remove: bool) -> int:
    named = clients_named(clients)
    may_ask = not yes and sys.stdin.isatty() and sys.stdout.isatty()
    try:
        app_dir = _choose_app(app, may_ask, remove)
        root = client_root(app_dir, Path.cwd())
        if remove:
            _remove(app_dir, root, named, dry_run)
            return 0
        settings = load_settings(app_dir)
        show_app(app_dir)
        setup = plan_setup(app_dir, root, named or _choose_clients(root, may_ask), settings)
    except EOFError as error:
        raise RnmcpError("No answer was given, so nothing was changed.") from error
    if not dry_run:
        setup.apply()
    _report(setup, dry_run)
    return 0


def _choose_app(named: Path | None, may_ask: bool, is_removing: bool) -> Path:
    apps = require_apps(named, Path.cwd())
    if is_removing:
        apps = [app for app in apps if footprint.has_footer(app)] or apps
    if len(apps) == 1:
        return apps[0]
    if not may_ask:
        raise several_apps(apps, Path.cwd())
    say((f"Found {len(apps)} apps:", "bold"))
    for number, app in enumerate(apps, 1):
        say((f"  {number}  ", "cyan"), short(app), (" (set up)" if footprint.has_footer(app) else "", "dim"))
    numbers = [str(number) for number in range(1, len(apps) + 1)]
    return apps[IntPrompt.ask("Which one", choices=numbers, show_choices=False) - 1]


def _choose_clients(root: Path, may_ask: bool) -> list[Client]:
    detected = detect_clients(root)
    chosen = [client for client in detected if not is_outside_project(client, root)]
    outside = [client for client in detected if client not in chosen]
    if may_ask:
        chosen = _ask_for_clients(chosen)
    for client in (client for client in outside if client not in chosen):
        file = short(client.file(root).resolve())
        say(f"{client.title} keeps its servers outside the project, in {file}.")
        if not may_ask:
            say("To add rnmcp there: ", (f"rnmcp init --client {client.name}", "cyan"))
        elif Confirm.ask("Add rnmcp there too?", default=False):
            chosen.append(client)
    return chosen


def _ask_for_clients(offered: list[Client]) -> list[Client]:
    say(("Clients: ", "dim"), (f"{', '.join(CLIENTS)}, or none", "dim"), indent=len("Clients: "))
    while True:
        answer = Prompt.ask("Set up which", default=", ".join(client.name for client in offered) or "none")
        try:
            return [] if answer.lower() == "none" else clients_named([answer])
        except UsageError as error:
            say((str(error), "red"))


def _report(setup: Setup, dry_run: bool) -> None:
    changes = [_change(edit) for edit in setup.edits]
    if setup.creates_folder or setup.updates_folder:
        folder = f"{short(setup.app_dir / footprint.FOLDER)}/"
        changes.insert(
            0, ("create" if setup.creates_folder else "update", folder, "the runtime; git ignores it")
        )
    _show_changes(changes, setup.edits, dry_run, "Already set up; nothing changed.")
    if dry_run:
        return
    findings = [
        toolchain.check_node(),
        toolchain.check_react_native(setup.app_dir),
        *toolchain.check_device_programs(),
    ]
    say()
    for finding in findings:
        show_finding(finding)
    say()
    _show_client_notes(setup)
    if not setup.needs_cache_reset:
        say(("Next: ", "bold"), "open the app. If it does not connect, run ", ("rnmcp doctor", "cyan"), ".")
        return
    is_ready = not first_failure(findings)
    step = "restart Metro once with an empty cache, then open the app:"
    say(("Next: ", "bold"), step if is_ready else f"fix what failed above, {step}", indent=len("Next: "))
    # On a line of its own, since Windows PowerShell has no &&.
    if setup.app_dir != Path.cwd().resolve():
        say((f"  cd {_quoted(setup.app_dir)}", "cyan"), wrap=False)
    say((f"  {metro_reset_command(setup.app_dir)}", "cyan"), wrap=False)
    say("With no simulator or phone, ", ("rnmcp headless", "cyan"), " runs the app.")


def _show_client_notes(setup: Setup) -> None:
    edited = {edit.path for edit in setup.edits}
    written = [registration for registration in setup.registrations if registration.file in edited]
    notes = [f"In {each.client.title}, {each.client.last_step}." for each in written if each.client.last_step]
    notes += [
        f"{each.client.title}'s server was for {short(each.earlier_app)}, and is now for this app."
        for each in written
        if each.earlier_app
    ]
    notes += [
        f"{each.client.title} may refuse {short(each.file)} until its comments and trailing commas are gone."
        for each in setup.registrations
        if each.has_comments_it_refuses
    ]
    if local := [short(each.file) for each in written if each.is_local_but_in_project]:
        notes.append(
            f"The path in {', '.join(local)} is this computer's; teammates run `rnmcp init` for theirs."
        )
    for note in notes:
        say(("Note: ", "dim"), note, indent=len("Note: "))


def _remove(app_dir: Path, root: Path, named: Sequence[Client], dry_run: bool) -> None:
    # The project's settings play no part, so a broken rnmcp.toml cannot stand in the way.
    removal = plan_removal(app_dir, root, named, load_settings(None).home)
    changes = [_change(edit) for edit in removal.edits]
    if removal.own_folder:
        kept = ", ".join(path.name for path in removal.kept)
        but = kept and f"except {kept}, which rnmcp did not write"
        changes.insert(0, ("delete", f"{short(removal.own_folder)}/", but))
    if not dry_run:
        removal.apply()
    say((f"Removing rnmcp from {'this app' if app_dir == Path.cwd().resolve() else short(app_dir)}.", "bold"))
    absence = "That client has no entry of its own" if named else "It was not set up"
    _show_changes(changes, removal.edits, dry_run, f"{absence}; nothing changed.")
    if removal.own_folder and not dry_run:
        say()
        say(
            ("Next: ", "bold"),
            "restart Metro once with an empty cache: ",
            (metro_reset_command(app_dir), "cyan"),
        )


def _change(edit: Edit) -> Change:
    action = "create" if edit.before is None else "delete" if edit.after is None else "edit"
    return action, short(edit.path), edit.purpose


def _show_changes(changes: list[Change], edits: list[Edit], dry_run: bool, if_none: str) -> None:
    if not changes:
        say(if_none)
        return
    say()
    width = max(cell_len(path) for _, path, _ in changes)
    for action, path, purpose in changes:
        verb = f"  would {action:<7}" if dry_run else f"  {_DONE[action]:<9}"
        gap = " " * (width - cell_len(path) + 2) if purpose else ""
        say((verb, "green"), path, (gap + purpose, "dim"), indent=len(verb))
    if not dry_run:
        return
    for edit in edits:
        say()
        for line in edit.diff(short(edit.path)):
            say((line, _DIFF_STYLES.get(line[0], "")), wrap=False)
    say()
    say("This was a dry run; nothing was written.")


def _quoted(folder: Path) -> str:
    here = Path.cwd().resolve()
    path = str(folder.relative_to(here) if folder.is_relative_to(here) else folder)
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
