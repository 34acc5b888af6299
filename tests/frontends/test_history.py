import pytest

from rnmcp_cli.frontends.repl.history import MaskedHistory, without_secrets
from rnmcp_cli.screen.secrets import SECURE_FIELD, Secrets


@pytest.mark.parametrize(
    ("line", "has_succeeded", "kept"),
    [
        ("type_text #email a@example.com --submit", True, "type_text #email a@example.com --submit"),
        ('type_text e4 "it\'s \\"known\\""', True, "type_text e4 •••"),
        ("type_text #password hunter2", True, "type_text #password •••"),
        ("type_text e4 hunter2", False, "type_text e4 •••"),
        ("type_text e4 two words", False, "type_text e4 ••• •••"),
        ("type_text --text=hunter2 e4", False, "type_text ••• e4"),
        ('type_text e4 "hunter2', False, "type_text e4 •••"),
        ("type_text e4 123", True, "type_text e4 •••"),
        (
            "set_state Login --name password --value hunter2",
            True,
            "set_state Login --name password --value •••",
        ),
        ("navigate app://in?token=abc123&tab=1", True, "navigate app://in?token=•••&tab=1"),
        ("query_selector #password --limit 5", True, "query_selector #password --limit 5"),
        ("evaluate signIn({ token: 'abc123' }) + 1", True, "evaluate \"signIn({ token: '•••' }) + 1\""),
        ("typ_text e4 hunter2", False, ""),
        ("hunter2", False, ""),
    ],
)
@pytest.mark.parametrize("replies_are_masked", [True, False])
def test_what_is_kept(line, has_succeeded, kept, replies_are_masked):
    secrets = Secrets(replies_are_masked)
    secrets.learn(SECURE_FIELD, 'it\'s "known"')
    assert without_secrets(line, secrets, has_succeeded) == kept
    assert secrets.enabled is replies_are_masked


def test_nothing_is_written_before_the_line_has_run(tmp_path):
    history = MaskedHistory(tmp_path / "history")
    history.append_string("type_text e4 hunter2")
    assert not list(tmp_path.iterdir())
    history.keep("type_text e4 hunter2", Secrets(), has_succeeded=False)
    assert list(MaskedHistory(tmp_path / "history").load_history_strings()) == ["type_text e4 •••"]
