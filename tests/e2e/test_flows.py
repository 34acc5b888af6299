"""`rnmcp test` and `run_flow` on the example app."""

import json
import re
import subprocess
import sys
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest

from tests.support.flows import flows_in, rnmcp, write_flows

SOAK_RUNS = 100


@pytest.fixture(scope="module")
def app(lab):
    with lab.launch(private=False) as driver:
        yield driver


def test_the_flows_of_the_example_pass(lab, tmp_path):
    done = rnmcp(lab, "test", "flows", "--headless", "--junit", tmp_path / "junit.xml")
    assert done.returncode == 0, done.stdout + done.stderr
    cases = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")
    assert [case.get("file") for case in cases] == [
        "flows/login-errors.yaml",
        "flows/login.yaml",
        "flows/tour.yaml",
    ]
    assert "error: Login failed: 500" in done.stdout
    assert "✓ tap #login" in done.stdout and "3 flows: 3 passed" in done.stdout


def test_a_failure_shows_all_that_was_seen_and_no_secret(lab, tmp_path):
    write_flows(
        tmp_path,
        login="""
        timeout_ms: 500
        steps:
          - type_text: {target: "#email", text: "${API_KEY}"}
          - type_text: {target: "#password", text: hunter2-literal}
          - tap: "#login"
          - expect: {route: Feed}
          - type_text: {target: "#password", text: never-typed}
        teardown:
          - tap: "#gone"
          - evaluate: "'tidied'"
        """,
    )
    files = {kind: tmp_path / f"out/report.{kind}" for kind in ("junit", "json", "html")}
    flags = [word for kind, file in files.items() for word in (f"--{kind}", file)]
    flags += ["--platform", "android", "--output", tmp_path / "out", "-e", "API_KEY=key-77f1"]
    done = rnmcp(lab, "test", tmp_path, "--headless", *flags)

    assert done.returncode == 1, done.stderr
    for text in (done.stdout, *(file.read_text(encoding="utf-8") for file in files.values())):
        for shown in ("login.yaml:7", "Expected the route Feed", "the route is Login", "Login failed: 401"):
            assert shown in text
        assert "POST /api/login → 401" in text and "올바르지 않습니다" in text
        assert not re.search("hunter2|never-typed|key-77f1", text)
    [flow] = flows_in(files["json"])
    assert [step["status"] for step in flow["steps"]] == [
        *["passed"] * 3,
        "failed",
        "skipped",
        "failed",
        "passed",
    ]
    assert "data:image/png;base64,iVBOR" in files["html"].read_text(encoding="utf-8")
    assert (tmp_path / "out/login-failure-1.png").read_bytes().startswith(b"\x89PNG")


def test_mocks_at_the_top_answer_the_first_request_of_that_app_alone(lab, api, tmp_path):
    stand_in, settings = tmp_path / "start-up.js", lab.folder / "rnmcp.toml"
    stand_in.write_text(f"globalThis.startUpUrl = '{api.url}/user';\nmodule.exports = () => ({{}});\n")
    settings.write_text(f"[headless]\nstand_ins = [{json.dumps(str(stand_in))}]\n")
    write_flows(
        tmp_path,
        a="steps: [{network_mock: {url: /user, status: 503}}, {expect: {request: /user, status: 503}}]",
        b="steps: [{expect: {request: /user, status: 200}}]",
    )
    try:
        done = rnmcp(lab, "test", tmp_path, "--headless")
    finally:
        settings.unlink()
    assert done.returncode == 0, done.stdout + done.stderr
    assert api.seen == ["GET /user"]


@pytest.mark.parametrize("where", [[], ["--headless"]])
def test_a_reload_does_not_hide_an_error_of_its_own_flow(where, lab, example, tmp_path):
    write_flows(
        tmp_path,
        a="""
        steps:
          - evaluate: "console.error('before the reload')"
          - device: reload
          - expect: {no_errors: true}
        """,
        b="""
        steps:
          - device: reload
          - expect: {no_errors: true}
        """,
    )
    done = rnmcp(lab, "test", tmp_path, *where, "--json", tmp_path / "report.json")
    assert [flow["status"] for flow in flows_in(tmp_path / "report.json")] == ["failed", "passed"]
    assert "1 error, the last: before the reload" in done.stdout


def test_on_a_connected_app_nothing_leaks_from_one_flow_to_the_next(lab, example, tmp_path):
    example.ok("network_mock /mine --status 418")
    write_flows(
        tmp_path,
        a="""
        steps:
          - network_mock: {remove: true}
          - network_mock: {url: /api/login, status: 500}
          - tap: "#login"
          - expect: {request: /api/login, status: 500}
          - expect: {text: not there, timeout_ms: 0}
        """,
        b="""
        steps:
          - expect: {request: /api/login, absent: true, no_errors: true}
          - tap: "#login"
          - expect: {request: /api/login, status: 401}
        """,
    )
    done = rnmcp(lab, "test", tmp_path, "--json", tmp_path / "report.json")
    assert [flow["status"] for flow in flows_in(tmp_path / "report.json")] == ["failed", "passed"], (
        done.stdout
    )
    assert "1 mock from before this run" in done.stdout
    assert example.ok("network_mock") == "1 mock\n/mine → 418, 0 hits"
    example.ok("network_mock --remove")


