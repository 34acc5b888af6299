"""Whose mock rules and last errors a caller means. The hub has both while no app is connected."""

from rnmcp_cli.commands.session import NoApp, Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App


async def app_or_scope(session: Session) -> tuple[App | None, str, RnmcpError | None]:
    """The app, its scope in the hub, and why there is no app. Raises where not even the project is known."""
    if session.awaited_host:
        return None, session.awaited_host, NoApp("no app: it has not started yet.")
    try:
        app = await session.app()
    except NoApp as absence:
        scope = session.chosen.scope if session.chosen else session.project
        if scope is None:
            raise
        return None, scope, absence
    return app, app.info.scope, None
