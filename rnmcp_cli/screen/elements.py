"""An element as the runtime reports it, masked, and the ways in which a reply names it."""

from dataclasses import dataclass, field
from typing import Self

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import name_or_quote, quote
from rnmcp_cli.screen.secrets import Secrets

_FLAGS = ("disabled", "selected", "busy", "focused", "secure", "hidden")
_PAIRED_FLAGS = {"checked": ("checked", "unchecked"), "expanded": ("expanded", "collapsed")}


@dataclass
class Element:
    # "e7". Plain text on screen has none.
    ref: str | None = None
    type: str | None = None
    role: str | None = None
    test_id: str | None = None
    text: str | None = None
    label: str | None = None
    placeholder: str | None = None
    value: str | None = None
    states: list[str] = field(default_factory=list)
    # x, y, width and height, in points.
    bounds: list[int] | None = None
    # The nearest of the app's own components that made it.
    owner: str | None = None

    @classmethod
    def read(cls, facts: Json, secrets: Secrets) -> Self:
        texts = {
            name: secrets.mask(facts[name], was_cut=len(facts[name]) >= 300)
            for name in ("text", "label", "placeholder")
            if facts.get(name)
        }
        value = facts.get("value")
        if value is not None:
            is_named_secret = facts.get("role") == "textbox" and secrets.hides(facts.get("testID") or "")
            value = (
                secrets.mask_secure(value) if facts.get("secret") or is_named_secret else secrets.mask(value)
            )
        states = [flag for flag in _FLAGS if facts.get(flag)]
        for name, (yes, no) in _PAIRED_FLAGS.items():
            if name in facts:
                states.append("mixed" if facts[name] == "mixed" else yes if facts[name] else no)
        return cls(
            ref=f"e{facts['ref']}" if "ref" in facts else None,
            type=facts.get("type"),
            role=facts.get("role"),
            test_id=facts.get("testID"),
            value=value,
            states=states,
            bounds=facts.get("box"),
            owner=facts.get("owner"),
            **texts,
        )

    @property
    def tag(self) -> str:
        return f"#{name_or_quote(self.test_id)}" if self.test_id else ""

    def name(self) -> str:
        """`e7 "로그인"`: for a sentence."""
        said = self.label or self.text
        if said and (len(said) <= 40 or not self.tag):
            return f"{self.ref or self.type} {quote(said, 40)}"
        return f"{self.ref} {self.tag or name_or_quote(self.type or '')}"

    def typed_name(self) -> str:
        """`Modal e21`: for an element that the caller did not name."""
        said = None if self.tag else self.label or self.text
        return " ".join(
            filter(None, [name_or_quote(self.type or ""), self.ref, self.tag, said and quote(said, 30)])
        )

    def details(self, text_limit: int) -> list[str]:
        """Everything after the text."""
        label = self.label if self.label != self.text else None
        placeholder = self.placeholder if not self.value and self.placeholder != self.label else None
        named = {"label": label if self.text else None, "placeholder": placeholder, "value": self.value}
        return [
            *([quote(label, text_limit)] if label and not self.text else []),
            *(f"{name}={quote(text, text_limit)}" for name, text in named.items() if text),
            *self.states,
        ]

    def line(self) -> str:
        x, y, width, height = self.bounds or (0, 0, 0, 0)
        parts = [
            self.ref,
            name_or_quote(self.type or "") + self.tag,
            self.text and quote(self.text, 100),
            *self.details(100),
            self.bounds and f"at {x},{y} {width}×{height}",
        ]
        return " ".join(part for part in parts if isinstance(part, str) and part)
