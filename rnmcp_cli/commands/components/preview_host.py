"""The headless host of one preview: private, offline, and with a copy of the project's mock rules."""

import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.mocks import remainder_of
from rnmcp_cli.devices.headless import HostOptions, metro_for, run_host
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.app import App
from rnmcp_cli.link.credentials import project_id
from rnmcp_cli.project import footprint
from rnmcp_cli.project.settings import load_settings


@asynccontextmanager
async def preview_session(session: Session, app_dir: Path, running: App | None) -> AsyncIterator[Session]:
    """A session of its own, whose app is a new run of the project's."""
    if not footprint.has_footer(app_dir) and running is None:
        raise RnmcpError(f"{app_dir} is not set up, so a preview could not be reached. Run: rnmcp init")
    if running is None:
        footprint.refresh(app_dir, session.settings)
    host_id = uuid.uuid4().hex[:12]
    options = HostOptions(
        running.info.platform if running else "ios",
        session.settings.port,
        private=True,
        offline=True,
        # Node, whatever the app itself runs on: only there does code from `eval` keep its lines.
        engine=None,
        stand_ins=load_settings(app_dir).stand_ins,
        id=host_id,
    )
    async with Session(app_dir, session.settings) as own:
        own.secrets = session.secrets
        copies = []
        try:
            for rule in await own.hub.ask(running.info.scope if running else project_id(app_dir), "rules"):
                copies = await own.hub.ask(host_id, "add_rule", remainder_of(rule))
            async with metro_for(app_dir) as metro, run_host(app_dir, metro, options):
                await own.choose_host(host_id)
                yield own
        finally:
            with suppress(RnmcpError):
                await own.hub.ask(host_id, "remove_rules", {"ids": [rule["id"] for rule in copies]})
