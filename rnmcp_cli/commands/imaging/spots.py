"""The elements of a picture, for a client that shows it in a panel where a person can point at them."""

from contextlib import suppress

from rnmcp_cli.commands.debugging.state import read_state
from rnmcp_cli.commands.seeing.inspection import inspect
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.geometry import Box
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line, printable

MAX_EXPLAINED = 200


async def spots_in(session: Session, area: Box) -> list[Json]:
    """From the back. Boxes are shares of the picture, so that it may be shown at any size."""
    spots = []
    for each in await (await session.app()).call("readSpots"):
        if seen := Box(*each["box"]).within(area):
            shares = (seen.x - area.x) / area.width, (seen.y - area.y) / area.height
            box = [*shares, seen.width / area.width, seen.height / area.height]
            spots.append({"ref": f"e{each['ref']}", "type": one_line(each["type"], 80), "box": box})
    return spots


async def explained_spots_in(session: Session, area: Box) -> list[Json]:
    """With what `inspect` and `state` say, for an app that will be gone before anyone points."""
    spots = (await spots_in(session, area))[:MAX_EXPLAINED]
    for spot in spots:
        spot["inspect"] = spot["state"] = "It was gone before it could be read."
        with suppress(RnmcpError):
            spot["inspect"] = printable((await inspect(session, spot["ref"])).text())
            spot["state"] = printable((await read_state(session, spot["ref"], "")).text())
    return spots
