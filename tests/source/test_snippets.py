import json
import shutil
import subprocess

import pytest

from rnmcp_cli.source.snippets import Snippet

RESULTS = {
    "1 + 1": 2,
    "{a: 1};": {"a": 1},
    "\ufeffconst a = '가'\r\na + '나' // done": "가나",
    "const a = [1]\n;[...a, 2];;": [1, 2],
    "let n = 0; for (const x of [1, 2]) n += x; return n": 3,
    "await Promise.resolve(4)": 4,
    "const x = await 5\nx /* five */": 5,
    "if (true) { 1 }": None,
    "const a = 1; a; // one": 1,
}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_last_expression_is_the_result():
    calls = ",".join(f"(async function () {{{Snippet(code).function_body()}\n}})()" for code in RESULTS)
    script = f"Promise.all([{calls}]).then((all) => console.log(JSON.stringify(all)))"
    found = subprocess.run(["node", "-e", script], capture_output=True, check=True).stdout
    assert json.loads(found) == list(RESULTS.values())


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("[1].map(async (x) => x)", "async arrows"),
        ("class A {}", "`class`"),
        ("for await (const x of y) {}", "`for await`"),
        ("async function* g() {}", "async generators"),
        ("import x from 'y'", "require("),
        ("await import('y')", "require("),
        ("<View />", "JSX"),
    ],
)
def test_syntax_that_hermes_lacks_is_named(code, says):
    assert says in Snippet(code).advice(on_hermes=True)


def test_a_typo_is_placed_and_not_blamed_on_hermes():
    snippet = Snippet("const a = 1\nconst = 2")
    assert snippet.advice(on_hermes=True) is None
    assert snippet.error_place().startswith("line 2")


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("for (let i = 0; i < 2; i++) f.push(() => i)", "share `i`"),
        ("for (const {id} of rows) f.push(() => ({id}))", "share `id`"),
        ("while (go()) { const n = next(); f.push(function () { return n }) }", "share `n`"),
        ("let a = 1; { let a = 2 } a", "inner `a`"),
        ("for (let i = 0; i < 2; i++) f.push(i)", None),
        ("for (var i = 0; i < 2; i++) f.push(() => i)", None),
        ("let a = 1; [1].map(() => { let a = 2; return () => a })", None),
        ("{ let a = 1 } { let a = 2 }", None),
    ],
)
def test_scoping_traps_are_found_only_where_the_engine_has_them(code, says):
    trap = Snippet(code).trap(["loop", "shadow"])
    assert says in trap if says else trap is None
    assert Snippet(code).trap([]) is None
