"""The operating system's accessibility tree, as an outline with refs."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rnmcp_cli.commands.native.device_choice import current_device
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device, NativeElement
from rnmcp_cli.errors import UsageError
from rnmcp_cli.screen.quoting import name_or_quote, quote
from rnmcp_cli.screen.targets import is_native_ref

_TEXT_CHARS = 300
_MOST_PARTS_OF_A_LABEL = 30


@dataclass
class NativeOutline(Result):
    how_to_narrow: ClassVar[str] = "give the ref of a part of it as `target`"
    lines: list[str]

    def text(self) -> str:
        return "\n".join(self.lines) or "The system's accessibility tree has nothing in it."


@dataclass(frozen=True)
class NativeScreen:
    """One reading of the tree, without the nodes that neither say nor do anything."""

    session: Session
    device: Device
    elements: list[NativeElement]

    @classmethod
    async def read(cls, session: Session, device: Device) -> Self:
        return cls(session, device, _folded(await device.native_tree()))

    def find(self, ref: str) -> NativeElement:
        return self.elements[self._index_of(ref)]

    def refs(self) -> list[str]:
        from rnmcp_cli.commands.native.refs import refs_of

        return refs_of(self.session.settings.home, self.device.info.id, self.elements)

    def lines(self, within: str | None = None) -> list[str]:
        rows = list(zip(self.elements, self.refs(), strict=True))
        if within is not None:
            top, *later = rows[self._index_of(within) :]
            ends = (at for at, (element, _) in enumerate(later) if element.depth <= top[0].depth)
            rows = [top, *later[: next(ends, None)]]
        return [
            "  " * (element.depth - rows[0][0].depth) + self.describe(element, ref) for element, ref in rows
        ]

    def describe(self, element: NativeElement, ref: str) -> str:
        secrets = self.session.secrets
        value = secrets.mask_secure(element.value) if "secure" in element.states else element.value
        parts = [
            element.role or "text",
            ref and f"[ref={ref}]",
            ref and element.identifier and f"#{name_or_quote(secrets.mask(element.identifier))}",
            element.label and quote(secrets.mask(element.label), _TEXT_CHARS),
            value and f"value={quote(secrets.mask_named(element.identifier, value), _TEXT_CHARS)}",
            *element.states,
        ]
        return " ".join(filter(None, parts))

    def _index_of(self, ref: str) -> int:
        from rnmcp_cli.commands.native.refs import index_of

        if not is_native_ref(ref):
            raise UsageError(
                f"In the system's tree a target is a ref such as n7, but this is {quote(ref, 80)}."
            )
        return index_of(self.session.settings.home, self.device.info.id, self.elements, ref)


async def describe_native(session: Session, within: str | None) -> NativeOutline:
    device, _ = await current_device(session)
    return NativeOutline((await NativeScreen.read(session, device)).lines(within))


def _folded(tree: list[NativeElement]) -> list[NativeElement]:
    drawn = [each for each in tree if each.box.width > 0 and each.box.height > 0]
    kept: list[NativeElement] = []
    # The kept elements around the one at hand: each one's depth in the tree, and its label.
    around: list[tuple[int, str]] = []
    for index, element in enumerate(drawn):
        while around and around[-1][0] >= element.depth:
            around.pop()
        label = element.label or (_text_within(drawn, index) if element.role == "button" else "")
        is_repeated = bool(around) and label in around[-1][1]
        if element.is_control or element.value or (label and not is_repeated):
            kept.append(replace(element, depth=len(around), label=label))
            around.append((element.depth, label))
    return kept


def _text_within(elements: list[NativeElement], index: int) -> str:
    texts = []
    for inner in elements[index + 1 : index + 1 + _MOST_PARTS_OF_A_LABEL]:
        if inner.depth <= elements[index].depth or inner.is_control:
            break
        texts.append(inner.label)
    return " ".join(filter(None, texts))
