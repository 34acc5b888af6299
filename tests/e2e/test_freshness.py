import pytest
import yaml

from rnmcp_cli.commands.freshness import await_refresh, staleness
from tests.support.lab import IS_ON_EXPO, eventually, place_of

# Expo has a client of its own.
HMR = f"require('{'async-require/hmr' if IS_ON_EXPO else 'Libraries/Utilities/HMRClient'}')"


def stale(app):
    return app.project.portal.call(staleness, app.session)


@pytest.fixture
def edit(app):
    """Changes files of the running app, and afterwards waits until they are back as they were."""
    originals = {}

    def change(name, rewrite):
        file = app.project.folder / "screens" / name
        file.write_bytes(rewrite(originals.setdefault(file, file.read_bytes())))

    app.show("Edited")
    eventually(lambda: app.call("runningCode")["isListening"])
    assert stale(app) == []
    yield change
    for file, original in originals.items():
        file.write_bytes(original)
    eventually(lambda: not stale(app))


def second_draft(source):
    return source.replace(b"first", b"second")


def test_an_edit_that_has_not_landed_is_named_until_fast_refresh_applies_it(app, edit):
    app.ok("evaluate", code=f"({HMR}.default ?? {HMR}).disable()")
    edit("Edited.js", second_draft)
    warning = "The app runs an older screens/Edited.js than is on disk."
    assert warning in app.ok("status")
    for line in ("tap #edited", "describe_ui", "evaluate 1", "take_screenshot"):
        assert warning in app.ok(line)
    app.ok("evaluate", code=f"({HMR}.default ?? {HMR}).enable()")
    eventually(lambda: not stale(app))
    app.ok("expect #edited --text 'second draft'")
    assert "older" not in app.ok("status")


def test_a_look_straight_after_an_edit_sees_it_or_says_that_it_does_not(app, edit):
    edit("Edited.js", second_draft)
    seen = app.ok("describe_ui")
    assert "second draft" in seen or "runs an older screens/Edited.js" in seen


def test_what_older_code_did_is_not_saved_as_a_check(app, edit, tmp_path):
    app.show("Unnamed")
    app.session.trail.steps.clear()
    app.ok("tap", target="Button[title='Ask']")
    edit("Edited.js", second_draft)
    app.ok("tap", target=":text('Yes')")
    file = tmp_path / "flow.yaml"
    assert "No checks were added for 1 action" in app.ok("run_flow", save=str(file))
    assert [next(iter(step)) for step in yaml.safe_load(file.read_text())["steps"][:3]] == [
        "tap",
        "tap",
        "expect",
    ]


def test_a_file_with_a_bom_crlf_and_a_stray_byte_compares_equal_once_it_lands(app, edit):
    edit(
        "Edited.js",
        lambda source: b"\xef\xbb\xbf// \xff\xe2\x82\r\n" + second_draft(source).replace(b"\n", b"\r\n"),
    )
    app.project.portal.call(await_refresh, app.session)
    eventually(lambda: not stale(app))
    app.ok("expect #edited --text 'second draft'")


@pytest.mark.parametrize(
    ("addition", "says"),
    [(b"const = ;", "screens/Edited.js: Unexpected token"), (b"import './nope';", "./nope")],
)
def test_a_build_error_is_passed_on(app, edit, addition, says):
    edit("Edited.js", lambda source: source + addition)
    [line] = eventually(lambda: [line for line in stale(app) if line.startswith("Metro cannot build")])
    assert says in line and "\\u001b" not in line


def test_an_edit_that_throws_while_it_loads_has_not_landed(app, edit):
    edit("Edited.js", lambda source: b"lab.missing.field;\n" + second_draft(source))
    eventually(lambda: "screens/Edited.js threw while it loaded" in app.ok("status"))


def test_lines_stay_right_after_edits_have_moved_the_bundle(app, edit):
    def complain(message):
        app.ok("evaluate", code=f"setTimeout(require('screens/Edited').default.complain, 0, '{message}')")

    def place_in_logs(message):
        eventually(lambda: app.call("logs", limit=1)["entries"][0]["args"] == [message])
        return app.ok("logs", grep=message).rpartition(" ")[2]

    app.ok("evaluate", code="require('screens/Failures')")
    complain("before any edit")
    file, _, line = place_of("Edited.js", "complained").partition(":")
    for added in (30, 5):
        edit("Edited.js", lambda source, added=added: b"lab.seen.push(1);\n" * added + source)
        eventually(lambda: not stale(app))
        complain(f"after {added} more")
        assert place_in_logs(f"after {added} more") == f"{file}:{int(line) + added}"
    later_in_the_bundle = app.fails("evaluate", code="require('screens/Failures').throwNow('x')")
    assert later_in_the_bundle.endswith(place_of("Failures.js", "thrown"))
    # Its line is in a version that Metro no longer has, and a guess would be wrong.
    assert app.ok("logs --grep 'before any edit'").endswith(f"  {file}")
