// Which addresses the app may connect to.

const { options } = require('./options');

// An emulator's names for its computer. Here they lead nowhere, and a connection would hang until it timed out.
const EMULATOR_ALIASES = ['10.0.2.2', '10.0.3.2'];
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const METRO_ROUTES = /^\/(hot|symbolicate|status|assets\/.*|.*\.bundle)$/;

/** @param {URL} url */
function isOwnTooling(url) {
  if (url.port === new URL(options.bundleUrl).port) return METRO_ROUTES.test(url.pathname);
  return url.protocol === 'ws:' && url.port === String(options.port);
}

/** Throws, before any name is looked up, unless the app may connect there. @param {URL} url */
function checkAddress(url) {
  const isLoopback = LOOPBACK.test(url.hostname);
  if (EMULATOR_ALIASES.includes(url.hostname)) {
    throw new Error(`${url.hostname} exists only in an Android emulator. In rnmcp headless, use localhost.`);
  }
  if (options.offline && !(isLoopback && isOwnTooling(url)))
    throw new Error('This headless host is offline.');
  if (options.loopbackOnly && !isLoopback) {
    throw new Error(`${url.hostname} is refused: RNMCP_LOOPBACK_ONLY allows loopback only.`);
  }
}

module.exports = { checkAddress };
