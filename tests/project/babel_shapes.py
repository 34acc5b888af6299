"""Babel configs in the shapes that real projects have.

NATIVE stands for React Native's preset. `./mark.cjs` is a plugin and `./marks.cjs` a preset that leave their
`id` in the output, so a build shows which of the user's entries ran, how often and in what order.
"""

from pathlib import Path

NATIVE = "module:@react-native/babel-preset"
_PLAIN = "{ presets: ['NATIVE', ['./marks.cjs', { id: 'a' }]], plugins: [['./mark.cjs', { id: 'b' }]] }"
_JSON = '{"presets": [["NATIVE", {"enableBabelRuntime": true}]], "plugins": ["./mark.cjs"]}\n'
_MODULE_PACKAGE = {"type": "module"}


def _script(text):
    return {"babel.config.js": text}


SHAPES = {
    "object": _script(f"module.exports = {_PLAIN};\n"),
    "licence, env and exclude, in tabs": _script(
        "/* Licence */\nmodule.exports = {\n"
        "\tenv: { production: { plugins: [['./mark.cjs', { id: 'p' }, 'p']] } },\n"
        "\tpresets: ['NATIVE'],\n\tplugins: ['./mark.cjs'],\n\texclude: ['**/*.png'],\n};\n"
    ),
    "BOM, CRLF and no last line end": _script(f"\ufeff// 설정 😀\r\nmodule.exports = {_PLAIN} // done"),
    "cached function with a preset pair": _script(
        "module.exports = function (api) {\n  api.cache(true);\n  return { presets: [\n"
        "    // presets: ['old'],\n    ['NATIVE', { lazyImportExportTransform: false }],\n"
        "    ['./marks.cjs', { id: 'a', list: [[], [']']] }],\n  ] };\n};\n"
    ),
    "arrow, no semicolons, comments after": _script(
        f"module.exports = (api) => {{\n  api.cache.forever()\n  return {_PLAIN}\n}}\n// why\n/* more */\n"
    ),
    "chosen by caller, web first, and noisy": _script(
        "const web = { presets: [require('./marks.cjs'), 'NATIVE'] };\n"
        f"const metro = {_PLAIN};\nmetro.plugins.push(['./mark.cjs', {{ id: 'c' }}, 'c']);\n"
        "module.exports = (api) => {\n  console.log('loading');\n"
        "  return api.caller((caller) => caller.platform) === 'web' ? web : metro;\n};\n"
    ),
    "presets shared with env blocks": _script(
        "module.exports = function (api) {\n  api.cache.using(() => process.env.NODE_ENV);\n"
        "  process.env.APP_ROOT = 'src';\n  const presets = Object.freeze(['NATIVE', './marks.cjs']);\n"
        "  return { env: { development: { presets }, test: { presets } }, presets };\n};\n"
    ),
    "several returns by env": _script(
        "module.exports = function (api) {\n  if (api.env('desktop')) return { presets: [] };\n"
        "  if (api.env('test')) return { presets: [['NATIVE'], './marks.cjs'] };\n"
        f"  return {_PLAIN};\n}};\n"
    ),
    "ignore and overrides": _script(
        "module.exports = { ignore: [/vendor/], presets: ['NATIVE'], overrides: [\n"
        "  { test: /App/, presets: [['./marks.cjs', { id: 'app' }]] },\n"
        "  { test: /node_modules/, plugins: [['./mark.cjs', { id: 'library' }]] },\n] };\n"
    ),
    "shorthand, spread, filter and computed keys": _script(
        "const plugins = [require.resolve('./mark.cjs'), false].filter(Boolean);\n"
        "module.exports = { ['pre' + 'sets']: ['NATIVE', ...(1 ? ['./marks.cjs'] : [/**/])], plugins };"
    ),
    "a helper's result": {
        **_script(f"module.exports = (api) => require('./helper.cjs')({{ api, config: {_PLAIN} }});\n"),
        "helper.cjs": "module.exports = ({ api, config }) => (api.cache(true), config);",
    },
    "re-export": {
        **_script("module.exports = require('./shared/babel.cjs');\n"),
        "shared/babel.cjs": f"module.exports = Object.freeze({_PLAIN});",
    },
    "extends": {**_script("module.exports = { extends: './base.json' };\n"), "base.json": _JSON},
    "named exports": _script("exports.presets = ['NATIVE', './marks.cjs'];\n"),
    "compiled module": _script(f"exports.__esModule = true;\nexports.default = {_PLAIN};\n"),
    "link to a shared file": {
        "babel.config.js": Path("shared/babel.js"),
        "shared/babel.js": "module.exports = { presets: ['NATIVE', require.resolve('../marks.cjs')] };",
    },
    ".cjs in a module package": {
        "babel.config.cjs": f"module.exports = {_PLAIN};",
        "package.json": _MODULE_PACKAGE,
    },
    ".js in a module package": {**_script(f"export default {_PLAIN};\n"), "package.json": _MODULE_PACKAGE},
    ".mjs function": {
        "babel.config.mjs": "export default function config(api) {\n  api.cache(true);\n"
        f"  return {_PLAIN};\n}}\n"
    },
    ".mjs export list": {"babel.config.mjs": f"const config = {_PLAIN};\nexport {{ config as default }};\n"},
    ".mjs re-export": {
        "babel.config.mjs": "export { default } from './base.mjs';\n",
        "base.mjs": f"export default {_PLAIN};",
    },
    "babel.config.json": {"babel.config.json": _JSON},
    "babel.config.json as JSON5, with no presets": {
        "babel.config.json": "// ours\n{ plugins: ['./mark.cjs',], overrides: [{ presets: ['NATIVE'] }] }"
    },
    ".babelrc": {".babelrc": _JSON},
    ".babelrc as JSON5 in a module package": {
        ".babelrc": f"/* ours */ {_PLAIN}",
        "package.json": _MODULE_PACKAGE,
    },
    ".babelrc.js": {".babelrc.js": f"module.exports = {_PLAIN};"},
    ".babelrc.cjs": {".babelrc.cjs": f"module.exports = {_PLAIN};"},
    ".babelrc.js beside babel.config.js": {
        ".babelrc.js": f"module.exports = {_PLAIN};",
        **_script("module.exports = {};"),
    },
    ".babelrc.json": {".babelrc.json": _JSON},
    ".babelrc beside babel.config.js": {
        ".babelrc": _JSON,
        **_script("module.exports = { presets: ['./marks.cjs'] };"),
    },
    "package.json key": {"package.json": {"babel": {"plugins": ["./mark.cjs"]}}},
    "none": {},
    "none, in a module package": {"package.json": _MODULE_PACKAGE},
}

# Babel leaves these to Node, which reads TypeScript from 22.18 on.
TYPESCRIPT_SHAPES = {
    ".ts": {
        "babel.config.ts": "import type { TransformOptions } from '@babel/core';\n"
        f"export default {_PLAIN} satisfies TransformOptions;\n"
    },
    ".mts": {"babel.config.mts": f"export default (api: any): object => (api.cache(true), {_PLAIN});\n"},
    ".cts": {"babel.config.cts": f"const config: object = {_PLAIN};\nmodule.exports = config;\n"},
}

TOOLS = {
    "mark.cjs": "module.exports = ({ types }, { id = 'plain' }) => ({ visitor: { Program(program) {\n"
    "  program.node.body.push(types.expressionStatement(types.stringLiteral(`mark:${id}`)));\n} } });",
    "marks.cjs": "module.exports = (_, { id = 'preset' }) =>\n"
    "  ({ plugins: [[`${__dirname}/mark.cjs`, { id }]] });",
}
