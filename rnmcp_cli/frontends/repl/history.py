"""The lines typed so far. This shell recalls them as typed; the file gets them with secrets masked."""

import contextlib
import copy
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from prompt_toolkit.history import FileHistory

from rnmcp_cli.commands.registry import MODULES, find_command
from rnmcp_cli.frontends.syntax import read_arguments
from rnmcp_cli.frontends.words import Word, as_typed, scan
from rnmcp_cli.screen.secrets import MASK, MIN_KNOWN_LENGTH, Secrets, is_secret_name

MAX_RECALLED_LINES = 5_000
# The parameters that say where a value goes.
_PLACES = ("target", "name", "path", "state", "app")


class MaskedHistory(FileHistory):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path

    def load_history_strings(self) -> Iterable[str]:
        with contextlib.suppress(OSError):
            return list(islice(super().load_history_strings(), MAX_RECALLED_LINES))
        return []

    def store_string(self, string: str) -> None:
        """The prompt calls this before the line has run, when nobody knows yet that it holds a password."""

    def keep(self, line: str, secrets: Secrets, has_succeeded: bool) -> None:
        masked = without_secrets(line, secrets, has_succeeded)
        # A home that cannot be written to is every command's error already.
        with contextlib.suppress(OSError):
            self._path.touch(mode=0o600)
            if masked:
                super().store_string(masked)


def without_secrets(line: str, secrets: Secrets, has_succeeded: bool) -> str:
    """Empty for a line that is not worth the risk of keeping."""
    words = list(scan(line))
    name = words[0].text.lower() if words else ""
    # A password pasted at the prompt, or typed after a misspelt command, cannot be told from other words.
    if name not in (*MODULES, "watch", "save", "help"):
        return ""
    # The setting is about what replies show. A file that outlasts the session is masked regardless.
    secrets = copy.copy(secrets)
    secrets.enabled = True
    hidden = _unproven_values(name, words, has_succeeded)
    pieces, done = [], 0
    for word in words[1:]:
        masked = MASK if word in hidden else secrets.mask(word.text)
        if masked != word.text:
            pieces += [line[done : word.start], as_typed(masked)]
            done = word.end
    return secrets.mask("".join([*pieces, line[done:]]))


def _unproven_values(name: str, words: list[Word], has_succeeded: bool) -> list[Word]:
    """Values that may be secrets, although the app has not reported them as such."""
    arguments = read_arguments(find_command(name), words[1:]) if name in MODULES else []
    places = [each for each in arguments if each.name in _PLACES]
    values = [each for each in arguments if each.name not in _PLACES and each.value is not None]
    if name == "type_text":
        # Only a field that took the text has said whether it is a secure one, and short texts are not learnt.
        is_short = any(each.name == "text" and len(each.value or "") < MIN_KNOWN_LENGTH for each in values)
        if is_short or not has_succeeded:
            return [each.word for each in values]
    if name == "run_flow" and not has_succeeded:
        return [each.word for each in values if "type_text" in each.word.text]
    if any(is_secret_name(each.value or "") for each in places):
        return [each.word for each in values if each.name in ("text", "value", None)]
    return []
