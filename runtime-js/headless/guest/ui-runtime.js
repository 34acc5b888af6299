// The UI thread's runtime, on which worklets run: a global object of its own, microtasks and frames.
// It shares the app's engine, so a worklet's code is given its globals as arguments.

/** @import { Props } from '../types' */

const { realm, defer, guard } = require('./channel');
const { on } = require('./happenings');
const { FRAME_MS, now, startTimer, stopTimer } = require('./timers');

// An animation that has run for longer is no part of an action, and gets fewer frames.
const BRIEF_MS = 1200;
const SLOW_FRAME_MS = 50;
// What the library's own JavaScript installs later, and worklets use by its bare name.
const LATE_FUNCTIONS = [
  'queueMicrotask',
  'requestAnimationFrame',
  'cancelAnimationFrame',
  'setImmediate',
  'clearImmediate',
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
];

/** @type {(() => void)[]} */
const microtasks = [];
/** @type {((time: number) => void)[]} */
let frameCallbacks = [];
/** When each animation that wants another frame began. @type {number[]} */
let animations = [];
/** @type {number | null} */
let runningSince = null;
let frameTimer = 0;
let frameDueAt = 0;
let depth = 0;

/** @type {Props} */
const ui = {
  ...Object.fromEntries(
    ['Object', 'Array', 'Math', 'Error', 'Map', 'Set', 'WeakMap', 'WeakRef', 'Promise'].map((name) => [
      name,
      realm[name],
    ]),
  ),
  _WORKLET: true,
  _IS_FABRIC: true,
  __RUNTIME_KIND: 2,
  __RUNTIME_NAME: 'UI',
  __customSerializationRegistry: [],
  HermesInternal: { enqueueJob: (/** @type {() => void} */ job) => void microtasks.push(job) },
  __drainMicrotasks() {
    for (let job; (job = microtasks.shift());) job();
  },
  __nativeRequestAnimationFrame: (/** @type {() => void} */ callback) => void frameCallbacks.push(callback),
  performance: { now },
  _getAnimationTimestamp: now,
  _getTimerTimestamp: now,
  _toString: String,
};
ui.global = ui.globalThis = ui;

// The library asks for every frame, needed or not. Its callers show which ones are needed.
let requestFrame = ui.__nativeRequestAnimationFrame;
/** @param {(time: number) => void} callback */
function requestWatchedFrame(callback) {
  const since = runningSince ?? now();
  animations.push(since);
  scheduleFrame(now() - since < BRIEF_MS ? FRAME_MS : SLOW_FRAME_MS);
  return requestFrame((/** @type {number} */ time) => {
    runningSince = since;
    try {
      callback(time);
    } finally {
      runningSince = null;
    }
  });
}
Object.defineProperty(ui, 'requestAnimationFrame', {
  get: () => (requestFrame === ui.__nativeRequestAnimationFrame ? requestFrame : requestWatchedFrame),
  set(polyfill) {
    requestFrame = polyfill;
  },
});

/** @param {number} delay */
function scheduleFrame(delay) {
  if (frameTimer && frameDueAt <= now() + delay) return;
  stopTimer(frameTimer);
  frameDueAt = now() + delay;
  frameTimer = startTimer(drawFrame, delay);
}

let isFrameOwed = false;
const isAnimating = () => animations.some((since) => now() - since < BRIEF_MS);

function drawFrame() {
  const due = frameCallbacks;
  frameCallbacks = [];
  frameTimer = 0;
  // One more after an animation's last, so that its callback reaches the app before an action ends.
  isFrameOwed = isAnimating();
  if (isFrameOwed) scheduleFrame(FRAME_MS);
  animations = [];
  const time = now();
  for (const callback of due) guard(() => enter(() => callback(time)));
}

/** @template T @param {() => T} work */
function enter(work) {
  depth++;
  try {
    return work();
  } finally {
    if (--depth === 0) {
      ui.__callMicrotasks?.();
      ui.__drainMicrotasks();
    }
  }
}

/** Runs now. Whatever it changes is drawn in the next frame. @template T @param {() => T} work */
function runOnUi(work) {
  scheduleFrame(FRAME_MS);
  return enter(work);
}

/** @param {() => void} work */
function scheduleOnUi(work) {
  isFrameOwed = true;
  defer(() => runOnUi(work));
}

on('isMoving', () => isFrameOwed || isAnimating());

const lateGlobals = {
  ...Object.fromEntries(
    LATE_FUNCTIONS.map((name) => [name, (/** @type {unknown[]} */ ...args) => ui[name](...args)]),
  ),
  console: new Proxy({}, { get: (_, method) => (ui.console ?? realm.console)[method] }),
};

/** @param {string} code A function's source. @returns {Function} */
function compile(code) {
  const globals = { ...ui, ...lateGlobals };
  const names = Object.keys(globals).filter((name) => code.includes(name));
  return new Function(...names, `return (${code}\n)`)(
    ...names.map((name) => globals[/** @type {'console'} */ (name)]),
  );
}

module.exports = { ui, compile, runOnUi, scheduleOnUi };
