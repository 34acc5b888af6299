// Run by `rnmcp doctor` in an app's folder: does Babel, called as Metro calls it, apply rnmcp's preset to
// React Native's own files? The answer is the exit code, because a config may print anything.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');

const [REACHES, THROWS, MISSES, NO_BABEL] = [0, 10, 11, 12];
// The config that Metro extends, if any, and whether it is the only one that counts.
const [extended, alone] = process.argv.slice(2);
// Under pnpm an app reaches only what it names, and an Expo app does not name Babel.
const WAYS_TO_BABEL = [[], ['expo', '@expo/metro-config'], ['react-native', '@react-native/codegen']];

const fromApp = createRequire(path.resolve('package.json'));

/** @returns {typeof import('@babel/core') | undefined} */
function findBabel() {
  for (const way of WAYS_TO_BABEL) {
    try {
      return way.reduce(
        (from, name) => createRequire(from.resolve(`${name}/package.json`)),
        fromApp,
      )('@babel/core');
    } catch {
      continue;
    }
  }
  return undefined;
}

async function probe() {
  const babel = findBabel();
  if (!babel) return NO_BABEL;
  const reactNative = path.dirname(fromApp.resolve('react-native/package.json'));
  const caller = {
    name: 'metro',
    bundler: 'metro',
    platform: 'ios',
    isDev: true,
    projectRoot: process.cwd(),
  };
  const options = await babel.loadPartialConfigAsync({
    filename: path.join(reactNative, 'Libraries', 'Core', 'InitializeCore.js'),
    extends: extended || undefined,
    configFile: alone ? false : undefined,
    envName: 'development',
    caller,
  });
  const loaded = /** @type {{plugins: {key: string}[]} | null} */ (
    options && babel.loadOptions(options.options)
  );
  return loaded?.plugins.some((plugin) => plugin.key === 'rnmcp') ? REACHES : MISSES;
}

probe().then(process.exit, (error) => {
  fs.writeSync(2, `\0${error instanceof Error ? error.message : error}`);
  process.exit(THROWS);
});
