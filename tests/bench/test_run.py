"""The benchmark itself, on tiny apps. It stops at a wrong answer, so these check what it asks for too."""

import subprocess
import sys

import pytest

from bench.trials import TRIALS
from tests.support.hardware.namespace import require
from tests.support.lab import HERMES, REPOSITORY


def quick_report(*options):
    require("ip")
    if not HERMES.is_file():
        pytest.skip("needs Hermes from npm's hermes-engine-cli")
    done = subprocess.run(
        [sys.executable, "-m", "bench", "--quick", *options], cwd=REPOSITORY, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.soak
def test_both_servers_start_and_the_app_answers():
    report = quick_report("--part", "start")
    assert "| `rnmcp call status`, whole process |" in report
    assert "| Baseline |" in report


@pytest.mark.soak
@pytest.mark.timeout(1800)
def test_every_part_runs():
    report = quick_report()
    assert [trial.line for trial in TRIALS if f"| `{trial.line}` |" not in report] == []
    assert "| Baseline profiling |" in report
    # Of the baseline's answers, only that to a bare :text() is wrong.
    assert [line.split("|")[1] for line in report.split("\n") if "✗ |" in line] == [" bare `:text(…)` "]
