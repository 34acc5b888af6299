import pytest

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, most_tokens
from tests.support.lab import place_of


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("6 * 7", "42"),
        ("{a: 1}", "{a: 1}"),
        ("const name = '민지'; `${name}!` // greeting", '"민지!"'),
        ("if (true) return 'early'; 2", '"early"'),
        ("let x = 1", "undefined"),
        ("await new Promise((resolve) => setTimeout(resolve, 1, 5)) + 1", "6"),
        ("Promise.resolve([null])", "[null]"),
        ("new Map([['a', new Set([1])]])", "Map {a => Set [1]}"),
        ("[BigInt(2), NaN, new Date(0)]", "[2n, NaN, Date(1970-01-01T00:00:00.000Z)]"),
        ("const o = {}; o.o = o; o", "{o: <cycle>}"),
        ("({password: 'hunter22', user: 'ann'})", '{password: "•••", user: "ann"}'),
        ("console.log('step', 1); 2", "2\nlog step 1"),
    ],
)
def test_results(app, code, shown):
    assert app.ok("evaluate", code=code) == shown


def test_a_huge_result_is_cut_and_opens_by_path(app):
    rows = "Array.from({length: 100000}, (_, id) => ({id, text: 'x'.repeat(500)}))"
    for code in (rows, "'가'.repeat(1000000)"):
        assert most_tokens(app.ok("evaluate", code=code)) <= MAX_REPLY_TOKENS
    assert app.ok("evaluate", code=rows, path="[99999].id") == "99999"
    assert "It has 100,000 items" in app.fails("evaluate", code=rows, path="[100000]")
    assert app.ok("evaluate", code="({auth: {token: 'abc'}})", path="auth.token") == '"•••"'


def test_require_reaches_packages_and_files(app):
    assert app.ok("evaluate", code="require('react-native').Platform.OS") == f'"{app.platform}"'
    for name, export in [
        ("react", "useState"),
        ("zustand", "create"),
        ("@react-navigation/native", "NavigationContainer"),
        ("react/jsx-runtime", "jsx"),
        ("./src/session.ts", "useSession"),
        ("@/session", "useSession"),
        ("api", "logIn"),
    ]:
        assert app.ok("evaluate", code=f"typeof require('{name}').{export}") in ('"function"', '"object"')
    assert "Similar: src/screens/FeedScreen.tsx" in app.fails("evaluate", code="require('Feed')")


def test_an_error_has_its_message_and_the_users_line_and_is_not_the_apps(app):
    text = app.fails("evaluate", code="require('screens/Failures').throwNow('no good')")
    assert text == f"threw TypeError: no good\n  at throwNow {place_of('Failures.js', 'thrown')}"
    assert app.fails("evaluate", code="await Promise.reject({code: 7})") == "threw {code: 7}"
    assert app.fails("evaluate", code="throw undefined") == "threw undefined"
    assert app.data("logs error")["entries"] == []


def test_code_that_cannot_be_read(app):
    assert "Look at line 2" in app.fails("evaluate", code="1;\nconst = 2")
    assert "require('name')" in app.fails("evaluate", code="import React from 'react'")
    assert app.reply("evaluate", code=" ").exit_code == 2


def test_a_promise_that_never_settles(app):
    assert "still waiting after 20 ms" in app.fails("evaluate", code="new Promise(() => {})", timeout_ms=20)


def test_what_hermes_lacks_or_gets_wrong_is_named(app):
    arrow = app.reply("evaluate", code="await (async () => 1)()").text
    loop = app.ok(
        "evaluate", code="const f = []; for (let i = 0; i < 2; i++) f.push(() => i); f.map((g) => g())"
    )
    if app.engine == "hermes":
        assert "no async arrows" in arrow
        assert loop.startswith("[2, 2]\nnote: On this Hermes, all turns of a loop share `i`")
    else:
        assert (arrow, loop) == ("1", "[0, 1]")
