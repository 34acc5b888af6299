"""`inspect`."""

from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.locating import ask_about
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import explain
from rnmcp_cli.screen.props import telling_first
from rnmcp_cli.screen.quoting import name_or_quote, one_line
from rnmcp_cli.screen.secrets import MASK
from rnmcp_cli.screen.values import Preview, block, inline, masked, masked_at, parse_path


@dataclass
class Inspection(Result):
    how_to_narrow = "open one prop with `path`"

    element: Element
    # Why a person cannot see it, if that is so.
    unseen: str | None
    source: str | None
    # The app's own element that it is part of, where it is inside a library's component.
    inside: str | None
    defined_at: str | None
    owners: list[str]
    props: Preview
    style: Preview

    def text(self) -> str:
        source = self.source and f"{self.source}{f' (inside {self.inside})' if self.inside else ''}"
        rows = {
            "unseen": self.unseen,
            "role": self.element.role,
            "source": source,
            "defined": self.defined_at,
            "owners": " < ".join(self.owners),
            "style": self.style and inline(self.style, 1_000),
        }
        props = [
            f"  {name_or_quote(name)}: {inline(value, 200)}"
            for name, value in telling_first(self.props["entries"])
        ]
        if rest := self.props["size"] - len(props):
            props.append(f"  …{rest} more")
        described = (f"{name:<8} {one_line(value)}" for name, value in rows.items() if value)
        return "\n".join([self.element.line(), *described, *(["props", *props] if props else [])])


@command("inspect #email", "inspect FlatList --path data[0]", read_only=True)
async def inspect(session: Session, target: str, path: Annotated[str, "open one prop"] = "") -> Result:
    """One element's props, style, bounds, role, owners, and its file and line in the app's source.

    The line is that of the JSX in the app's own files. For something inside a library's component, it is the
    line where the app uses that component.
    """
    steps, secrets = parse_path(path), session.secrets
    answer = await ask_about(session, "inspect", target, path=steps)
    element = Element.read(answer["element"], secrets)
    props = masked_at(answer["props"], steps, secrets, element.name())
    if steps:
        is_field_text = "secure" in element.states and steps[0] in ("value", "defaultValue", "text")
        return Message(block(MASK if is_field_text and secrets.enabled else props))
    unseen = answer.get("unseen")
    return Inspection(
        element=element,
        unseen=unseen and await explain(unseen, None, await session.app(), secrets),
        source=answer.get("usedAt"),
        inside=answer.get("usedBy"),
        defined_at=answer.get("definedAt"),
        owners=[owner["name"] for owner in answer["owners"]],
        props=props,
        style=masked(answer["style"], secrets) if "style" in answer else None,
    )
