"""Saving what was explored, and running it again."""

import re
from urllib.request import urlopen

import pytest
import yaml

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless import copy_app
from tests.support.flows import rnmcp
from tests.support.lab import eventually, running_project

SECRETS = "password123|wrong-guess|demo-token"


@pytest.fixture(scope="module")
def project(portal, tmp_path_factory):
    """Its own, since its server is switched off and its code is broken."""
    top = tmp_path_factory.mktemp("saving")
    with running_project(portal, copy_app(TEMPLATES / "example", top / "app"), top / "home") as running:
        yield running


@pytest.fixture(scope="module")
def saved(project):
    with project.launch(private=False) as app:
        app.ok("expect #email")
        email, password, login = (
            app.data("query_selector", selector=name)["elements"][0]["ref"]
            for name in ("#email", "#password", "#login")
        )
        lines = [
            f"type_text {email} demo@example.com",
            f"type_text {password} wrong-guess",
            f"tap {login}",
            "describe_ui",
            f"type_text {password} password123",
            f"tap {login}",
            "save flows/saved.yaml",
        ]
        done = rnmcp(project, "repl", typed="\n".join(lines))
    assert done.returncode == 0, done.stderr
    urlopen(f"{project.metro.url}/api/control", b'{"off": true}').close()
    return project.folder / "flows/saved.yaml"


def test_a_saved_login_has_selectors_and_expectations_and_no_secret(saved):
    text = saved.read_text(encoding="utf-8")
    steps = yaml.safe_load(text)["steps"]
    assert not re.search(rf"{SECRETS}|\be\d+\b|describe_ui|127\.0\.0\.1|localhost", text)
    assert {"tap": "#login"} in steps and "${PASSWORD" in text
    assert {"expect": {"request": "POST /api/login", "status": 401}} in steps
    assert {"expect": {"route": "Feed", "text": "피드"}} in steps


def test_it_passes_with_the_backend_off(project, saved):
    with pytest.raises(OSError):
        urlopen(f"{project.metro.url}/api/login", b"{}")
    done = rnmcp(project, "test", saved, "--headless")
    assert done.returncode == 0 and "1 flow: 1 passed" in done.stdout, done.stdout


@pytest.mark.parametrize(
    ("file", "working", "broken", "says"),
    [
        ("screens/LoginScreen.tsx", "signIn(user, token);", "void 'broken 1';", "Expected the route Feed"),
        ("api.ts", "({ email, password })", "({ email, pw: 'broken 2' })", "it has no password"),
    ],
    ids=["stays logged out", "sends no password"],
)
def test_it_fails_when_the_login_code_is_broken(project, saved, file, working, broken, says):
    source, quick = project.folder / "src" / file, saved.with_name("quick.yaml")
    quick.write_text("timeout_ms: 1000\n" + saved.read_text(encoding="utf-8"), encoding="utf-8")
    code = source.read_text(encoding="utf-8")
    source.write_text(code.replace(working, broken), encoding="utf-8")
    try:
        mark = re.search(r"broken \d", broken)[0].encode()
        eventually(lambda: mark in urlopen(project.metro.bundle_url("ios")).read())
        done = rnmcp(project, "test", quick, "--headless")
    finally:
        source.write_text(code, encoding="utf-8")
    assert done.returncode == 1 and says in done.stdout, done.stdout


def test_each_ref_becomes_the_steadiest_selector_that_finds_it_alone(app, tmp_path):
    app.show("Unnamed")
    app.session.trail.steps.clear()
    close, quoted, code, _, pears, _, star, ask = re.findall(r"ref=(e\d+)", app.ok("describe_ui"))
    for ref in (close, quoted, pears, star):
        app.ok("tap", target=ref)
    app.ok("type_text", target=code, text="739")
    [yes] = re.findall(r"ref=(e\d+)", app.ok("tap", target=ask))
    app.ok("tap", target=yes)
    file = tmp_path / "flow.yaml"
    assert "Set PASSWORD in the environment" in app.ok("run_flow", save=str(file))

    steps = yaml.safe_load(file.read_text(encoding="utf-8"))["steps"]
    assert [step["tap"] for step in steps if "tap" in step] == [
        'Pressable[accessibilityLabel="Close"]',
        r'Pressable:text("Say \"hi\" $${name}")',
        'Order:text("Pears") Button',
        "#star:nth-of-type(2)",
        'Button[title="Ask"]',
        ':text("Yes")',
    ]
    assert {"type_text": {"target": 'TextInput[placeholder="Code"]', "text": "${PASSWORD}"}} in steps
    app.show("Unnamed")
    app.ok("run_flow", steps=[{"include": {"path": str(file), "variables": {"PASSWORD": "739"}}}])
    assert app.seen() == ["close", "quoted", "Pears", "second star", "code", "yes"]


