// The one argument of every stand-in, built in or from a project: all that native code could reach.

/** @import { Device, Options } from '../types' */

const { realm, post, request, guard, defer, queueMicrotask, emit } = require('./channel');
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

/** Resolves once the events raised so far, and those that they raise in turn, have been handled. */
const delivered = () => new Promise((resolve) => defer(() => defer(() => resolve(null))));

module.exports = {
  // The host's first message fills these two, before any stand-in runs.
  device,
  options: /** @type {Options} */ ({}),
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
