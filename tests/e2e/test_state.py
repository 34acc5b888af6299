import re

import pytest

from tests.support.tokens import count_tokens


def values(app, target):
    return [line.strip() for line in app.ok("state", target=target).splitlines()[1:]]


def test_hooks_go_by_their_variables(app):
    app.show("State")
    app.ok("""set_state useCart --name items --value '["tea"]'""")
    assert values(app, "Plain") == [
        'form: {name: "Mina", age: 30}',
        "useCounter: {steps: 0}",
        "doubled (useCounter): 0",
        "total (useReducer): 10",
        'locale (useContext): "ko"',
        "itemCount (useCart): 1",
        'greeting (useMemo): "Hi Mina"',
        "attempts (useRef): 3",
        'zip: "00100"',
    ]
    assert app.ok("state #summary").startswith("Plain [ref=")


def test_every_kind_of_component(app):
    app.show("State")
    assert values(app, "Memoised:last-of-type") == ["liked: true"]
    assert values(app, "Compared") == ['state: "compared"']
    assert values(app, "Forwarded") == ['draft: "forwarded"']
    assert values(app, "Classy") == ["clicks: 1", 'Locale (context): "ko"']
    assert "matches 2 elements" in app.fails("state Memoised")
    listed = app.ok("state")
    assert "Memoised ×2: liked" in listed and "useCart (zustand): items, coupon" in listed


def test_changes_are_named_once_each(app):
    app.show("State")
    app.ok("""set_state useCart --name items --value '["tea"]'""")
    assert sorted(app.data("tap #change")["state"]) == [
        "Plain.form.age: 30 → 31",
        "Plain.total: 10 → 15",
        "Plain.useCounter.steps: 0 → 1",
        'useCart.items: ["tea"] → ["tea", "milk"]',
    ]
    app.ok("tap #change")
    history = app.ok("state Plain --changes --path form")
    assert re.fullmatch(
        r"[\d.]+s ago  Plain.form.age: 30 → 31\n[\d.]+s ago  Plain.form.age: 31 → 32", history
    )
    assert app.ok("state Classy --changes") == "No state has changed."


def test_an_item_added_to_a_list_is_shown(app):
    app.show("Renders.Listed")
    assert app.data("tap #append")["state"] == ['Listed.rows[1]: undefined → {key: "b"}']


def test_a_default_export_goes_by_its_file_and_a_hooks_state_by_the_callers_variable(app):
    app.show("Nameless")
    assert app.data("tap #toggle")["state"] == ["Nameless.open: false → true"]
    app.ok("tap #toggle")
    try:
        app.ok("device rotate landscape")
        assert re.search(r"Nameless.width: \d+ → \d+", app.ok("state Nameless --changes"))
        crash = app.ok("tap #toggle")
        assert "too wide" in crash and "nothing on screen" in crash
        for line in ("expect #toggle --absent", "expect #toggle --count 0", "expect --text open --absent"):
            assert "nothing at all is on screen" in app.fails(line, timeout_ms=0)
    finally:
        app.ok("device rotate portrait")
        app.reload()


def test_set_state_reaches_the_screen(app):
    app.show("State")
    assert "Hi Jun" in app.ok("set_state Plain --name form.name --value Jun")
    assert "Hi Jun 30 14 10" in app.ok("set_state Plain --name steps --value 7")
    assert "Hi Jun 30 14 99" in app.ok("set_state Plain --name total --value 99")
    assert "clicks 5" in app.ok("set_state Classy --name clicks", value=5)
    app.ok("set_state Plain --name zip --value 12345")
    app.ok("""expect Plain --state zip --value '"12345"'""")
    assert "useCart.coupon.percent: 5 → 9" in app.ok("set_state useCart --name coupon.percent --value 9")
    app.ok("""expect useCart --state coupon --value '{"code": "A", "percent": 9}'""")
    assert "clicks is 5" in app.fails("expect Classy --state clicks --value true --timeout-ms 0")


def test_set_state_refuses_what_would_not_last(app):
    app.show("State")
    assert "comes from useCart" in app.fails("set_state Plain --name itemCount --value 3")
    assert "Did you mean total?" in app.fails("set_state Plain --name totl --value 3")
    assert "has no adress" in app.fails("set_state Plain --name form.adress.city --value x")
    assert "not valid JSON" in app.fails("set_state Plain --name form", value="{name: 1}")


def test_odd_values_print_sensibly(app):
    app.show("State.Odd")
    printed = app.ok("state Odd --path values")
    for line in [
        "map: Map {a => 1}",
        "set: Set [1, 2]",
        "date: Date(1970-01-01T00:00:00.000Z)",
        "big: 12345678901234567890n",
        "nan: NaN",
        "missing: undefined",
        "twice: [{n: 1}, {n: 1}]",
        'loop: {name: "loop", self: <cycle>}',
        "bytes: Uint8Array [0, 0, 0]",
        'error: TypeError("bad")',
        "trap: {boom: <getter>}",
        "revoked: {proxy: <throws",
    ]:
        assert line in printed
    assert app.ok("state Odd --path values.map.a") == "Odd.values.map.a: 1"
    assert 'Reading "boom" throws Error' in app.fails("state Odd --path values.trap.boom")
    assert app.ok("evaluate", code="({get boom() { throw new Error('no') }})") == "{boom: <throws no>}"
    assert "Did you mean loop?" in app.fails("state Odd --path values.lop")


def test_huge_values_are_cut_and_opened_by_path(app):
    app.show("State.Huge")
    overview = app.ok("state Huge")
    assert "…99,9" in overview and "(1,000,000 characters)" in overview and "`path`" in overview
    assert count_tokens(overview) < 400
    assert app.ok("state Huge --path rows[99999].name") == 'Huge.rows[99999].name: "Row 99999"'
    part = app.ok("state Huge --path rows[500:502]")
    assert '{id: 500, name: "Row 500"}, {id: 501, name: "Row 501"}' in part


SECRET = "c0rrect h0rse"
READS = [
    "describe_ui",
    "take_snapshot",
    "query_selector *",
    "inspect #entry",
    "inspect #entry --path value",
    "inspect #entry --path value[0:6]",
    "state Secrets",
    "state Secrets --path typed",
    "state Secrets --path typed[1:9]",
    "state Secrets --path auth.accessToken[0:9]",
    "state --changes",
]


def test_no_reply_holds_a_secret(app):
    app.show("State.Secrets")
    replies = [app.ok("type_text #entry", text=SECRET), *map(app.ok, READS)]
    replies += [
        app.ok("tap #reveal"),
        *map(app.ok, READS),
        app.fails("expect #debug --text zzz --timeout-ms 0"),
    ]
    replies += [str(app.data(line)) for line in READS]
    assert [reply for reply in replies if re.search("0rrect|81f3c", reply)] == []
    assert 'auth: {accessToken: "•••", passwordError: "Too short", showPassword: false}' in values(
        app, "Secrets"
    )


@pytest.mark.parametrize("app", ["ios-node"], indirect=True)
def test_a_caller_that_did_not_type_the_password_does_not_see_it_either(app):
    app.show("State.Secrets")
    app.ok("type_text #entry", text="an0ther secret")
    app.ok("tap #reveal")
    with app.second_caller() as other:
        assert "an0ther" not in other.ok("describe_ui") + other.ok("state Secrets")
    app.show("Shapes.Words", texts=[])
    app.ok("evaluate", code="for (var i = 0; i < 400; i++) console.log({pageToken: 'page-' + i})")
    with app.second_caller() as other:
        assert other.ok("evaluate", code="'an0ther secret'") == '"•••"'
