// On Node, React Native replaces `Promise` and tracks the rejections of its own alone. An async function that
// Babel leaves as it is, as Expo's preset does, still makes V8's. Hermes has one kind, and tracks them all.

const vm = require('node:vm');
const { report } = require('./options');

/** @type {((reason: unknown) => Promise<never> | null) | null} */
let mirror = null;
/** @type {WeakMap<Promise<unknown>, Promise<never>>} */
const mirrors = new WeakMap();

/** Call it before the app runs. @param {vm.Context} realm */
function trackRejectionsIn(realm) {
  const source = '((Native) => (reason) => Promise === Native ? null : Promise.reject(reason))(Promise)';
  mirror = vm.runInContext(source, realm);
}

process.on('unhandledRejection', (/** @type {any} */ reason, promise) => {
  const mirrored = promise instanceof Promise ? null : mirror?.(reason);
  if (mirrored) mirrors.set(promise, mirrored);
  else report('error', `Unhandled promise rejection: ${reason?.stack ?? reason}`);
});

// React Native allows a moment for a handler to be added.
process.on('rejectionHandled', (promise) => void mirrors.get(promise)?.catch(() => {}));

module.exports = { trackRejectionsIn };
