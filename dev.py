"""Develop rnmcp. Needs Python 3.11 and Node 20.19; every task installs what else it needs."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = (20, 19)
EXAMPLE = ROOT / "templates" / "example"
COPY_APP = """
import pathlib, sys
from rnmcp_cli.devices.headless import copy_app
copy_app(*map(pathlib.Path, sys.argv[1:]))
"""


def demo(extra: list[str]) -> int:
    """open the shell on the example app"""
    return run("rnmcp", "demo", *extra)


def test(extra: list[str]) -> int:
    """run the tests; further arguments go to pytest"""
    install_node_tools()
    # More workers than cores, since much of a test is waiting. In this order the quick files come last.
    return run("pytest", "--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder", *extra)


def soak(extra: list[str]) -> int:
    """run the long tests: repeats, template boots and the version matrix"""
    install_node_tools()
    return run("pytest", "-m", "soak", "--numprocesses=2", "--dist=loadfile", *extra)


def check(_extra: list[str]) -> int:
    """run the linters, the format checks and the type checkers"""
    install_node_tools()
    # The example's packages must stay out of templates/, which goes into the wheel, so a copy is checked.
    with tempfile.TemporaryDirectory(dir=VENV) as copy:
        install(["python", "-c", COPY_APP, str(EXAMPLE), copy], ROOT)
        projects = [
            copy if folder == EXAMPLE else str(folder.relative_to(ROOT)) for folder in typed_folders()
        ]
        return run_checks(projects)


def run_checks(tsc_projects: list[str]) -> int:
    checks = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy", "--strict"],
        ["lint-imports", "--no-logo"],
        ["eslint", "."],
        ["prettier", "--check", "--log-level=warn", "**/*.{js,cjs,mjs,jsx,ts,tsx}"],
        *(["tsc", "--project", project] for project in tsc_projects),
    ]
    failed = []
    for command in checks:
        say(" ".join(command))
        if run(*command):
            failed.append(" ".join(command))
    say(f"Failed: {'; '.join(failed)}" if failed else f"All {len(checks)} checks passed.")
    return int(bool(failed))


def bench(extra: list[str]) -> int:
    """run the benchmark"""
    install_node_tools()
    return run("python", "-m", "bench", *extra)


def reference(_extra: list[str]) -> int:
    """rewrite docs/commands.md and docs/flow.schema.json from the command registry"""
    page = run("python", "-m", "rnmcp_cli.frontends.reference", "docs/commands.md")
    return page or run("python", "-m", "rnmcp_cli.flows.schema", "docs/flow.schema.json")


TASKS: dict[str, Callable[[list[str]], int]] = {
    task.__name__: task for task in (demo, test, check, soak, bench, reference)
}


def typed_folders() -> list[Path]:
    found = []
    for folder, subfolders, files in os.walk(ROOT):
        subfolders[:] = sorted(name for name in subfolders if name != "node_modules" and name[0] != ".")
        found += [Path(folder)] if "tsconfig.json" in files else []
    return found


def install_python_packages() -> None:
    if not SCRIPTS.is_dir():
        install([sys.executable, "-m", "venv", str(VENV)], ROOT)
    command = ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".[dev]"]
    install_when_changed(ROOT / "pyproject.toml", VENV, command)


def install_node_tools() -> None:
    # The headless host's own packages are there for its type check.
    for folder in (ROOT, ROOT / "runtime-js" / "headless"):
        command = ["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"]
        install_when_changed(folder / "package-lock.json", folder / "node_modules", command)


def install_when_changed(manifest: Path, destination: Path, command: list[str]) -> None:
    stamp = destination / ".installed-from"
    digest = hashlib.sha256(manifest.read_bytes()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != digest:
        say(f"Installing the packages of {manifest.relative_to(ROOT)}")
        install(command, manifest.parent)
        stamp.write_text(digest)


def install(command: list[str], folder: Path) -> None:
    # Piped input is meant for the task, and so is stdout.
    if subprocess.call(located(command), cwd=folder, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"`{' '.join(command)}` failed; its output is above.")


def run(*command: str) -> int:
    environment = {**os.environ, "PATH": search_path()}
    with subprocess.Popen(located(list(command)), cwd=ROOT, env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                # The child gets the same Ctrl-C, and decides whether it ends.
                continue


def search_path() -> str:
    return os.pathsep.join([str(SCRIPTS), str(ROOT / "node_modules" / ".bin"), os.environ.get("PATH", "")])


def located(command: list[str]) -> list[str]:
    """By its full path, since Windows does not find a `.cmd` program by its name."""
    program = shutil.which(command[0], path=search_path())
    if program is None:
        sys.exit(
            f"Cannot find {command[0]}. Install Node.js 20.19 or later, or delete .venv to start afresh."
        )
    return [program, *command[1:]]


def require_versions() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"rnmcp needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    node = subprocess.check_output(located(["node", "--version"]), text=True).strip()
    if tuple(map(int, node.lstrip("v").split(".")[:2])) < OLDEST_NODE:
        sys.exit(f"rnmcp needs Node.js 20.19 or later, and this is {node}.")


def say(text: str) -> None:
    print(f"== {text}", file=sys.stderr, flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True, metavar="TASK")
    for name, task in TASKS.items():
        tasks.add_parser(name, help=task.__doc__, add_help=False)
    chosen, extra = parser.parse_known_args()
    require_versions()
    install_python_packages()
    return TASKS[chosen.task](extra)


if __name__ == "__main__":
    sys.exit(main())
