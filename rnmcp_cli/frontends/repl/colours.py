"""Highlighting, of the line being typed and of replies. Styles are laid over text, which is never parsed."""

from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer
from rich.text import Text

from rnmcp_cli.frontends.repl.lines import COMMAND_NAMES
from rnmcp_cli.frontends.syntax import is_flag
from rnmcp_cli.frontends.words import Word, scan

# Later ones win, so that nothing inside an app's quoted text looks like a ref.
_REPLY_STYLES = (
    (r"(?m)^(?:network|state|screen|route|alert|log)(?= {2})", "bold"),
    (r"(?m)^(?:note:|warn(?:ing)?\b|… cut:)", "yellow"),
    (r"(?m)^error\b", "bold red"),
    (r"(?<![\w/])#[\w.-]+", "magenta"),
    (r"\be\d+\b", "cyan"),
    (r'"(?:[^"\\\n]|\\.)*+"', "green"),
)


def styled_reply(text: str, is_error: bool) -> Text:
    styled = Text(text, "red" if is_error else "")
    for pattern, style in () if is_error else _REPLY_STYLES:
        styled.highlight_regex(pattern, style)
    return styled


class LineLexer(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: styled_line(document.lines[number])


def styled_line(line: str) -> StyleAndTextTuples:
    if line.lstrip().startswith("#"):
        return [("ansibrightblack", line)]
    pieces: StyleAndTextTuples = []
    done = 0
    for word in scan(line):
        style = _word_style(word) if pieces else _command_style(word.text.lower())
        pieces += [("", line[done : word.start]), (style, line[word.start : word.end])]
        done = word.end
    return [*pieces, ("", line[done:])]


def _command_style(name: str) -> str:
    if name in COMMAND_NAMES:
        return "bold ansiblue"
    return "" if any(known.startswith(name) for known in COMMAND_NAMES) else "ansired"


def _word_style(word: Word) -> str:
    if word.is_quoted:
        return "ansigreen"
    if is_flag(word):
        return "ansiyellow"
    return "ansimagenta" if word.text.startswith("#") else ""
