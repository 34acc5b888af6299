import json
import os
import re
import signal

import pytest

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, most_tokens
from rnmcp_cli.commands.debugging.logs import lines_since, problems_since
from tests.support.lab import eventually, place_of


def fail(app, call):
    app.ok("evaluate", code=f"void require('screens/Failures').{call}")


def entries(app, grep):
    return app.data("logs", grep=grep)["entries"]


def first_line(app, grep):
    """Without its time. There must be exactly one such entry."""
    eventually(lambda: entries(app, grep))
    heading, line, *_ = app.ok("logs", grep=grep).split("\n")
    assert heading.startswith("1 entry")
    return line.partition(" ")[2]


def at(mark):
    return place_of("Failures.js", mark)


def test_each_level_keeps_its_name(app):
    app.ok("evaluate", code="['debug', 'log', 'info', 'warn', 'error'].forEach((l) => console[l]('lv', l))")
    assert [each["level"] for each in entries(app, "^lv ")] == ["debug", "log", "info", "warn", "error"]
    for level, shown in {"log": ["lv log"], "warn": ["lv warn", "lv error"], "error": ["lv error"]}.items():
        assert [each["message"] for each in app.data(f"logs {level} --grep ^lv")["entries"]] == shown


def test_values_are_shown_as_they_were_when_logged(app):
    code = "const o = {n: 1, m: new Map([['k', NaN]])}; o.self = o; console.log('%s is', 'snap', o); o.n = 2"
    app.ok("evaluate", code=code)
    assert first_line(app, "snap") == "log snap is {n: 1, m: Map {k => NaN}, self: <cycle>}"


def test_a_console_error_names_its_line_and_folds(app):
    for _ in range(3):
        fail(app, "complain('error', 'Save failed:', 500)")
        fail(app, "complain('log', 'in between')")
    assert first_line(app, "save failed") == f"error Save failed: 500 ×3  {at('complained')}"


def test_an_uncaught_error_appears_once_with_its_stack(app):
    fail(app, "throwLater('too late')")
    assert first_line(app, "too late") == f"error uncaught TypeError: too late  {at('thrown')}"
    assert app.ok("logs --grep 'too late'").endswith(at("later"))


def test_an_error_that_a_crash_reporter_swallows_is_still_seen(app):
    app.ok(
        "evaluate",
        code="globalThis.before = ErrorUtils.getGlobalHandler(); ErrorUtils.setGlobalHandler(() => {})",
    )
    fail(app, "throwLater('swallowed')")
    assert first_line(app, "swallowed") == f"error uncaught TypeError: swallowed  {at('thrown')}"
    app.ok("evaluate", code="ErrorUtils.setGlobalHandler(before)")


def test_an_unhandled_rejection_appears_once(app):
    fail(app, "reject('nobody listens')")
    assert (
        first_line(app, "nobody")
        == f"error unhandled rejection: RangeError: nobody listens  {at('rejected')}"
    )


def test_so_does_that_of_an_async_function_that_babel_has_left_unless_it_is_caught_in_time(app):
    code = """
      async function fails(text) { throw new Error(text) }
      const late = fails('caught late');
      setTimeout(() => late.catch(() => {}), 20);
      void fails('never caught')
    """
    app.ok("evaluate", code=code)
    assert first_line(app, "never caught") == "error unhandled rejection: Error: never caught"
    assert entries(app, "caught late") == []


def test_a_render_error_appears_once(app):
    app.show("Failures.Caught", message="bad row")
    assert first_line(app, "bad row") == f"error render failed: Error: bad row  {at('rendered')}"


def test_a_warning_of_reacts_names_the_element(app):
    app.show("Failures.Unkeyed")
    line = first_line(app, "unique .key")
    assert "%s" not in line and "bundle" not in line
    # Older releases do not always have a stack for an element.
    assert line.endswith(at("unkeyed")) or re.search(r"React Native 0\.(76|81)", app.ok("status"))


