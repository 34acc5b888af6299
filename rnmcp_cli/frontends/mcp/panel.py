"""The MCP App: a panel that shows a picture, in which a person can point at the app's elements."""

from contextlib import suppress
from typing import TYPE_CHECKING

from rnmcp_cli.assets import RUNTIME_JS, TEMPLATES
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.protocol import Json

if TYPE_CHECKING:
    from rnmcp_cli.commands.result import Result
    from rnmcp_cli.commands.session import Session

URI = "ui://rnmcp/panel"
TOOLS = ("take_screenshot", "render_component")
# In a result's `_meta`, which a host gives to the panel and not to the model.
META_KEY = "rnmcp/panel"


def page() -> str:
    """One document, since a host lets the panel load nothing."""
    script = (RUNTIME_JS / "panel" / "panel.js").read_text(encoding="utf-8")
    return (
        f"{(TEMPLATES / 'preview' / 'panel.html').read_text(encoding='utf-8')}<script>\n{script}</script>\n"
    )


async def content_for(session: "Session", result: "Result | None") -> Json | None:
    from rnmcp_cli.commands.components.preview import Rendering
    from rnmcp_cli.commands.imaging.screenshot import Screenshot
    from rnmcp_cli.commands.imaging.spots import spots_in
    from rnmcp_cli.commands.native.native_input import is_app_in_front

    if isinstance(result, Rendering):
        return result.panel
    # With no app to ask, the panel has the picture alone.
    with suppress(RnmcpError):
        if isinstance(result, Screenshot) and result.area and result.pngs and await is_app_in_front(session):
            return {"spots": await spots_in(session, result.area), "width": result.area.width}
    return None
