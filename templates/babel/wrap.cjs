// Called by the footer in the app's Babel config. Footers are committed, so every release keeps this
// file's name and signature.
'use strict';

const path = require('node:path');

/**
 * @typedef {import('@babel/core').TransformOptions} Options
 * @typedef {(...args: unknown[]) => Options | Promise<Options>} ConfigFunction
 * @typedef {Options | ConfigFunction | Promise<Options> | { __esModule: true, default: Config }} Config
 */

const PRESET_IN_APP = path.join('.rnmcp', 'babel', 'preset.cjs');

// Metro makes Babel load a config twice. Named by one path, the two entries merge into one.
const PRESET = path.join(__dirname, 'babel', 'preset.cjs');

/**
 * A copy, because the original may be shared with other packages.
 * @param {Options} options
 * @returns {Options}
 */
function withPreset(options) {
  // A config that builds on another app's would otherwise bring in that app's runtime as well.
  const presets = (options.presets ?? []).filter(
    (preset) => typeof preset !== 'string' || !preset.endsWith(PRESET_IN_APP),
  );
  return { ...options, presets: [...presets, PRESET] };
}

/**
 * @param {Options | Promise<Options>} options
 * @returns {Options | Promise<Options>}
 */
function whenReady(options) {
  return options instanceof Promise ? options.then(withPreset) : withPreset(options);
}

/**
 * Adds the preset and keeps the config's form, so that code which imports it works as before.
 * @param {Config} config
 * @returns {Config}
 */
function wrap(config) {
  if (typeof config === 'function') {
    return Object.assign((/** @type {unknown[]} */ ...args) => whenReady(config(...args)), config);
  }
  return '__esModule' in config
    ? { ...config, __esModule: true, default: wrap(config.default) }
    : whenReady(config);
}

module.exports = wrap;
