// The host's command line, its way to report, and the code that it loads.

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { usesExpo } = require('../expo-project');

/** @type {import('../types').Options} */
const options = JSON.parse(process.argv[2]);

const requireFromApp = createRequire(path.join(options.appDir, 'package.json'));
const requirePackage = createRequire(path.join(options.packagesDir, 'package.json'));

/** For one that is an ES module. @param {string} name */
const importPackage = (name) => import(pathToFileURL(requirePackage.resolve(name)).href);

const [release, ...prerelease] = requireFromApp('react-native/package.json').version.split('-');
const [major, minor, patch] = release.split('.').map(Number);
options.reactNativeVersion = { major, minor, patch, prerelease: prerelease.join('-') || null };
options.usesExpo = usesExpo(options.appDir);

/** macOS's Finder leaves a file of its own in each folder that it shows. @param {string} folder */
const scriptsIn = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => /^[^.].*\.js$/.test(name))
    .map((name) => path.join(folder, name));

/** One line to the rnmcp process that started the host. @param {string} kind @param {string} [text] */
function report(kind, text = '') {
  process.stdout.write(`${JSON.stringify({ kind, text })}\n`);
}

/** @param {string} why @returns {never} */
function giveUp(why) {
  // Among the last words of the process too, for a caller that only waits for it to end.
  process.stdout.write(`${why}\n`);
  report('failed', why);
  process.exit(1);
}

module.exports = { options, requireFromApp, requirePackage, importPackage, scriptsIn, report, giveUp };
