"""The reports of `rnmcp test`: JUnit XML, JSON, and one HTML file that needs no other."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from xml.etree import ElementTree

from rnmcp_cli import __version__
from rnmcp_cli.flows.outcomes import FlowOutcome
from rnmcp_cli.screen.quoting import count_of, printable

_REPORT_VERSION = 1


def summary(flows: list[FlowOutcome]) -> str:
    counts = Counter(flow.status for flow in flows)
    parts = [
        f"{counts[status]:,} {status}"
        for status in ("error", "failed", "passed", "skipped")
        if counts[status]
    ]
    return f"{count_of(len(flows), 'flow')}: {', '.join(parts)}, in {_seconds(flows):.1f} s"


def junit_report(flows: list[FlowOutcome]) -> str:
    counts = Counter(flow.status for flow in flows)
    totals = {"name": "rnmcp", "tests": str(len(flows)), "time": f"{_seconds(flows):.3f}"}
    totals |= {"failures": str(counts["failed"]), "errors": str(counts["error"])}
    top = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(top, "testsuite", totals, skipped=str(counts["skipped"]))
    for flow in flows:
        file, seconds = flow.file or "", f"{flow.ms / 1000:.3f}"
        case = ElementTree.SubElement(
            suite, "testcase", name=flow.name, classname=file, file=file, time=seconds
        )
        if flow.problem:
            ElementTree.SubElement(case, "error", message=flow.problem.partition("\n")[0]).text = flow.problem
        elif failures := flow.failures:
            message = f"{failures[0].place}: {failures[0].label}: " + failures[0].reply.partition("\n")[0]
            text = "\n\n".join(step.failure_text() for step in failures)
            ElementTree.SubElement(case, "failure", message=message).text = text
        elif flow.status == "skipped":
            ElementTree.SubElement(case, "skipped")
        lines = (f"{step.status:<8}{'  ' * step.depth}{step.label}" for step in flow.steps)
        ElementTree.SubElement(case, "system-out").text = "\n".join(lines)
    ElementTree.indent(top)
    # XML has no spelling at all for these characters.
    xml = re.sub("[\ufffe\uffff]", "\ufffd", printable(ElementTree.tostring(top, "unicode")))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def json_report(flows: list[FlowOutcome]) -> str:
    is_ok = all(flow.status == "passed" for flow in flows)
    report = {"version": _REPORT_VERSION, "ok": is_ok, "flows": [flow.data() for flow in flows]}
    return printable(json.dumps(report, indent=1, ensure_ascii=False)) + "\n"


def html_report(flows: list[FlowOutcome]) -> str:
    from rnmcp_cli.screen.pages import render_page

    return render_page(
        "reports/flows.html",
        flows=sorted(flows, key=lambda flow: flow.status not in ("error", "failed")),
        is_ok=all(flow.status == "passed" for flow in flows),
        summary=summary(flows),
        made=f"rnmcp {__version__}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
    )


def _seconds(flows: list[FlowOutcome]) -> float:
    return sum(flow.ms for flow in flows) / 1000
