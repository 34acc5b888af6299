"""`audit_accessibility`."""

from dataclasses import dataclass

from rnmcp_cli.commands.locating import ask_about
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.screen.accessibility import Audit
from rnmcp_cli.screen.elements import Element
from rnmcp_cli.screen.quoting import count_of, one_line

_REFS_SHOWN = 5
# What keeps a person from using the screen at all comes first.
_RULES = (
    "hidden-control",
    "no-name",
    "unlabelled-input",
    "no-role",
    "unlabelled-image",
    "small-target",
    "low-contrast",
    "duplicate-label",
)


@dataclass
class Finding:
    rule: str
    element: str
    message: str
    source: str | None
    # Every element that one line of source gives this fault, such as the rows of a list.
    refs: list[str]

    def line(self) -> str:
        others = self.refs[1:]
        more = f" and {len(others) - _REFS_SHOWN:,} more" * (len(others) > _REFS_SHOWN)
        also = f" (also {', '.join(others[:_REFS_SHOWN])}{more})" if others else ""
        return one_line(f"{self.rule}: {self.element}{also} {self.message}.  {self.source or ''}".rstrip())


@dataclass
class Findings(Result):
    how_to_narrow = "audit a part with `target`"

    findings: list[Finding]
    # How many of each kind were checked.
    checked: dict[str, int]
    # Texts whose contrast could not be judged.
    unknown_colours: int
    is_partial: bool

    def text(self) -> str:
        count = sum(len(finding.refs) for finding in self.findings)
        checked = ", ".join(count_of(number, noun) for noun, number in self.checked.items())
        lines = [f"{count_of(count, 'finding') if count else 'No findings'} in {checked}"]
        if self.is_partial:
            lines.append("The screen has more than one audit reads. Audit the rest with `target`.")
        if self.unknown_colours:
            texts = count_of(self.unknown_colours, "text")
            lines.append(
                f"Contrast is not judged for {texts}: no style gives the colour or what is behind it."
            )
        return "\n".join([*lines, *(finding.line() for finding in self.findings)])


@command("audit_accessibility", "audit_accessibility LoginScreen", read_only=True)
async def audit_accessibility(session: Session, target: str | None = None) -> Result:
    """Missing names and roles, small touch targets, low contrast, duplicate labels and hidden controls, each
    with ref and source line.

    It reads the active screen, or an open Modal, with what is scrolled out of view. The rules are in
    [components](components.md).
    """
    answer = await ask_about(session, "surveyAccessibility", target)
    audit = Audit(answer["items"], (await session.app()).info.platform)
    findings: dict[tuple[object, ...], Finding] = {}
    for rule, item, message in sorted(audit.faults(), key=lambda fault: _RULES.index(fault.rule)):
        said = item.get("text") if rule == "low-contrast" else audit.name_of(item)
        facts = {"ref": item["ref"], "type": item["type"], "testID": item.get("testID"), "text": said}
        name = Element.read(facts, session.secrets).typed_name()
        key = (rule, message, item.get("source") or item["ref"], rule == "duplicate-label" and said)
        finding = findings.setdefault(key, Finding(rule, name, message, item.get("source"), []))
        finding.refs.append(f"e{item['ref']}")
    checked = {"control": len(audit.controls), "image": len(audit.images), "text": len(audit.texts)}
    return Findings(list(findings.values()), checked, audit.unknown_colours, answer["isPartial"])
