"""`describe_ui`."""

from dataclasses import asdict, dataclass
from typing import Annotated

from rnmcp_cli.commands.freshness import catch_up
from rnmcp_cli.commands.locating import read_outline
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.outline import Outline


@dataclass
class Description(Result):
    how_to_narrow = "pass a part of the screen as `target`"

    outline: Outline

    def text(self) -> str:
        route, keyboard = self.outline.route, self.outline.keyboard_top
        return "\n".join(
            [
                *([f"route {route}"] if route else []),
                *self.outline.body(),
                *([f"keyboard open, over y > {keyboard}"] if keyboard is not None else []),
            ]
        )

    def data(self) -> Json:
        route = self.outline.route
        return {
            "route": route and str(route),
            "keyboard_top": self.outline.keyboard_top,
            "elements": [{"depth": line.depth, **asdict(line.element)} for line in self.outline.lines],
            "omitted": self.outline.omitted,
        }


@command("describe_ui", "describe_ui #feed", read_only=True)
async def describe_ui(
    session: Session,
    target: Annotated[str | None, "only this part"] = None,
    native: Annotated[bool, "the OS tree, for system dialogs"] = False,
) -> Result:
    """What a person sees now: texts, and controls with role, state and ref. Start here.

    Wrappers, hidden screens, and whatever is scrolled away or covered are left out. With a Modal or an
    Alert open, only that is described. The texts inside a control stand on its line.
    """
    if native:
        from rnmcp_cli.commands.native.outline import describe_native

        return await describe_native(session, target)
    await catch_up(session)
    return Description(await read_outline(session, target))
