// The app's console, whether it booted, and reloading.

/** @import { Service } from '../../types' */

const { report } = require('../options');

// Long enough for the answer to `reload` to leave through the app's socket.
const RELOAD_DELAY_MS = 50;
const SHOWN_LINES = 8;

/** @type {Service} */
module.exports = ({ reload }) => {
  /** @type {string[]} */
  const missing = [];
  let firstError = '';
  let isBooting = true;

  function whyNoBoot() {
    const cause =
      firstError.split('\n').slice(0, SHOWN_LINES).join('\n') ||
      'Its entry file did not call AppRegistry.registerComponent.';
    if (missing.length === 0) return cause;
    return (
      `${cause}\nIt asked for native code that has no stand-in: ${missing.join(', ')}. ` +
      'Supply one: stand_ins under [headless] in rnmcp.toml.'
    );
  }

  /** @param {string} kind @param {string} [text] */
  function endBoot(kind, text) {
    if (isBooting) report(kind, text);
    isBooting = false;
  }
  const crashed = (why = whyNoBoot()) => endBoot('failed', `The app cannot boot. ${why}`);

  return {
    methods: {
      log(level, text) {
        // React Native prints a thrown error as an object, with the component stack inside it.
        if (level === 'error') firstError ||= text.replace(/^\{ \[(.*)\]\n[^]*/, '$1');
        report(level, text);
      },
      missing(name) {
        missing.push(name);
        report('missing', name);
      },
      rendered: () => endBoot('ready'),
      // With no error and no commit, the root is suspended.
      idle: () => (firstError ? crashed() : endBoot('ready')),
      crashed,
    },
    controls: { reload: () => void setTimeout(reload, RELOAD_DELAY_MS) },
  };
};
