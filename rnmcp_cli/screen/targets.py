"""A target is a ref (`e7`), a point (`120,340`) or a selector."""

import re
from dataclasses import dataclass

from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import one_line, quote
from rnmcp_cli.screen.selectors import Selector, parse_selector

_REF = re.compile(r"@?e(\d{1,15})|\[?ref=e(\d{1,15})\]?", re.ASCII)
_POINT = re.compile(r"(-?\d{1,6}(?:\.\d+)?)\s*,\s*(-?\d{1,6}(?:\.\d+)?)", re.ASCII)


@dataclass(frozen=True)
class Target:
    source: str
    ref: int | None = None
    point: tuple[float, float] | None = None
    selector: Selector | None = None

    def __str__(self) -> str:
        return one_line(self.source, 200)

    @property
    def wire(self) -> Json:
        """As the runtime's methods take it."""
        if self.point:
            return {"point": {"x": self.point[0], "y": self.point[1]}}
        return {"selector": self.selector} if self.selector else {"ref": self.ref}


def is_native_ref(source: str) -> bool:
    """`n7` names a node of the operating system's tree, which the app knows nothing of."""
    return bool(re.fullmatch("n[1-9][0-9]{0,14}", source))


def is_ref(source: str) -> bool:
    """Of the app's tree or of the system's."""
    return bool(_REF.fullmatch(source.strip())) or is_native_ref(source.strip())


def parse_target(source: str) -> Target:
    source = source.strip()
    if ref := _REF.fullmatch(source):
        return Target(source, ref=int(ref[1] or ref[2]))
    if point := _POINT.fullmatch(source):
        return Target(source, point=(float(point[1]), float(point[2])))
    try:
        return Target(source, selector=parse_selector(source))
    except UsageError as error:
        if not is_plain_words(source):
            raise
        text = quote(source.removeprefix("text="), 60)
        raise UsageError(f"{error}\nTo find it as text, write :text({text}).") from error


def is_plain_words(source: str) -> bool:
    """With no selector syntax around them, they were probably meant as text."""
    return bool(source) and not set(source) & set("#[:>\"'")
