"""`audit_accessibility` on planted faults, and on screens that have none."""

import re

from tests.support.lab import APPS


def planted():
    lines = (APPS / "lab/screens/Audit.js").read_text().split("\n")
    marks = ((number, re.search(r", // ([a-z-]+)", line)) for number, line in enumerate(lines, 1))
    return sorted((mark[1], f"screens/Audit.js:{number}") for number, mark in marks if mark)


def test_each_planted_fault_is_found_on_its_line_and_nothing_else(app):
    app.show("Audit.Faulty")
    reply = app.reply("audit_accessibility")
    findings = reply.data()["findings"]
    assert sorted((each["rule"], each["source"]) for each in findings) == planted(), reply.text
    for each in findings:
        assert each["source"] in app.ok("inspect", target=each["refs"][0])
    assert "is 28×28 with its hitSlop" in reply.text and "#999999 on #ffffff: 2.84:1" in reply.text


def test_a_target_narrows_it(app):
    app.show("Audit.Faulty")
    assert [each["rule"] for each in app.data("audit_accessibility #fault7")["findings"]] == ["low-contrast"]
    assert "#nothing" in app.fails("audit_accessibility #nothing")


def test_a_correct_screen_has_no_finding_and_says_what_it_could_not_judge(app):
    for scenario in ("Audit.Correct", "Audit.Covered"):
        app.show(scenario)
        first, second = app.ok("audit_accessibility").split("\n")
        assert first.startswith("No findings in 8 controls")
        assert second.startswith("Contrast is not judged for 1 text:")


def test_the_example_has_no_finding(example):
    assert example.ok("audit_accessibility").startswith("No findings")
