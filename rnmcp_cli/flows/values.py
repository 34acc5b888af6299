"""From what a flow's author wrote to a value: variables are filled in, and the use decides the type."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.errors import RnmcpError, did_you_mean
from rnmcp_cli.flows.document import MAX_CHARS, FlowError, Node

VARIABLE_NAME = re.compile(r"[^\W\d]\w*")
_REFERENCE = re.compile(rf"\$\$\{{|\$\{{({VARIABLE_NAME.pattern})(?::-([^{{}}]*))?\}}")
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,300})(?:\.[0-9]{1,300})?(?:[eE][+-]?[0-9]{1,2})?")
# So that a great many empty values reach the limit too.
_CHARS_OF_A_VALUE = 30
_JSON_WORDS = {
    spelling: word for word in ("true", "false", "null") for spelling in (word, word.title(), word.upper())
} | {"~": "null", "": "null"}


@dataclass
class Usage:
    """Shared by a flow and all that it includes."""

    variables: set[tuple[str, str]] = field(default_factory=set)
    chars: int = 0


@dataclass(frozen=True)
class Scope:
    # Where the file's relative paths start.
    folder: Path
    # From the caller, or from the flow that includes this one. They win over the file's own.
    given: Mapping[str, str]
    own: Mapping[str, str] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)

    def declaring(self, variables: Node | None) -> "Scope":
        """Each may use those above it."""
        own = dict(self.own)
        scope = replace(self, own=own)
        for name, node in variables.entries("variables").items() if variables else ():
            if name not in self.given:
                own[name] = scope.variable(name, node)
        return scope

    def variable(self, name: str, node: Node) -> str:
        if not VARIABLE_NAME.fullmatch(name):
            node.fail(f"{name!r:.60} cannot name a variable. Use letters, digits and _.")
        return self.text(node, name)

    def text(self, node: Node, name: str) -> str:
        node.require_whole(name)
        if node.is_empty:
            node.fail(f'{name} has no value. For an empty text, write "".')
        if not isinstance(node.value, str):
            node.fail(
                f"{name} must be text. Put quotes around a value that starts with [ or {{, or has a colon."
            )
        return self._filled(node, node.value)

    def path(self, node: Node, name: str) -> Path:
        # Flows are shared between systems, and those written on Windows may have its separator.
        written = self.text(node, name).replace("\\", "/")
        if "\0" in written:
            node.fail(f"{name} is not a path.")
        return self.folder / os.path.expanduser(written)  # noqa: PTH111 (Path's raises for an unknown user)

    def data(self, node: Node, name: str) -> Any:
        """As JSON reads it, so that `no`, `007` and a date are text."""
        self._spend(node, _CHARS_OF_A_VALUE)
        if isinstance(node.value, dict):
            return {key: self.data(each, key) for key, each in node.value.items()}
        if isinstance(node.value, list):
            return [self.data(each, name) for each in node.value]
        text = self._filled(node, node.value)
        if node.is_plain and node.value and (text in _JSON_WORDS or _JSON_NUMBER.fullmatch(text)):
            return json.loads(_JSON_WORDS.get(text, text)) if text else text
        node.require_whole(name)
        return None if node.is_empty else text

    def argument(self, node: Node, parameter: Parameter) -> Any:
        name, kind = parameter.name, parameter.kind
        value: object
        if not isinstance(node.value, str) and (kind in (dict, list, object) or name == "body"):
            value = self.data(node, name)
        elif kind in (int, float, bool):
            value = self.text(replace(node, is_cut=node.is_cut and node.is_empty), name)
        else:
            value = self.text(node, name)
            if kind is object and node.is_plain and value:
                value = _JSON_WORDS.get(value, value)
        with located(node):
            return parameter.check(value)

    def _filled(self, node: Node, text: str) -> str:
        def fill(found: re.Match[str]) -> str:
            name, default = found[1], found[2]
            if name is None:
                return "${"
            value = self.given.get(name, self.own.get(name, os.environ.get(name)))
            # CI systems set a secret that they do not have to an empty text.
            if not value and default is not None:
                value = default
            if value is None:
                node.fail(
                    f"The variable {name} is not set.{did_you_mean(name, [*self.given, *self.own])} "
                    f"Set it in the environment, with -e {name}=… or under `variables`. "
                    f"For the text itself, write $${{{name}}}."
                )
            self.usage.variables.add((name, value))
            self._spend(node, len(value))
            return value

        self._spend(node, len(text))
        return _REFERENCE.sub(fill, text)

    def _spend(self, node: Node, chars: int) -> None:
        self.usage.chars += chars
        if self.usage.chars > MAX_CHARS:
            raise TooLarge(
                f"{node.place}: With its variables and includes, the flow is over {MAX_CHARS:,} characters."
            )


class TooLarge(FlowError):
    """Reading on would only cost more."""


def escaped(text: str) -> str:
    """The spelling in a flow that gives this text."""
    return text.replace("${", "$${")


@contextmanager
def located(node: Node) -> Iterator[None]:
    try:
        yield
    except FlowError:
        raise
    except RnmcpError as error:
        raise FlowError(f"{node.place}: {error}") from error
