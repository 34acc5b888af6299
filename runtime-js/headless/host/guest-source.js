// Joins the guest's CommonJS files and the project's stand-ins into one script.

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const vm = require('node:vm');
const { options, requireFromApp, scriptsIn } = require('./options');

const GUEST = path.join(__dirname, '..', 'guest');
const STAND_INS = path.join(GUEST, 'stand-ins');
const RELATIVE_REQUIRE = /\brequire\((['"])(\.{1,2}\/[^'"]*)\1\)/g;

// Hermes 0.12 has no classes and no async arrows, and treats let and const as var.
const HERMES_PLUGINS = ['classes', 'block-scoping', 'async-to-generator'];

function buildGuest() {
  /** @type {string[]} */
  const files = [];
  const numberOf = (/** @type {string} */ file) =>
    files.includes(file) ? files.indexOf(file) : files.push(file) - 1;

  const entry = numberOf(path.join(GUEST, 'index.js'));
  const standIns = [...scriptsIn(STAND_INS), ...options.standIns].map(
    (file) => `${JSON.stringify(file)}: () => __load(${numberOf(file)})`,
  );
  const definitions = [];
  for (const file of files) {
    const source = readModule(file).replace(
      RELATIVE_REQUIRE,
      (_call, _quote, name) => `__load(${numberOf(createRequire(file).resolve(name))})`,
    );
    definitions.push(`function (module, exports) {${source}\n}`);
  }
  const script = `(function () {
    'use strict';
    const definitions = [${definitions.join(',\n')}];
    const modules = [];
    function __load(number) {
      if (!modules[number]) {
        modules[number] = { exports: {} };
        definitions[number](modules[number], modules[number].exports);
      }
      return modules[number].exports;
    }
    __load(${entry})({${standIns.join(',')}});
  })();`;
  return options.hermes ? lowerForHermes(script) : script;
}

/** @param {string} file */
function readModule(file) {
  const source = fs.readFileSync(file, 'utf8');
  if (file.startsWith(GUEST)) return source;
  if (file.endsWith('.json')) return `module.exports = ${source}`;
  try {
    vm.compileFunction(source, [], { filename: file });
  } catch (/** @type {any} */ error) {
    throw new Error(`The stand-in ${error.stack.split('\n')[0]} is not plain CommonJS: ${error.message}`, {
      cause: error,
    });
  }
  return source;
}

/** With the app's own Babel; the result is kept, since loading Babel takes longer than booting. @param {string} script */
function lowerForHermes(script) {
  const kept = path.join(options.packagesDir, `guest-${createHash('sha1').update(script).digest('hex')}.js`);
  if (fs.existsSync(kept)) return fs.readFileSync(kept, 'utf8');
  const requireBabel = createRequire(
    options.usesExpo
      ? createRequire(requireFromApp.resolve('expo/package.json')).resolve('babel-preset-expo')
      : requireFromApp.resolve('@react-native/babel-preset'),
  );
  const { code } = requireBabel('@babel/core').transformSync(script, {
    configFile: false,
    babelrc: false,
    sourceType: 'script',
    compact: false,
    plugins: HERMES_PLUGINS.map((name) => requireBabel.resolve(`@babel/plugin-transform-${name}`)),
  });
  // Babel's helpers must not become globals of the app.
  const lowered = `(function () {${code}\n})();`;
  fs.writeFileSync(`${kept}.${process.pid}`, lowered);
  fs.renameSync(`${kept}.${process.pid}`, kept);
  return lowered;
}

module.exports = { buildGuest };
