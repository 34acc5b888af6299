"""Why no app is connected, and what to do about it."""

from rnmcp_cli.commands.session import Session
from rnmcp_cli.project import footprint
from rnmcp_cli.project.manifest import metro_reset_command

_DOCTOR = "`rnmcp doctor` checks each link."


async def explain_absence(session: Session) -> str:
    return "\n".join([f"no app is connected on port {session.settings.port}.", *_causes(session)])


def _causes(session: Session) -> list[str]:
    app_dir, hub = session.app_dir, session.hub
    if session.chosen:
        others = ", ".join(app.id for app in hub.apps if not app.private)
        instead = f", or choose another with `app`: {others}" if others else ""
        return [f"The app that was chosen, {session.chosen.id}, has closed. Start it again{instead}."]
    if app_dir and not footprint.has_footer(app_dir):
        return [f"{app_dir} is not set up. Run `rnmcp init` there, then: {metro_reset_command(app_dir)}"]
    refusals = [why for project, why in hub.turned_away.items() if session.project in (None, project)]
    if refusals or (app_dir and not footprint.is_current(app_dir, session.settings)):
        cause = "was paired with another secret" if "pairing" in refusals else "has another version's runtime"
        if app_dir is None:
            return [f"An app tried to connect, but {cause}. Run `rnmcp init` in its folder and reload it."]
        repaired = footprint.refresh(app_dir, session.settings)
        if refusals:
            return [f"The app tried to connect, but {cause}.", *(repaired or ["Reload the app."])]
        session.notify(*repaired)
    reset = metro_reset_command(app_dir) if app_dir else "add --reset-cache (Expo: --clear)"
    lines = [
        "Start a development build of the app, or run `rnmcp headless` to do without a device.",
        f"If it is running, Metro's stale cache is the usual cause. Restart Metro, then the app: {reset}",
    ]
    if app_dir is None:
        lines.insert(0, "No React Native app was found in this folder. An app needs `rnmcp init` once.")
    if hub.hub and not hub.hub.lan and session.settings.lan:
        lines.append(f"The hub is older than `lan = true`. End it (process {hub.hub.pid}) and try again.")
    elif not session.settings.lan:
        lines.append("A phone on Wi-Fi, and any physical iPhone, needs `lan = true` in rnmcp.toml.")
    return [*lines, _DOCTOR]