def test_an_action_is_told_only_of_its_own_problems(app):
    app.show("Failures.Complainer")
    fail(app, "complain('error', 'Login failed:', 500)")
    since = app.call("awaitEvent", ms=0)["now"]
    fail(app, "complain('error', 'Login failed:', 500)")
    until = app.call("awaitEvent", ms=0)["now"]
    fail(app, "complain('log', 'afterwards')")
    call, line = app.project.portal.call, f"Login failed: 500  {at('complained')}"
    assert [each.line() for each in call(problems_since, app.session, since)] == [line]
    assert call(lines_since, app.session, since, until) == [f"error {line}"]


def test_secrets_are_masked_and_cannot_be_searched_for(app):
    code = """
      console.log({authToken: 'tk-5521-aa'}); console.log('sending tk-5521-aa'); console.log('pin', 'p-7788')
    """
    shown = app.ok("evaluate", code=code) + app.ok("logs")
    assert "tk-5521" not in shown and "p-7788" not in shown and "sending •••" in shown
    assert entries(app, "tk-5521") == []


def test_hostile_text_and_values_stay_one_line(app):
    code = r"""
      const touchy = {get x() { console.log('from a getter'); throw new Error('no') }};
      try { console.log('hostile\n10:00:00 error forged\u001b[2J \ud83d [bold]', touchy) } catch (error) {}
    """
    app.ok("evaluate", code=code)
    assert (
        first_line(app, "hostile")
        == r"log hostile\n10:00:00 error forged\u001b[2J \ud83d [bold] {x: <throws no>}"
    )


def test_long_lines_keep_the_reply_within_its_limit(app):
    app.ok("evaluate", code="for (let i = 0; i < 40; i++) console.log('long', i, '가'.repeat(20000))")
    text = app.ok("logs --limit 1000")
    assert most_tokens(text) <= MAX_REPLY_TOKENS
    assert text.startswith("The last ") and "long 39 " in text
    assert "cut from 20,000 characters" in app.ok("logs --limit 1")


def test_a_flood_keeps_errors_and_counts_what_it_dropped(example):
    fail(example, "complain('error', 'before the flood')")
    example.ok("evaluate", code="for (let i = 0; i < 3000; i++) console.log('line', i)")
    [heading] = re.findall("^The last .*", example.ok("logs"), re.MULTILINE)
    assert "1 error among the rest" in heading
    assert 2000 <= int(re.search(r"([\d,]+) older lines dropped", heading)[1].replace(",", "")) < 2010
    assert [each["message"] for each in example.data("logs error")["entries"]] == ["before the flood"]


def test_errors_outlive_a_reload_and_stay_masked(example):
    fail(example, "complain('log', {apiKey: 'k-90817263'})")
    fail(example, "complain('error', 'rejected k-90817263 twice')")
    example.reload()
    example.session.secrets = type(example.session.secrets)()
    before, _, after = example.ok("logs error").rpartition("\n")
    assert before.startswith("Errors from before the app reloaded:\n")
    assert before.endswith(f"error rejected ••• twice  {at('complained')}")
    assert after == "0 entries since then"


def test_errors_outlive_the_app_and_a_storm_of_them_keeps_the_newest(lab):
    with lab.launch() as app:
        app.ok(
            "evaluate",
            code="for (let i = 0; i < 60; i++) require('screens/Failures').complain('error', 'storm', i)",
        )

        def hub_has():
            return json.dumps(lab.portal.call(app.session.hub.ask, app.host.id, "last_errors"))

        eventually(lambda: '\\"storm\\",59' in hub_has())
        os.kill(app.host.pid, signal.SIGKILL)
        eventually(lambda: not app.session.connected())
        text = app.ok("logs")
    assert text.startswith("no app") and "\nIts last errors:\n" in text
    assert text.endswith(f"error storm 59  {at('complained')}")


@pytest.mark.parametrize("line", ["logs fatal", "logs --limit 0"])
def test_wrong_usage_is_refused(app, line):
    assert app.reply(line).exit_code == 2
