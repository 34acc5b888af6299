import re
import subprocess
import sys

from tests.support.flows import rnmcp
from tests.support.lab import eventually

READS = [
    "describe_ui",
    "take_snapshot",
    "inspect #cvc",
    "state SignUp",
    "state SignUp --changes",
    "logs --limit 2",
]


def test_no_reply_holds_a_card_or_a_code(app):
    app.show("Forms.SignUp")
    replies = [
        app.ok("type_text #second", text="5105105105105100"),
        app.ok("type_text #cvc", text="737"),
        app.ok("type_text #fourth", text="482913"),
        app.ok("tap #pay"),
        *map(app.ok, READS),
    ]
    assert [reply for reply in replies if re.search('5105|"737"|482913', reply)] == []
    assert "got •••" in replies[-1] and "paying •••" in replies[-1]


def test_a_history_holds_no_letter_of_a_password(app):
    app.show("Forms.SignUp")
    app.ok("tap #slowly")
    history = app.ok("state SignUp --changes")
    assert set(re.findall(r'"(.*?)"', history)) == {"", "•••"}


def test_what_a_form_says_about_a_password_is_no_secret(app):
    app.show("Forms.SignUp")
    assert app.data("tap #check")["state"] == ['SignUp.errors.password: undefined → "Too short"']
    assert 'errors: {password: "Too short"}' in app.ok("state SignUp")
    assert app.ok("state SignUp --path errors.password") == 'SignUp.errors.password: "Too short"'
    assert '"Too short"\n"Password"\n"Forgot your password?"' in app.ok("describe_ui")


def test_reading_subscribes_to_nothing(app):
    app.show("Forms.Tracked")
    changes = app.data("tap #next")["state"]
    assert changes == ["Tracked.results.byProxy.count: 0 → 1", "Tracked.results.form.count: 0 → 1"]
    # React's own profiling reads the props that a render changed.
    app.ok("evaluate", code="lab.seen.length = 0")
    state = app.ok("state Tracked")
    assert "byGetter: {data: <getter>}" in state and "byProxy: {count: 1}" in state
    for line in (
        "inspect Child",
        "take_snapshot",
        "state --changes",
        "state Tracked --path results.byProxy.count",
    ):
        app.ok(line)
    assert app.ok("evaluate lab.seen") == "[]"
    assert app.ok("state Tracked --path results.byGetter.data") == "Tracked.results.byGetter.data: 1"
    app.ok("""expect Tracked --state results.byGetter --value '{"data": 1}'""")


def test_a_librarys_methods_and_private_parts_are_counted_until_opened(app):
    app.show("Forms.Tracked")
    assert "form: {count: 0, _fields: {…1 key}, …4 more}" in app.ok("state Tracked")
    opened = app.ok("state Tracked --path results.form")
    assert "reset: ƒ reset" in opened and '_fields: {name: "email"}' in opened


def test_an_actions_pending_flag_is_seen_to_rise(app):
    app.show("Forms.Submitting")
    assert "Submitting.isSaving: false → true → false" in app.data("tap #save")["state"]


def test_a_function_written_inside_a_wrapper_holds_its_state(app):
    app.show("Forms.Welcome")
    assert app.data("tap #open")["state"] == ["Welcome.isOpen: false → true"]
    assert "isOpen: true" in app.ok("state Welcome")
    assert "isOpen: true" in app.ok("state #open")
    assert "isOpen: true → false" in app.ok("set_state Welcome --name isOpen --value false")
    assert re.search(r"Welcome \[ref=e\d+\]: isOpen", app.ok("state"))


def test_a_nested_pattern_names_its_variables(app):
    app.show("Forms.Nested")
    state = app.ok("state Nested")
    assert 'errors (useForm): {email: "Required"}' in state and 'first (useForm): "email"' in state


def test_state_means_the_apps_own_component_before_a_librarys_namesake(app):
    app.show("Forms.Namesakes")
    assert "isOwn: true" in app.ok("state VirtualizedList")


def test_the_console_of_the_headless_host_holds_no_typed_secret(lab):
    with subprocess.Popen(
        [sys.executable, "-m", "rnmcp_cli", "headless"],
        cwd=lab.folder,
        env=lab.environment,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as host:
        try:
            next(line for line in host.stdout if line.startswith("ready"))
            eventually(lambda: rnmcp(lab, "call", "expect", "#email").returncode == 0)
            rnmcp(lab, "call", "evaluate", "await lab.show('Forms.SignUp')")
            assert rnmcp(lab, "call", "type_text", "#fourth", "482913").returncode == 0
            assert next(line for line in host.stdout if "got" in line).split() == ["log", "got", "•••"]
        finally:
            host.terminate()
