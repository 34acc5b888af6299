'use strict';

// Timers as work that an action may have started.

const work = require('./work');

// A longer timer is a toast's or a cache's, not a step towards the action's result.
const LONGEST_AWAITED_MS = 1000;
const LONGEST_MENTIONED_MS = 10_000;
// Chains of such short timers are how libraries yield, so it takes many to make a loop.
const YIELD_MS = 20;
const YIELDS_IN_A_ROW = 25;
// A few equal pauses in a row are the steps of one task, so long as they are soon over.
const MAX_PAUSES = 5;
const PAUSES_MS = 1500;
const PRESSED_LOOK_MS = 130;

/** @type {Map<number | undefined, import('./work').Job>} */
const jobs = new Map();
/** @type {Map<number | undefined, number>} id -> delay, of the open action's timers that it does not wait for */
const longTimers = new Map();
/** @type {WeakSet<Function>} */
const haveFired = new WeakSet();
let hurriesNext = false;

/**
 * React Native reports a rejection that nobody handled only after a timer of two seconds.
 * @param {Function} callback
 */
const reportsRejection = (callback) => callback.name.endsWith('onUnhandled');

/**
 * @param {Function} callback
 * @param {number} ms
 */
function jobFor(callback, ms) {
  if (ms > LONGEST_AWAITED_MS)
    return reportsRejection(callback) ? work.begin('rejection', '', callback) : null;
  const pauses = Math.min(MAX_PAUSES, Math.ceil(PAUSES_MS / ms));
  const turns = ms < YIELD_MS ? YIELDS_IN_A_ROW : haveFired.has(callback) ? 1 : pauses;
  return work.begin('timer', `${Math.round(ms)} ms`, Math.round(ms), turns);
}

/** @param {number | undefined} id */
function forgetTimer(id) {
  const job = jobs.get(id);
  jobs.delete(id);
  longTimers.delete(id);
  if (job) work.end(job, true);
}

function start() {
  const { setTimeout: set, clearTimeout: clear, setInterval: repeat, clearInterval: stop } = globalThis;

  globalThis.setTimeout = function setTimeout(callback, delay, ...args) {
    if (typeof callback !== 'function') return set(callback, delay, ...args);
    const ms = hurriesNext && Number(delay) <= PRESSED_LOOK_MS ? 0 : Number(delay) || 0;
    hurriesNext = false;
    const job = jobFor(callback, ms);
    const id = set(() => {
      jobs.delete(id);
      longTimers.delete(id);
      haveFired.add(callback);
      if (job) work.end(job);
      else work.continueAs(true);
      callback(...args);
    }, ms);
    if (job) jobs.set(id, job);
    else if (ms <= LONGEST_MENTIONED_MS && work.isActionOpen() && !work.isBackground())
      longTimers.set(id, ms);
    return id;
  };

  // Either clears either kind of timer.
  globalThis.clearTimeout = (id) => (forgetTimer(id), clear(id));
  globalThis.clearInterval = (id) => (forgetTimer(id), stop(id));

  globalThis.setInterval = function setInterval(callback, delay, ...args) {
    if (typeof callback !== 'function') return repeat(callback, delay, ...args);
    return repeat(() => {
      work.continueAs(true);
      callback(...args);
    }, delay);
  };
}

/**
 * Pressability holds the pressed look for 130 ms. That is for the eye, and not worth a wait.
 * @param {boolean} hurries whether the next timer that is set fires at once
 */
const hurryNextTimer = (hurries) => void (hurriesNext = hurries);

/** The delays of the timers that were started but are too long to wait for. Each is told once. */
function takeLongTimers() {
  const delays = Array.from(longTimers.values());
  longTimers.clear();
  return delays;
}

module.exports = { hurryNextTimer, start, takeLongTimers };
