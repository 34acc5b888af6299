"""In a saved flow, each secret becomes a variable."""

import base64
import copy
import json
import re
from contextlib import suppress

from rnmcp_cli.flows.values import escaped
from rnmcp_cli.screen.secrets import MASK, MIN_KNOWN_LENGTH, SECURE_FIELD, Secrets, is_secret_name

_YEAR_2100 = 4_102_444_800


class Vault:
    """Returns text as it is written in a flow. With `stand_in`, a secret that is new gets a made-up value."""

    def __init__(self, secrets: Secrets) -> None:
        # The setting is about what replies show. A file that is meant to be committed is masked regardless.
        self.secrets = copy.copy(secrets)
        self.secrets.enabled = True
        self._references: dict[str, str] = {}
        self._typed: set[str] = set()
        self._names: set[str] = set()
        # For the flow's `variables`.
        self.stand_ins: dict[str, str] = {}
        # Those that must be set for the flow to run, and those that may be.
        self.required: list[str] = []
        self.optional: list[str] = []

    def typed(self, secret: str, name: str | None, goes_to_a_mock: bool) -> None:
        """The real value can come from the environment, which a mock does not need."""
        if secret in self._references:
            return
        self._typed.add(secret)
        variable = self._name(name)
        default = f":-{self._made_up(secret)}" if goes_to_a_mock else ""
        (self.optional if goes_to_a_mock else self.required).append(variable)
        self._references[secret] = f"${{{variable}{default}}}"

    def is_clean(self, text: str) -> bool:
        return self.secrets.mask(text) == text and text not in self._references

    def text(self, text: str, stand_in: bool = False, name: str | None = None) -> str:
        # In a response, a text as short as one digit of a code is that digit only by chance.
        is_telling = len(text) >= MIN_KNOWN_LENGTH or (text in self._typed and not stand_in)
        if (is_telling and text in self._references) or (text and name and is_secret_name(name)):
            return self._reference(text, name, stand_in)
        first, *pieces = self.secrets.mask(text).split(MASK)
        written, position = escaped(first), len(first)
        for number, piece in enumerate(pieces, 1):
            end = len(text) - len(piece) if number == len(pieces) else text.find(piece, position + 1)
            secret = text[position:end]
            written += (secret if secret == MASK else self._reference(secret, None, stand_in)) + escaped(
                piece
            )
            position = end + len(piece)
        return written

    def data(self, data: object, stand_in: bool = False, secret_name: str | None = None) -> object:
        if isinstance(data, dict):
            return {
                key: self.data(each, stand_in, key if is_secret_name(key) else secret_name)
                for key, each in data.items()
            }
        if isinstance(data, list):
            return [self.data(each, stand_in, secret_name) for each in data]
        if isinstance(data, str):
            return self.text(data, stand_in, secret_name)
        return 0 if secret_name and not isinstance(data, bool | None) else data

    def json_text(self, text: str, stand_in: bool = False, name: str | None = None) -> str:
        """A secret's name may stand over a whole object, which no search of the text would see."""
        with suppress(ValueError, RecursionError):
            if isinstance(data := json.loads(text), dict | list):
                return _readable_json(
                    self.data(data, stand_in, name if name and is_secret_name(name) else None)
                )
        return self.text(text, stand_in, name)

    def _reference(self, secret: str, name: str | None, stand_in: bool) -> str:
        if secret not in self._references:
            variable = self._name(name or self.secrets.name_of(secret) or "secret")
            self._references[secret] = f"${{{variable}}}"
            if stand_in:
                self.stand_ins[variable] = self._made_up(secret)
            else:
                self.required.append(variable)
        return self._references[secret]

    def _name(self, name: str | None) -> str:
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name if name and name != SECURE_FIELD else "")
        stem = "_".join(words[:6]).upper() or "PASSWORD"
        # Every shell sets PWD.
        stem = variable = "PASSWORD" if stem == "PWD" else stem
        if variable in self._names:
            variable = f"{stem}_{len(self._names) + 1}"
        self._names.add(variable)
        return variable

    def _made_up(self, secret: str) -> str:
        """Of the same kind, since an app may check a code's digits or read a JWT's expiry."""
        number = len(self._names)
        if secret.isdecimal():
            made_up = str(number).zfill(len(secret))
            return made_up if made_up != secret else "9" * len(secret)
        if re.fullmatch(r"eyJ[\w-]+\.[\w-]+\.[\w-]*", secret):
            parts = ({"alg": "none"}, {"sub": f"stand-in-{number}", "exp": _YEAR_2100})
            return "".join(
                f"{base64.urlsafe_b64encode(json.dumps(each).encode()).decode().rstrip('=')}."
                for each in parts
            )
        return f"Stand-in_{number}!"


def _readable_json(data: object) -> str:
    """One line if it is short, and otherwise a line for each member."""

    def dump(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    if len(whole := dump(data)) <= 100 or not isinstance(data, dict | list):
        return whole
    members = (
        [f"{dump(key)}: {dump(each)}" for key, each in data.items()]
        if isinstance(data, dict)
        else map(dump, data)
    )
    return whole[0] + "\n  " + ",\n  ".join(members) + "\n" + whole[-1]
