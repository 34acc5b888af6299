"""The result of one check, as `init` and `doctor` show it."""

from dataclasses import dataclass
from enum import Enum


class Verdict(Enum):
    OK = "ok"
    # Worth knowing, but rnmcp works.
    NOTE = "note"
    FAILED = "FAIL"
    # It depends on a check that failed.
    SKIPPED = "skip"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    subject: str
    seen: str
    fix: str = ""
