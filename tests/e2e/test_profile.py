"""`profile_renders`, held against counters in the components themselves."""

import json
import shutil
from urllib.parse import unquote

import pytest

from rnmcp_cli.devices.headless.packages import installed_packages
from tests.support.lab import APPS, copy_lab, eventually, running_project

TAPS = ("#tick", "#leaf", "#tick", "#classic", "#add", "#tick")
OVERLAY = """module.exports = () => ({views: {DebuggingOverlay: {commands: {
  highlightTraceUpdates: (view, updates) => lab.seen.push(...updates)}}}});"""


def profile(app, scenario, taps=TAPS, start="profile_renders start", **props):
    """The profile, and what the components counted."""
    app.show(scenario, **props)
    app.ok(start)
    app.ok("evaluate", code="void (lab.renders = {})")
    for target in taps:
        app.ok("tap", target=target)
    counted = app.ok("evaluate", code="encodeURIComponent(JSON.stringify(lab.renders))")
    return app.reply("profile_renders stop --limit 100"), json.loads(unquote(json.loads(counted)))


def by_name(reply):
    assert reply.exit_code == 0, reply.text
    return {each["name"]: each for each in reply.data()["components"]}


@pytest.mark.parametrize("scenario", ["Renders.Board", "Renders.Strict"])
def test_counts_equal_the_components_own_and_nothing_renders_under_a_memo(app, scenario):
    reply, counted = profile(app, scenario)
    assert {name: each["renders"] for name, each in by_name(reply).items()} == counted
    assert (counted["Leaf"], counted["Compared"], counted["Classic"]) == (1, 1, 4)
    assert not {"Boundary", "Pure"} & set(counted)


def test_each_cause_is_named_and_waste_comes_first(app):
    reply, _ = profile(app, "Renders.Board")
    found = by_name(reply)
    causes = {name: [(r["cause"], r["wasted"]) for r in each["reasons"]] for name, each in found.items()}
    assert causes == {
        "Plain": [("only the parent rendered", True)],
        "Styled": [("prop style is new but equal", True)],
        "Handler": [("prop onPress is a new function", True)],
        "Themed": [("context Theme is new but equal", True)],
        "Classic": [("only the parent rendered", True), ("state taps changed", False)],
        "Board": [("state tick changed", False)],
        "Forwarded": [("prop tick changed", False)],
        "Compared": [("prop tick changed", False)],
        "Leaf": [("state taps changed", False)],
        "Cart": [("store items (useCart) changed", False)],
    }
    assert [each["wasted"] for each in found.values()] == [3] * 5 + [0] * 5
    source = (APPS / "lab/screens/Renders.js").read_text().split("\n")
    for name in ("Styled", "Handler"):
        assert f"<{name}" in source[int(found[name]["reasons"][0]["at"].split(":")[1]) - 1]
    assert "Fix: wrap it in memo()" in reply.text and "useCallback" in reply.text


def test_a_run_is_compared_with_the_one_before_even_across_a_reload(app):
    profile(app, "Renders.Board", ["#tick"])
    app.reload()
    assert "profile_renders start" in app.fails("profile_renders report")
    reply, _ = profile(app, "Renders.Board", ["#tick"], fixed=True)
    assert reply.data()["previous"]["wasted"] - reply.data()["wasted"] == 1
    assert "no longer rendering: Styled (was 1)" in reply.text


def test_state_changed_in_place_is_no_waste_but_a_component_made_anew_is(app):
    found = by_name(profile(app, "Renders.Traps", ["#push", "#push"])[0])
    assert (found["Traps"]["renders"], found["Traps"]["wasted"]) == (2, 0), found
    assert (found["Inner"]["mounts"], found["Inner"]["wasted"]) == (2, 2)


def test_a_librarys_component_that_calls_a_render_prop_is_not_the_apps(app):
    assert list(by_name(profile(app, "Renders.Listed", ["#append"])[0])) == ["Listed"]


def test_libraries_are_counted_on_request_and_mounts_apart(app):
    assert "Button" in by_name(profile(app, "Renders.Board", ["#leaf"], "profile_renders start --library")[0])
    app.ok("profile_renders start")
    app.show("Renders.Board")
    assert "still recording" in app.ok("profile_renders report")
    assert by_name(app.reply("profile_renders stop"))["Compared"]["mounts"] == 1


def test_highlights_go_to_react_natives_overlay(lab, tmp_path):
    (tmp_path / "overlay.js").write_text(OVERLAY)
    with lab.launch(stand_ins=(tmp_path / "overlay.js",)) as app:
        app.ok("expect #email --timeout-ms 60000")
        profile(app, "Renders.Board", ["#leaf"], "profile_renders start --highlight")
        [frame] = eventually(app.seen)
        bounds = app.data("query_selector #leaf")["elements"][0]["bounds"]
        assert [round(frame["rectangle"][side]) for side in ("x", "y", "width", "height")] == bounds


@pytest.mark.soak
def test_counts_are_right_under_react_compiler(portal, tmp_path):
    folder = copy_lab(tmp_path / "app")
    plugin = "node_modules/babel-plugin-react-compiler"
    shutil.copytree(installed_packages(APPS / "compiler", "React Compiler") / plugin, folder / plugin)
    (folder / "babel.config.js").write_text(
        "module.exports = {presets: ['module:@react-native/babel-preset'], plugins: ['react-compiler']};\n"
    )
    with running_project(portal, folder, tmp_path / "home") as project, project.launch() as app:
        app.ok("expect #email --timeout-ms 60000")
        reply, counted = profile(app, "Renders.Board")
    assert {name: each["renders"] for name, each in by_name(reply).items()} == counted
    # The compiler has spared these.
    assert counted["Board"] == 3 and not {"Plain", "Handler", "Themed"} & set(counted)
    assert "state tick changed" in reply.text and "store items (useCart) changed" in reply.text
