import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.footprint import has_footer
from tests.project.projects import BABEL_CONFIG, expo_app, init, snapshot, write

# As the first release wrote them, and as users have committed them. These never change.
FIRST_FOOTER = """
// rnmcp:begin v1 (does nothing without .rnmcp/; undo with `rnmcp init --remove`)
if (require('fs').existsSync(`${__dirname}/.rnmcp/wrap.cjs`)) {
  module.exports = require('./.rnmcp/wrap.cjs')(module.exports);
}
// rnmcp:end
"""
FIRST_MODULE_FOOTER = """
// rnmcp:begin v1 (does nothing without .rnmcp/; undo with `rnmcp init --remove`)
import { existsSync as rnmcpExists } from 'node:fs';
import { createRequire as rnmcpRequire } from 'node:module';
export default rnmcpExists(new URL('.rnmcp/wrap.cjs', import.meta.url))
  ? rnmcpRequire(import.meta.url)('./.rnmcp/wrap.cjs')(configBeforeRnmcp)
  : configBeforeRnmcp;
// rnmcp:end
"""
COMMITTED = {
    "CommonJS": (BABEL_CONFIG + FIRST_FOOTER, BABEL_CONFIG),
    "ES module": ("const configBeforeRnmcp = {};\n" + FIRST_MODULE_FOOTER, "export default {};\n"),
}
RESAVED = {
    "as written": lambda text: text,
    "checked out on Windows": lambda text: text.replace("\n", "\r\n"),
    "through a formatter": lambda text: text.replace("'", '"').replace(";", "").replace("  ", "\t"),
}


@pytest.mark.parametrize("kind", COMMITTED)
@pytest.mark.parametrize("way", RESAVED)
def test_a_committed_footer_is_kept_by_init_and_found_by_remove(bare, kind, way):
    committed, original = (RESAVED[way](text).encode() for text in COMMITTED[kind])
    config = write(bare, {"babel.config.js": committed}) / "babel.config.js"
    assert has_footer(bare)
    init(bare)
    assert config.read_bytes() == committed
    assert (bare / ".rnmcp/wrap.cjs").is_file()
    init(bare, remove=True)
    assert config.read_bytes() == original


def test_a_footer_that_a_later_export_undoes_is_moved_to_the_end(bare):
    later = "module.exports = withSomething(module.exports);\n"
    write(bare, {"babel.config.js": f"{BABEL_CONFIG}{FIRST_FOOTER}{later}"})
    init(bare)
    assert (bare / "babel.config.js").read_text() == BABEL_CONFIG + later + FIRST_FOOTER


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        (
            {"babel.config.js": "// ours\nmodule.exports = { presets: [ };\n"},
            "line 2: there is a syntax error",
        ),
        ({"babel.config.js": BABEL_CONFIG.encode("utf-16")}, "line 1: this is not UTF-8"),
        ({"babel.config.js": BABEL_CONFIG + FIRST_FOOTER.replace("v1", "v2")}, "line 5: .* newer rnmcp"),
        ({"babel.config.js": BABEL_CONFIG + FIRST_FOOTER[:-13]}, "line 5: .* lost its"),
        ({"babel.config.js": None, "babel.config.mjs": "export const a = 1;"}, "no `export default`"),
        ({"babel.config.js": "export default function c() {}\nc.x = 1;"}, "line 2: .* also used by name"),
    ],
)
def test_a_config_that_is_not_understood_is_refused_with_what_to_add(bare, files, problem):
    (bare / "babel.config.js").unlink()
    before = snapshot(write(bare, files))
    with pytest.raises(RnmcpError, match=rf"(?s)babel\.config\.m?js, .*{problem}.*// rnmcp:begin v1"):
        init(bare)
    assert snapshot(bare) == before


@pytest.mark.parametrize(
    ("name", "expo", "changed"),
    [
        (".babelrc", "54.0.0", {".babelrc", "babel.rnmcp.cjs"}),
        (".babelrc.json", "55.0.0", {"babel.config.cjs"}),
        (".babelrc.json", "56.0.0", {".babelrc.json", "babel.rnmcp.cjs"}),
    ],
)
def test_the_footer_goes_in_a_file_that_this_expo_release_reads(project, name, expo, changed):
    before = snapshot(
        write(project, {**expo_app(), name: {}, "node_modules/expo/package.json": {"version": expo}})
    )
    init(project)
    after = snapshot(project)
    assert {
        name for name in after if after[name] != before.get(name) and "babel" in name.split("/")[0]
    } == changed


def test_two_configs_are_refused_as_babel_refuses_them(bare):
    with pytest.raises(RnmcpError, match=r"both babel\.config\.js and babel\.config\.json"):
        init(write(bare, {"babel.config.json": {}}))
