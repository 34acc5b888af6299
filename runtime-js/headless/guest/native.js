// The one argument of every stand-in, built in or from a project: all that native code could reach.

/** @import { Device, Options } from '../types' */

const { realm, post, request, guard, defer, queueMicrotask, emit } = require('./channel');
const { boxOf, contentSizeOf, hitTest, frontWindow } = require('./geometry');
const { reportMissing } = require('./registry');
const { FRAME_MS, startedAt, now, startTimer, stopTimer } = require('./timers');
const { mounted, events, raise, invalidate, setNativeProps, setAnimatedProps, setState } = require('./views');

/** Methods that have nothing to do without a screen. @param {string[]} names */
function inert(...names) {
  return Object.fromEntries(names.map((name) => [name, () => {}]));
}

module.exports = {
  // The host's first message fills these two, before any stand-in runs.
  device: /** @type {Device} */ ({}),
  options: /** @type {Options} */ ({}),
  realm,
  inert,
  /** Spread into a module that emits events. */
  emitter: inert('addListener', 'removeListeners'),
  reportMissing,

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
