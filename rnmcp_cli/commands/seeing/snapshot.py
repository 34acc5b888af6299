"""`take_snapshot`."""

from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.locating import ask_about
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.props import prop_words
from rnmcp_cli.screen.quoting import name_or_quote, quote
from rnmcp_cli.screen.secrets import Secrets
from rnmcp_cli.screen.values import masked

_MAX_INDENT = 40


@dataclass
class Branch:
    depth: int
    type: str
    ref: str | None
    text: str | None
    props: list[str]
    # How many siblings of this type are left out, where the line stands for those.
    more: int
    has_unshown_children: bool

    def line(self) -> str:
        indent = "  " * min(self.depth, _MAX_INDENT)
        if self.more:
            return f"{indent}… {self.more:,} more {name_or_quote(self.type)}"
        text = self.text and quote(self.text, 100)
        # A Button's title is also its text.
        is_repeated = text and any(word.endswith(text) for word in self.props)
        words = [
            self.ref and f"[ref={self.ref}]",
            not is_repeated and text,
            *self.props,
            self.has_unshown_children and "…",
        ]
        return " ".join(
            [indent + name_or_quote(self.type), *(word for word in words if isinstance(word, str) and word)]
        )


@dataclass
class Snapshot(Result):
    how_to_narrow = "pass a `target` or a smaller `depth`"

    branches: list[Branch]
    is_partial: bool

    def text(self) -> str:
        lines = [branch.line() for branch in self.branches] or ["(none of the app's own elements is mounted)"]
        if self.is_partial:
            lines.append(f"… cut after {len(self.branches)} elements. To see the rest, {self.how_to_narrow}.")
        return "\n".join(lines)


@command("take_snapshot", "take_snapshot LoginScreen --depth 2", read_only=True)
async def take_snapshot(
    session: Session, target: str | None = None, depth: Annotated[int, Between(1, 10_000)] = 10_000
) -> Result:
    """The active screen's component tree as its author wrote it, with props. For structure, not for what is
    visible.

    The insides of library components are folded away. Of a list's rows the first three are shown (forty
    with a `target`) and the rest counted. A line that ends in `…` has children below `depth`.
    """
    answer = await ask_about(session, "snapshot", target, depth=depth)
    return Snapshot([_branch(entry, session.secrets) for entry in answer["entries"]], answer["isFull"])


def _branch(entry: Json, secrets: Secrets) -> Branch:
    return Branch(
        depth=entry["depth"],
        type=entry["type"],
        ref=f"e{entry['ref']}" if "ref" in entry else None,
        text=secrets.mask(entry["text"], was_cut=True) if entry.get("text") else None,
        props=prop_words(masked(entry["props"], secrets)) if "props" in entry else [],
        more=entry.get("more", 0),
        has_unshown_children=entry.get("cut", False),
    )
