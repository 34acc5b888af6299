"""Seeded property tests: an edit adds what it should, keeps every other byte, and can be undone."""

import json
import tomllib
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.project.client_files import format_of
from rnmcp_cli.project.footer import add_footer, remove_footer
from rnmcp_cli.project.jsonc import JsonDocument
from rnmcp_cli.project.splicing import NotUnderstood

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

JSON, TOML = format_of(Path("mcp.json"), "servers"), format_of(Path("config.toml"), "servers")
ENTRY = {"command": "C:\\내 도구\\rnmcp.exe", "args": ["serve", '"'], "env": {"RNMCP_PORT": "1"}}

texts = st.text('a한😀"\\/*{}[],: \n\u2028', max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.just(1e-07) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
objects = st.dictionaries(texts, values, max_size=2)
gaps = st.sampled_from(["", " ", "\n", "\n\t", "\n    ", ' // "servers": {},\n', "/* }, */", "\n// 끝\n"])


def as_saved(draw, text):
    return (
        draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    ).encode()


@st.composite
def json_files(draw):
    def written(value):
        if isinstance(value, dict):
            brackets, items = "{}", [f"{written(key)}:{draw(gaps)}{written(value[key])}" for key in value]
        elif isinstance(value, list):
            brackets, items = "[]", [written(item) for item in value]
        else:
            return json.dumps(value, ensure_ascii=False)
        inside = ",".join(draw(gaps) + item + draw(gaps) for item in items)
        return (
            brackets[0] + inside + ("," if items and draw(st.booleans()) else "") + draw(gaps) + brackets[1]
        )

    value = {
        **draw(objects),
        **draw(st.fixed_dictionaries({}, optional={"servers": objects})),
        **draw(objects),
    }
    return value, as_saved(draw, draw(gaps) + written(value) + draw(gaps))


def only_adds(before, after):
    remaining = iter(after)
    return all(byte in remaining for byte in before)


def comments_in(source):
    return [source.count(comment.encode()) for comment in ('// "servers"', "/* }, */", "// 끝")]


@seeded
@given(json_files())
def test_a_json_entry_is_added_and_taken_out(file):
    value, source = file
    written = JSON.write(source, ENTRY)
    servers = value.get("servers", {})
    assert JsonDocument(written).get([]) == {**value, "servers": {**servers, "rnmcp": ENTRY}}
    assert only_adds(source, written)
    assert b"\r\n" not in source or b"\n" not in written.replace(b"\r\n", b"")
    assert JSON.write(written, ENTRY) == written

    rest = JSON.remove(written) or b"{}"
    assert {"servers": {}, **JsonDocument(rest).get([])} == {"servers": {}, **value}
    assert comments_in(rest) == comments_in(source)


@seeded
@given(objects, objects, st.sampled_from([None, 2, 4, "\t"]))
def test_plain_json_stays_plain_and_comes_back_without_a_receipt(others, servers, indent):
    source = json.dumps({"servers": {"db": {}, **servers}, **others}, indent=indent).encode()
    written = JSON.write(source, ENTRY)
    assert json.loads(written)["servers"]["rnmcp"] == ENTRY
    assert JSON.remove(written) == source


@seeded
@given(json_files(), st.data())
def test_damaged_json_is_refused_with_a_line_or_edited_soundly(file, data):
    source = file[1]
    cut = data.draw(st.integers(0, len(source)))
    damaged = (
        source[:cut] + data.draw(st.sampled_from([b"", b",", b'"', b"}", b")(", b"x"])) + source[cut + 1 :]
    )
    try:
        written = JSON.write(damaged, ENTRY)
    except NotUnderstood as refusal:
        assert 1 <= refusal.line <= damaged.count(b"\n") + 2
    else:
        assert JSON.read(written) == ENTRY
        assert only_adds(damaged, written)


@st.composite
def toml_files(draw):
    top = ['model = "한"', "# a comment", "", "text = '''\n[servers.x]\n'''", "limit = inf"]
    tables = [
        '[servers.db]\ncommand = "db" # why',
        "# about tui\n[tui]",
        '[servers."a b".env]\n\tA = "1"',
        "[[list]]",
    ]
    lines = [line for part in (top, tables) for line in draw(st.lists(st.sampled_from(part), unique=True))]
    return as_saved(draw, "\n".join(["first = 1", *lines]) + draw(st.sampled_from(["", "\n", "\n\n"])))


@seeded
@given(toml_files())
def test_a_toml_entry_is_added_renewed_and_taken_out(source):
    before = tomllib.loads(source.decode("utf-8-sig"))
    written = TOML.write(source, ENTRY)
    expected = {**before, "servers": {**before.get("servers", {}), "rnmcp": ENTRY}}
    assert tomllib.loads(written.decode("utf-8-sig")) == expected
    assert written.startswith(source)
    renewed = TOML.write(written, {**ENTRY, "command": "new"})
    assert renewed.startswith(source)
    assert TOML.read(renewed)["command"] == "new"
    assert TOML.remove(renewed) == source


@st.composite
def scripts(draw):
    config = draw(
        st.sampled_from(["{}", "{ presets: [['a', { b: [] }]] }", "(api) => ({})", "function () {}"])
    )
    export = draw(
        st.sampled_from(
            [
                "module.exports = CONFIG",
                "export default CONFIG",
                "export /* x */ default\n  CONFIG",
                "const config = CONFIG\nexport { config as default }",
                "export { default } from './base.js'",
            ]
        )
    )
    noise = st.sampled_from(
        ["", "// export default 😀\n", "/* module.exports = {} */\n", "var a = 'presets: [';\n"]
    )
    end = draw(st.sampled_from(["", ";", ";\n", "\n\n", " // last"]))
    return as_saved(draw, draw(noise) + export.replace("CONFIG", config) + end)


@seeded
@given(scripts(), st.sampled_from([".js", ".ts"]))
def test_the_footer_is_added_once_and_leaves_no_trace(source, suffix):
    written = add_footer(source, suffix, must_be_module=False)
    assert written.count(b"// rnmcp:begin v1") == 1
    assert add_footer(written, suffix, must_be_module=False) == written
    assert remove_footer(written) == source