def test_reload_gives_each_flow_the_first_screen_and_another_platform_is_refused(lab, example, tmp_path):
    example.log_in()
    assert rnmcp(lab, "test", "flows/login.yaml", "--reload").returncode == 0
    done = rnmcp(lab, "test", "flows/login.yaml", "--platform", "android", "--json", tmp_path / "report.json")
    assert done.returncode == 1 and "No android app is connected" in done.stderr
    assert flows_in(tmp_path / "report.json")[0]["status"] == "error"


def test_one_bad_file_stops_the_run_before_any_step(lab, example, tmp_path):
    write_flows(tmp_path, a="steps: [{type_text: ['#email', touched]}]", b="steps:\n- tap: #login")
    done = rnmcp(lab, "test", tmp_path, "--junit", tmp_path / "junit.xml")
    assert done.returncode == 2 and "b.yaml:2: " in done.stderr
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("errors") == "1"
    assert "step 2: " in example.fails(
        "run_flow", steps=[{"type_text": ["#email", "touched"]}, {"tapp": "A"}]
    )
    example.ok("expect #email", value="")


def test_run_flow_answers_with_what_happened_and_the_last_screen(example):
    ref = example.data("query_selector #email")["elements"][0]["ref"]
    steps = [
        {"type_text": {"target": ref, "text": "demo@example.com"}},
        {"type_text": {"target": "#password", "text": "password123"}},
        {"tap": "#login"},
        {"expect": {"route": "Feed"}},
        {"evaluate": "6 * 7"},
    ]
    lines = example.ok("run_flow", steps=steps).split("\n")
    assert lines[0].startswith("passed 5 steps in ")
    assert lines[1:6] == [
        "step 3 tap #login: route Login → Feed; POST /api/login → 200; GET /api/posts → 200",
        "step 5 evaluate 6 * 7",
        "  42",
        "screen",
        "  route Feed",
    ]


def test_run_flow_stops_at_the_first_failure(example):
    steps = [{"tap": "#remember"}, {"expect": {"text": "Saved", "timeout_ms": 0}}, {"tap": "#remember"}]
    answer = example.fails("run_flow", steps=steps)
    assert answer.startswith('failed (1 passed, 1 not run) at step 2: expect text="Saved"')
    example.ok("expect #remember:checked")


def test_repeat_retry_if_and_include(example, tmp_path):
    write_flows(
        tmp_path,
        part="""
        setup: [evaluate: lab.seen.push('setup')]
        steps: [evaluate: "lab.seen.push('${WHO}')"]
        teardown: [evaluate: lab.seen.push('teardown')]
        """,
        flow="""
        steps:
          - repeat: {times: 2, steps: [evaluate: lab.seen.push('turn')]}
          - retry:
              times: 5
              steps:
                - evaluate: if (lab.seen.push('attempt') < 5) throw new Error('not yet')
          - if: {platform: android, steps: [evaluate: lab.seen.push('android')]}
          - if:
              visible: "#error"
              steps: [evaluate: lab.seen.push('error')]
              else: [evaluate: lab.seen.push('no error')]
          - if: {platform: ios, visible: "#login", steps: [include: {path: part.yaml, variables: {WHO: me}}]}
          - retry: {times: 1, steps: [evaluate: "lab.seen.push('doomed'); nothing"]}
        """,
    )
    assert "flow.yaml:14: evaluate" in example.fails("run_flow", steps=str(tmp_path / "flow.yaml"))
    expected = [*["turn"] * 2, *["attempt"] * 3, "no error", "setup", "me", "teardown", *["doomed"] * 2]
    assert example.seen() == expected


@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_the_tour_passes_every_time_on_a_busy_machine_with_a_slow_server(lab, tmp_path):
    def delay_api(ms):
        urlopen(f"{lab.metro.url}/api/control", json.dumps({"maxDelayMs": ms}).encode()).close()

    tour = f"steps: [include: {json.dumps(str(lab.folder / 'flows/tour.yaml'))}]"
    write_flows(tmp_path, **{f"tour-{number:03}": tour for number in range(SOAK_RUNS)})
    delay_api(200)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            done = rnmcp(lab, "test", tmp_path, "--headless", "--json", tmp_path / "report.json")
        finally:
            busy.kill()
            delay_api(0)
    flows = flows_in(tmp_path / "report.json")
    assert [step for flow in flows for step in flow["steps"] if step["status"] != "passed"] == []
    assert [flow["status"] for flow in flows] == ["passed"] * SOAK_RUNS
    assert len(flows[0]["steps"]) > 20
    print(done.stdout.splitlines()[-2])
