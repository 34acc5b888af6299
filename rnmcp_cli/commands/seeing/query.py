"""`query_selector`."""

from dataclasses import dataclass
from typing import Annotated

from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.obstacles import explain, unobstructed
from rnmcp_cli.screen.quoting import count_of
from rnmcp_cli.screen.targets import parse_target


@dataclass
class Matches(Result):
    how_to_narrow = "use a narrower selector, or :nth-of-type(N)"

    count: int
    elements: list[Element]
    hint: str | None = None

    def text(self) -> str:
        rest = self.count - len(self.elements)
        return "\n".join(
            [
                count_of(self.count, "match", "matches"),
                *(element.line() for element in self.elements),
                *(
                    [f"… {rest:,} more; raise `limit` or narrow the selector."]
                    if rest and self.elements
                    else []
                ),
                *filter(None, [self.hint]),
            ]
        )


@command(
    "query_selector \"Button[title='로그인']\"",
    'query_selector "TextInput#email"',
    'query_selector "View > Text"',
    read_only=True,
)
async def query_selector(
    session: Session,
    selector: str,
    limit: Annotated[int, Between(0, 1_000)] = 20,
    hidden: Annotated[bool, "also inactive screens"] = False,
) -> Result:
    """Find elements by selector, on screen or scrolled away: the count, then ref, type, text and bounds.

    Bounds are `x,y width×height` in points. The selector language is in [selectors](selectors.md).
    """
    target = parse_target(selector)
    app = await session.app()
    answer = await app.call("query", target=target.wire, limit=limit, hidden=hidden)
    elements = [Element.read(each, session.secrets) for each in answer["elements"]]
    absence = answer.get("absence")
    if absence is None:
        return Matches(answer["count"], elements)
    if target.ref is not None:
        await unobstructed(absence, target, app, session.secrets)
    if absence["obstacle"] == "hidden":
        return Matches(0, [], "It matches on a hidden screen; `hidden` lists those.")
    return Matches(0, [], await explain(absence, target, app, session.secrets))