def test_responses_from_before_a_reload_and_own_mocks_are_kept(project, saved, tmp_path):
    with project.launch() as app:
        app.ok("network_mock /api/login --status 500")
        app.ok("tap #login")
        app.ok("network_mock --remove")
        app.ok("tap #login")
        app.ok("device reload")
        app.ok("expect #email")
        app.ok("run_flow", save=str(tmp_path / "flow.yaml"))
    flow = yaml.safe_load((tmp_path / "flow.yaml").read_text(encoding="utf-8"))
    assert flow["setup"] == [{"network_mock": {"url": "*/api/login", "method": "POST", "fail": True}}]
    assert {"network_mock": {"url": "/api/login", "remove": True}} in flow["steps"]
    assert flow["steps"].count({"device": "reload"}) == 1


def test_the_steps_of_separate_calls_are_saved_together(project, saved, tmp_path):
    with project.launch(private=False):
        for words in (
            ["type_text", "#password", "wrong-guess"],
            ["tap", "#remember"],
            ["run_flow", "--save", tmp_path / "a.yaml"],
        ):
            assert rnmcp(project, "call", *words).returncode == 0
    assert yaml.safe_load((tmp_path / "a.yaml").read_text())["steps"] == [
        {"type_text": {"target": "#password", "text": "${PASSWORD}"}},
        {"tap": "#remember"},
        {"expect": {"target": "#remember:checked"}},
        {"expect": {"no_errors": True}},
    ]


def test_a_step_of_run_flow_is_saved_without_its_shorter_wait(app, tmp_path):
    app.show("Unnamed")
    file, steps = (
        tmp_path / "flow.yaml",
        [{"expect": "#star"}, {"expect": {"text": "Pears", "timeout_ms": 900}}],
    )
    app.ok("run_flow", steps=steps, save=str(file), last=2)
    assert yaml.safe_load(file.read_text())["steps"][:2] == steps


def test_a_check_is_not_saved_twice_in_a_row(project, saved, tmp_path):
    with project.launch() as app:
        app.ok("tap #remember")
        for line in ("expect #remember:checked", "tap #remember", "tap #remember", "expect --no-errors"):
            app.ok(line)
        app.ok("run_flow", save=str(tmp_path / "flow.yaml"))
    tap, on = {"tap": "#remember"}, {"expect": {"target": "#remember:checked"}}
    off, no_errors = {"expect": {"target": "#remember:not(:checked)"}}, {"expect": {"no_errors": True}}
    steps = yaml.safe_load((tmp_path / "flow.yaml").read_text())["steps"]
    assert steps == [tap, on, tap, off, tap, on, no_errors]


def test_saving_replaces_only_what_it_wrote_itself(app, tmp_path):
    file = tmp_path / "flow.yaml"
    app.ok("run_flow", steps=[{"evaluate": "1"}], save=str(file), last=1)
    app.ok("run_flow", steps=[{"evaluate": "2"}], save=str(file), last=1)
    assert yaml.safe_load(file.read_text())["steps"][0] == {"evaluate": "2"}
    file.write_text("# edited\n" + file.read_text())
    assert "exists, and is kept" in app.fails("run_flow", save=str(file))
    assert "ends in .yaml" in app.fails("run_flow", save=str(tmp_path / "App.tsx"))
    assert "nothing was saved" in app.fails(
        "run_flow", steps=[{"evaluate": "a.b"}], save=str(tmp_path / "b.yaml")
    )
    assert [each.name for each in tmp_path.iterdir()] == ["flow.yaml"] and file.read_text().startswith(
        "# edited"
    )
