'use strict';

const path = require('path');
const { annotate } = require('./annotate.cjs');
const { bindImportsOnce, filterWebViewMessages, forwardExpoFetch, loadRuntime } = require('./inject.cjs');
const { survey } = require('./survey.cjs');

const SUPPORT_DIR = path.resolve(__dirname, '..');
const APP_DIR = path.dirname(SUPPORT_DIR);

// The end of the path, not the package's name, so that forks of React Native match too.
const STARTUP = /\/(Libraries\/Core\/InitializeCore|react-native[^/]*\/src\/setup-env)\.js$/;
const EXPO_FETCH = /\/expo\/(src|build)\/winter\/fetch\/fetch\.[jt]s$/;
const WEB_VIEW_LOGIC = /\/react-native-webview\/(src|lib)\/WebViewShared\.(tsx|js)$/;
const RUNTIME = /\/\.rnmcp\/app\//;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const NOT_THE_USERS = /\/(node_modules|\.rnmcp|\.expo)\//;

/** @param {string} file */
const withSlashes = (file) => file.split(path.sep).join('/');

/**
 * Reads a file before any other plugin and changes it after all of them, so that no plugin
 * (React Compiler, Fast Refresh, a macro) meets code that its author did not write.
 * @param {typeof import('@babel/core')} babel
 * @returns {import('@babel/core').PluginObj<import('@babel/core').PluginPass & {found?: import('./survey.cjs').Survey}>}
 */
function plugin(babel) {
  return {
    name: 'rnmcp',
    visitor: {},
    pre(file) {
      const filename = withSlashes(this.filename ?? '');
      if (EXPO_FETCH.test(filename)) {
        forwardExpoFetch(babel, file.path);
      } else if (WEB_VIEW_LOGIC.test(filename)) {
        filterWebViewMessages(babel, file.path);
      } else if (RUNTIME.test(filename)) {
        bindImportsOnce(babel, file.path);
      } else if (SCRIPT.test(filename) && !NOT_THE_USERS.test(filename) && !STARTUP.test(filename)) {
        this.found = survey(file.path);
      }
    },
    post(file) {
      const filename = this.filename ?? '';
      if (STARTUP.test(withSlashes(filename))) {
        const runtimeDir = path.relative(path.dirname(filename), path.join(SUPPORT_DIR, 'app'));
        loadRuntime(babel, file.path, withSlashes(runtimeDir));
      } else if (this.found) {
        annotate(babel, file, withSlashes(path.relative(APP_DIR, filename)), this.found);
      }
    },
  };
}

/** @param {{name?: string, platform?: string, isDev?: boolean, isServer?: boolean, isReactServer?: boolean}} [caller] */
function isNativeMetroBundle(caller) {
  return (
    caller?.name === 'metro' &&
    (caller.platform === 'ios' || caller.platform === 'android') &&
    caller.isDev !== false &&
    !caller.isServer &&
    !caller.isReactServer
  );
}

/** @param {import('@babel/core').ConfigAPI} api */
module.exports = function preset(api) {
  // Not NODE_ENV: one Metro builds both kinds of bundle, and sets Babel's env for each.
  const active = api.env('development') && api.caller(isNativeMetroBundle);
  return { plugins: active ? [plugin] : [] };
};
