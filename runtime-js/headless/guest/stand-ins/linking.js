// Linking. There is no other app to open, so leaving this one is reported as missing.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ emitter, reportMissing }) => {
  const refuse = (/** @type {string} */ method) => () => {
    reportMissing(`Linking.${method}`);
    return Promise.reject(new Error(`Linking.${method} leaves the app, and rnmcp headless runs no other.`));
  };
  const linking = {
    ...emitter,
    getInitialURL: () => Promise.resolve(null),
    // Every device has a browser. A no would send the app down a path that it never takes there.
    canOpenURL: (/** @type {string} */ url) => Promise.resolve(/^https?:/i.test(url)),
    openURL: refuse('openURL'),
    openSettings: refuse('openSettings'),
  };
  return { modules: { LinkingManager: linking, IntentAndroid: { ...linking } } };
};
