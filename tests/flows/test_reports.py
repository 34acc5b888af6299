import json
from xml.etree import ElementTree

from rnmcp_cli.flows.outcomes import Evidence, FlowOutcome, StepOutcome
from rnmcp_cli.flows.reports import html_report, json_report, junit_report, summary

HOSTILE = '<script>alert("]]>")</script> {{ 7 * 7 }} & \x1b[31m \ud83d \uffff'
FAILED = StepOutcome(
    "b.yaml:3", HOSTILE, "steps", 0, "failed", 12, HOSTILE, evidence=Evidence(screen=[HOSTILE], pngs=[b"png"])
)
FLOWS = [
    FlowOutcome("good", "a.yaml", [StepOutcome("a.yaml:3", "tap #a", "steps", 0)], 1500),
    FlowOutcome(HOSTILE, "b.yaml", [FAILED], 500),
    FlowOutcome("refused", "c.yaml", problem=HOSTILE),
    FlowOutcome("not reached", "d.yaml"),
]


def test_junit_has_a_case_for_each_flow_and_stays_xml():
    [suite] = ElementTree.fromstring(junit_report(FLOWS).encode())
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert [case[0].tag for case in suite] == ["system-out", "failure", "error", "skipped"]
    assert 'screen\n  <script>alert("]]>")</script>' in suite[1][0].text


def test_json_is_ok_only_if_every_flow_passed():
    report = json.loads(json_report(FLOWS).encode())
    assert [flow["status"] for flow in report["flows"]] == ["passed", "failed", "error", "skipped"]
    assert report["flows"][1]["steps"][0]["screen"] == [HOSTILE]
    assert [json.loads(json_report(flows))["ok"] for flows in (FLOWS[:1], FLOWS[::3])] == [True, False]


def test_html_keeps_text_as_text_and_holds_its_pictures():
    page = html_report(FLOWS).encode().decode()
    assert "<script" not in page and "&lt;script&gt;" in page and "{{ 7 * 7 }}" in page
    assert 'src="data:image/png;base64,cG5n"' in page
    assert summary(FLOWS) == "4 flows: 1 error, 1 failed, 1 passed, 1 skipped, in 2.0 s"
