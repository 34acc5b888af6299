import pytest

from rnmcp_cli.commands.debugging.log_entries import LogEntry, message_of
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.source.symbolicate import Frame


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], ""),
        (["%s has %d%%", "Ann", 3, "left"], "Ann has 3% left"),
        (["100%% and %s"], "100%% and %s"),
        (["%cstyled", "color: red"], "styled"),
        (["%s and %s", "one"], "one and %s"),
        (["Bad key.%s", "\n    in Row (at a.js:1)\n    at List (http://x/index.bundle:1:2)"], "Bad key."),
        (["your pin", "p-77"], "your pin •••"),
        (["bad token", "expired"], "bad token expired"),
        (["password:", "hunter22"], "password: •••"),
        ([{"text": "abc", "size": 9000}], "abc… (cut from 9,000 characters)"),
    ],
)
def test_arguments_are_joined_as_a_console_does(args, message):
    assert message_of(args, Secrets()) == message


def test_a_line_names_the_users_own_frame_and_cannot_forge_another():
    stack = [Frame("settle", "node_modules/axios/a.js", 9, False), Frame("logIn", "src/api.ts", 31, True)]
    entry = LogEntry("error", "rejection", "a\nerror b\x1b[2J", 2, 0, False, stack)
    assert entry.line() == "unhandled rejection: a\\nerror b\\u001b[2J ×2  src/api.ts:31"
