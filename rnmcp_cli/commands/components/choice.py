"""Which of the project's components a name means, and the app that may have it mounted."""

import asyncio

from rnmcp_cli.commands.session import NoApp, Session
from rnmcp_cli.errors import RnmcpError, did_you_mean
from rnmcp_cli.link.app import App
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line, quote
from rnmcp_cli.source.components import Component, Sources, matching

_CHOICES_SHOWN = 10


async def app_and_sources(session: Session) -> tuple[App | None, Sources]:
    """The caller's own project comes before another project's app, unless that app was chosen."""
    app = None
    try:
        apps = await session.candidates()
        is_ours = session.chosen or any(session.project in (None, each.project) for each in apps)
        if is_ours or session.app_dir is None:
            app = await session.app()
    except NoApp:
        pass
    folder = (app and app.folder) or session.app_dir
    if folder is None:
        raise RnmcpError(
            "There is no project to read components from. Start in the app's folder, or pass serve --project."
        )
    return app, await asyncio.to_thread(Sources, folder)


def wire_of(component: Component) -> Json:
    """As runtime-js/app/preview/instances.js looks for it."""
    return {"name": component.name, "file": component.file, "isNameless": not component.has_variable}


async def choose_component(sources: Sources, name: str, app: App | None) -> Component:
    components = await asyncio.to_thread(sources.components)
    found = matching(components, name)
    # Metro's order among Card.ios.tsx, Card.native.tsx and Card.tsx.
    if len({(each.name, _without_endings(each.file)) for each in found}) == 1:
        for ending in (f".{app.info.platform if app else 'ios'}.", ".native."):
            found = [each for each in found if ending in each.file] or found
        found = [each for each in found if each.file.rpartition("/")[2].count(".") == 1] or found
    if len(found) == 1:
        return found[0]
    if found:
        choices = "".join(f"\n  {one_line(f'{each.file}:{each.name}')}" for each in found[:_CHOICES_SHOWN])
        raise RnmcpError(f"{quote(name, 80)} names {len(found):,} components. Pass one of these:{choices}")
    hint = one_line(did_you_mean(name, (each.name for each in components)))
    raise RnmcpError(
        f"The project's source has no component {quote(name, 80)}.{hint} "
        "`describe_component` with no name lists them; `inspect` reads a library's."
    )


def _without_endings(file: str) -> tuple[str, str]:
    folder, _, name = file.rpartition("/")
    return folder, name.partition(".")[0]
