"""Installed outside the checkout, as a user installs it, `rnmcp demo` answers piped lines."""

import os
import subprocess
import sys
import venv

import pytest

from tests.support.clients import FIRST_LINES, project_with_no_app, rnmcp
from tests.support.lab import REPOSITORY


def pip(*words, cwd, env=None):
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words]
    subprocess.run(command, cwd=cwd, env=env, check=True)


def built_wheel(top):
    """With nothing on the PATH, since building needs no Node."""
    pip("wheel", "--no-deps", REPOSITORY, cwd=top, env={**os.environ, "PATH": str(top)})
    return next(top.glob("rnmcp-*.whl"))


def git_url(top):
    return f"git+{REPOSITORY.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, pytest.param(git_url, marks=pytest.mark.soak)])
def test_the_demo_answers_piped_lines(source, portal, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    pip("--python", programs / "python", "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    with project_with_no_app(portal, tmp_path) as project:
        done = rnmcp(project, "demo", stdin="\n".join(FIRST_LINES).encode(), program=programs / "rnmcp")
    assert done.returncode == 0, done.stderr
    assert all(part in done.stdout for part in FIRST_LINES.values()), done.stdout
