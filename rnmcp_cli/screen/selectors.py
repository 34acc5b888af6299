"""The selector grammar. The result is what runtime-js/app/screen/select.js matches.

selector = complex { "," complex }
complex  = compound { ( whitespace | ">" ) compound }
compound = [ Type | "*" ] { "#" testID | "[" prop [ operator value ] "]" | ":" pseudo }
"""

import re
import unicodedata
from typing import NoReturn, TypedDict

from rnmcp_cli.errors import UsageError, did_you_mean
from rnmcp_cli.screen.quoting import one_line

MAX_LENGTH = 2_000
MAX_NESTING = 8

STATES = ("enabled", "disabled", "checked", "has-press", "has-scroll")
_POSITIONS = {"first-of-type": 1, "last-of-type": -1}
WITH_ARGUMENT = ("text", "role", "not", "has", "display-name", "nth-of-type")
PSEUDO_CLASSES = (*WITH_ARGUMENT, *STATES, *_POSITIONS)

_SPACE = re.compile(r"\s*")
_TYPE = re.compile(r"(?:[^\W\d]|\$)[\w$.-]*")
_TEST_ID = re.compile(r"""[^\s\[\]>,:()#"']+""")
_PROP = re.compile(r"\$?[\w-]+(?:\.[\w-]+)*")
_OPERATOR = re.compile(r"[*^$]?=")
_PSEUDO = re.compile(r"[\w-]+")
_ESCAPES = {"n": "\n", "t": "\t"}
# Editors and phones turn straight quotes into these.
_CLOSING_QUOTE = {'"': '"', "'": "'", "“": "”", "‘": "’"}


class Attribute(TypedDict):
    path: list[str]
    operator: str | None
    value: str


# `not` is a keyword, so this one cannot be a class.
Step = TypedDict(
    "Step",
    {
        "combinator": str,
        "names": list[str],
        "ids": list[str],
        "attributes": list[Attribute],
        "texts": list[str],
        "roles": list[str],
        "states": list[str],
        "has": list["Selector"],
        "not": list["Selector"],
        "position": int | None,
    },
)
Selector = list[list[Step]]


