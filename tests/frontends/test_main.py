import subprocess
from pathlib import Path

import pytest

from tests.support.clients import RNMCP

FULL_DISK = Path("/dev/full")


@pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")
def test_a_failure_of_the_system_is_one_line():
    with FULL_DISK.open("w") as output:
        done = subprocess.run([RNMCP, "call", "--help"], stdout=output, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "[Errno 28] No space left on device\n")


def help_of(*words):
    return " ".join(subprocess.check_output([RNMCP, *words, "--help"], text=True).split())


def test_help_shows_a_flag_as_it_is_typed():
    assert "--dry-run Show the changes" in help_of("init")
    assert "[--mocks true|false]" in (text := help_of("call", "run_flow"))
    assert "See docs/flows.md." in text
