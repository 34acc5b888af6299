// The one argument of every stand-in, built in or from a project: all that native code could reach.

/** @import { Device, Options } from '../types' */

const { realm, post, request, guard, defer, queueMicrotask, emit } = require('./channel');
const { emitFromExpo } = require('./expo-objects');
const { boxOf, contentSizeOf, hitTest, frontWindow } = require('./geometry');
const { on, announce } = require('./happenings');
const { reportMissing } = require('./registry');
const { FRAME_MS, startedAt, now, startTimer, stopTimer } = require('./timers');
const { mounted, events, raise, invalidate, setNativeProps, setAnimatedProps, setState } = require('./views');

/** Methods that have nothing to do without a screen. @param {string[]} names */
function inert(...names) {
  return Object.fromEntries(names.map((name) => [name, () => {}]));
}

const device = /** @type {Device} */ ({});
const options = /** @type {Options} */ ({});

/** Resolves once the events raised so far, and those that they raise in turn, have been handled. */
const delivered = () => new Promise((resolve) => defer(() => defer(() => resolve(null))));

/** Makes an asynchronous native method: it runs, and settles, in a later task. @param {(...args: any[]) => unknown} work */
function later(work) {
  return (/** @type {unknown[]} */ ...args) =>
    new Promise((resolve) => defer(() => resolve(null))).then(() => work(...args));
}

/** @type {Map<string, Map<string, string>>} */
const stores = new Map();
on('clearData', () => {
  // Also those that an earlier run filled, and this one has not opened.
  for (const name of [...Object.keys(options.stored), ...stores.keys()]) openStore(name).clear();
});

/** Text by key that outlives a reload, until the app's data is cleared. @param {string} name */
function openStore(name) {
  const entries = stores.get(name) ?? new Map(options.stored[name]);
  stores.set(name, entries);
  /** @param {string} key @param {string | null} value Null removes it. */
  function put(key, value) {
    if (value === null) entries.delete(key);
    else entries.set(key, value);
    post('store', name, key, value);
  }
  const keys = () => [...entries.keys()];
  const clear = () => keys().forEach((key) => put(key, null));
  return { get: (/** @type {string} */ key) => entries.get(key) ?? null, put, keys, clear };
}

module.exports = {
  // The host's first message fills these two, before any stand-in runs.
  device,
  options,
  realm,
  inert,
  /** Spread into a module that emits events. */
  emitter: inert('addListener', 'removeListeners'),
  reportMissing,
  /** The app's own choice, or else the system's. */
  colorScheme: () => device.appScheme ?? device.colorScheme,
  on,
  announce,
  /** For a native gesture that has recognised the touch: React's is cancelled, and nothing scrolls. */
  takeTouch: () => void announce('touchTaken', null),
  delivered,

  post,
  request,
  emit,
  emitFromExpo,
  later,
  openStore,
  guard,
  defer,
  queueMicrotask,

  FRAME_MS,
  startedAt,
  now,
  startTimer,
  stopTimer,

  mounted,
  eventObservers: events.observers,
  raise,
  invalidate,
  setNativeProps,
  setAnimatedProps,
  setState,
  boxOf,
  contentSizeOf,
  hitTest,
  frontWindow,
};
