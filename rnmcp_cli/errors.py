"""Failures that a user can act on. Front ends print their message, never a traceback."""


class RnmcpError(Exception):
    """The command failed. The message says what was seen and what to do next."""

    exit_code = 1


class UsageError(RnmcpError):
    """The command was asked for wrongly: an unknown name, a bad argument, a malformed selector."""

    exit_code = 2
