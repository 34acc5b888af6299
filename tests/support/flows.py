"""Running `rnmcp test` on a project, as a user's CI does."""

import json
import subprocess
import sys
import textwrap


def rnmcp(project, *words, typed=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "rnmcp_cli", *map(str, words)],
        cwd=project.folder,
        env={**project.environment, **environment},
        input=typed,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def write_flows(folder, **flows):
    for name, text in flows.items():
        (folder / f"{name}.yaml").write_text(textwrap.dedent(text), encoding="utf-8")
    return folder


def flows_in(report):
    return json.loads(report.read_text(encoding="utf-8"))["flows"]
