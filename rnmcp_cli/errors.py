"""Failures that a user can act on. Front ends print their message, never a traceback."""

from collections.abc import Iterable


class RnmcpError(Exception):
    """The command failed. The message says what was seen and what to do next."""

    exit_code = 1


class UsageError(RnmcpError):
    """The command was asked for wrongly: an unknown name, a bad argument, a malformed selector."""

    exit_code = 2


def did_you_mean(mistyped: str, known: Iterable[str]) -> str:
    """A sentence that starts with a space, or nothing where no name is close."""
    close = closest(mistyped, known, 1)
    return f" Did you mean {close[0]}?" if close else ""


def closest(mistyped: str, known: Iterable[str], limit: int = 3) -> list[str]:
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    return [by_lower_case[name] for name in get_close_matches(mistyped.lower()[:200], by_lower_case, limit)]