def tidy(text: str) -> str:
    """As the runtime compares text: in NFC, with each run of whitespace one space."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def parse_selector(source: str) -> Selector:
    if len(source) > MAX_LENGTH:
        raise UsageError(f"The selector has {len(source):,} characters; the limit is {MAX_LENGTH:,}.")
    parser = _Parser(source)
    selector = parser.selector(depth=0, is_relative=False)
    if parser.position < len(source):
        parser.fail(f"unexpected {source[parser.position]!r}")
    return selector


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        column = self.position if at is None else at
        start = max(0, column - 60)
        before, after = one_line(self.source[start:column]), one_line(self.source[column:], 40)
        width = sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in before)
        raise UsageError(
            f"Bad selector at column {column + 1}: {problem}.\n  {before}{after}\n  {' ' * width}^"
        )

    def selector(self, depth: int, is_relative: bool) -> Selector:
        if depth > MAX_NESTING:
            self.fail(f":not() and :has() may be nested {MAX_NESTING} deep")
        complexes = [self._complex(depth, is_relative)]
        while self._take(","):
            complexes.append(self._complex(depth, is_relative))
        return complexes

    def _complex(self, depth: int, is_relative: bool) -> list[Step]:
        self._match(_SPACE)
        steps: list[Step] = []
        while True:
            combinator = ">" if (steps or is_relative) and self._take(">") else " "
            self._match(_SPACE)
            steps.append(self._compound(combinator, depth))
            is_spaced = self._match(_SPACE)
            if self._next() in ("", ",", ")") or not (is_spaced or self._next() == ">"):
                return steps

    def _compound(self, combinator: str, depth: int) -> Step:
        start = self.position
        name = "" if self._take("*") else self._match(_TYPE)
        step: Step = {
            "combinator": combinator,
            "names": [name] if name else [],
            "ids": [],
            "attributes": [],
            "texts": [],
            "roles": [],
            "states": [],
            "has": [],
            "not": [],
            "position": None,
        }
        while True:
            if self._take("#"):
                step["ids"].append(self._quoted() or self._match(_TEST_ID) or self.fail("expected a testID"))
            elif self._take("["):
                self._attribute(step)
            elif self._take(":"):
                self._pseudo(step, depth)
            elif self.position > start:
                return step
            elif self._next() in _CLOSING_QUOTE:
                self.fail('to find text, write :text("…")')
            else:
                self.fail('expected a component name, #testID, [prop] or :text("…")')

    def _attribute(self, step: Step) -> None:
        self._match(_SPACE)
        prop = self._match(_PROP) or self.fail("expected the name of a prop")
        self._match(_SPACE)
        operator = self._match(_OPERATOR) or None
        if operator is None and self._next() != "]":
            self.fail("expected ], or one of = *= ^= $=")
        value = self._value("]") if operator else ""
        self._expect("]")
        if (prop, operator) == ("testID", "=") and value:
            step["ids"].append(value)
        else:
            step["attributes"].append({"path": prop.split("."), "operator": operator, "value": tidy(value)})

    def _pseudo(self, step: Step, depth: int) -> None:
        start = self.position
        name = self._match(_PSEUDO).lower()
        if name in STATES:
            step["states"].append(name)
        elif name in _POSITIONS:
            self._set_position(step, _POSITIONS[name], start)
        elif name in WITH_ARGUMENT:
            self._expect("(")
            self._argument(step, name, depth)
            self._expect(")")
        else:
            hint = did_you_mean(name, PSEUDO_CLASSES) if name else ""
            quoting = ' A testID with a colon is written #"a:b".' if step["ids"] else ""
            self.fail(
                f"there is no :{name}.{hint}{quoting} There are: {', '.join(PSEUDO_CLASSES)}", start - 1
            )

    def _argument(self, step: Step, name: str, depth: int) -> None:
        start = self.position
        if name == "has":
            step["has"].append(self.selector(depth + 1, is_relative=True))
            return
        if name == "not":
            step["not"].append(self.selector(depth + 1, is_relative=False))
            return
        value = tidy(self._value(")")) or self.fail(f":{name}() needs an argument that is not empty", start)
        if name == "text":
            step["texts"].append(value)
        elif name == "role":
            step["roles"].append(value.lower())
        elif name == "display-name":
            step["names"].append(value)
        elif re.fullmatch(r"0*[1-9]\d{0,8}", value, re.ASCII):
            self._set_position(step, int(value), start)
        else:
            self.fail(":nth-of-type() takes a whole number, counting from 1", start)

    def _set_position(self, step: Step, position: int, at: int) -> None:
        if step["position"] is not None:
            self.fail("only one of :first-of-type, :last-of-type and :nth-of-type() may be given", at)
        step["position"] = position

    def _value(self, closing: str) -> str:
        """Quoted, or bare up to the closing bracket: a shell may have eaten the quotes."""
        self._match(_SPACE)
        value = self._quoted()
        if value is None:
            value = self._match(re.compile(rf"[^\{closing}]*")).strip() or self.fail("expected a value")
        self._match(_SPACE)
        return value

    def _quoted(self) -> str | None:
        closing = _CLOSING_QUOTE.get(self._next())
        if closing is None:
            return None
        found = re.compile(rf".((?:[^\\{closing}]|\\.)*){closing}", re.DOTALL).match(
            self.source, self.position
        )
        if not found:
            self.fail("this quote is never closed")
        self.position = found.end()
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), found[1], flags=re.DOTALL)

    def _next(self) -> str:
        return self.source[self.position : self.position + 1]

    def _take(self, char: str) -> bool:
        is_next = self._next() == char
        self.position += is_next
        return is_next

    def _expect(self, char: str) -> None:
        if not self._take(char):
            self.fail(f"expected {char}")

    def _match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.source, self.position)
        self.position = found.end() if found else self.position
        return found[0] if found else ""
