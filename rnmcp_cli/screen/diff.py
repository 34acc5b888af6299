"""What changed on screen between two outlines."""

from collections import Counter

from rnmcp_cli.screen.outline import Line, Outline
from rnmcp_cli.screen.quoting import shorten

# Past this, what has gone is counted: the caller has seen it, and cannot use it any more.
_MAX_REMOVED = 4


def is_new_screen(before: Outline, after: Outline) -> bool:
    """Where most of it has changed, the whole screen is shorter and clearer than the difference."""
    if before.has_alert != after.has_alert or (before.lines and not after.lines):
        return True
    old = {line.key for line in before.lines}
    added = sum(line.key not in old for line in after.lines)
    return added > 0 and added >= len(after.lines) * 0.6


def differences(before: Outline, after: Outline) -> list[str]:
    """`+` came, `~` changed and `-` went."""
    old = {line.key: line for line in before.lines}
    new = {line.key for line in after.lines}
    removed = [line for line in before.lines if line.key not in new]
    # A view that was only mounted anew looks the same to a person.
    remounted = Counter(line.text for line in removed) & Counter(
        line.text for line in after.lines if line.key not in old
    )
    changes = []
    unmatched = remounted.copy()
    for line in after.lines:
        if line.key in old:
            if line.text != old[line.key].text:
                changes.append(f"~ {line.text}")
        elif not _take(unmatched, line):
            changes.append(f"+ {line.text}")
    gone = [line for line in removed if not _take(remounted, line)]
    if len(gone) > _MAX_REMOVED:
        return [*changes, f"- {len(gone)} lines are no longer shown"]
    return [*changes, *(f"- {shorten(line.text, 100)}" for line in gone)]


def _take(counts: Counter[str], line: Line) -> bool:
    counts[line.text] -= 1
    return counts[line.text] >= 0
