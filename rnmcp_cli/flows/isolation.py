"""Keeping one flow's mocks from the next."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rnmcp_cli.commands.scope import app_or_scope
from rnmcp_cli.commands.session import NoApp, Session
from rnmcp_cli.commands.traffic.mocks import remainder_of


@asynccontextmanager
async def mocks_restored(session: Session) -> AsyncIterator[None]:
    """Leaves the rules as they were found, whether the block added, replaced or removed some."""
    try:
        _, scope, _ = await app_or_scope(session)
    except NoApp:
        # With neither an app nor a project there are no rules, and the first step says so.
        scope = None
    before = await session.hub.ask(scope, "rules") if scope else []
    try:
        yield
    finally:
        if scope:
            ids = [rule["id"] for rule in await session.hub.ask(scope, "rules")]
            old_ids = {rule["id"] for rule in before}
            # Rules are tried by age, so one cannot be put back without those that came after it.
            is_intact = old_ids <= {*ids}
            await session.hub.ask(scope, "remove_rules", {"ids": [*({*ids} - old_ids)] if is_intact else ids})
            for rule in [] if is_intact else before:
                await session.hub.ask(scope, "add_rule", remainder_of(rule))
