"""The result of one check, as `init` and `doctor` show it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from rnmcp_cli.errors import RnmcpError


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

    @classmethod
    def skipped(cls, subject: str, cause: str) -> "Finding":
        return cls(Verdict.SKIPPED, subject, f"waits for: {cause}")

    @classmethod
    def from_error(cls, subject: str, error: RnmcpError) -> "Finding":
        """An error says what was seen in its first line or sentence, and what to do after that."""
        seen, _, fix = str(error).partition(".\n" if ".\n" in str(error) else ". ")
        return cls(Verdict.FAILED, subject, seen, fix)


def first_failure(findings: Iterable[Finding]) -> Finding | None:
    return next((finding for finding in findings if finding.verdict is Verdict.FAILED), None)
