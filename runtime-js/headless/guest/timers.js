// Timers. Bridgeless React Native expects them from the native side; the clock is the host's.

const { realm, post, receivers } = require('./channel');

const FRAME_MS = 1000 / 60;
const startedAt = Date.now();

/** Hermes 0.12 has no clock finer than Date.now. @type {() => number} */
const now =
  realm.nativePerformanceNow ??
  (
    (clock) => () =>
      clock() - startedAt
  )(Date.now);

/** @type {Map<number, { work(): void, repeatMs: number | null }>} */
const timers = new Map();
let lastTimer = 0;

/** @param {() => void} work @param {unknown} delay @param {boolean} [repeats] */
function startTimer(work, delay, repeats = false) {
  const delayMs = Math.max(0, Number(delay) || 0);
  timers.set(++lastTimer, { work, repeatMs: repeats ? delayMs : null });
  post('startTimer', lastTimer, delayMs);
  return lastTimer;
}

/** @param {number} id */
function stopTimer(id) {
  if (timers.delete(id)) post('stopTimer', id);
}

receivers.timer = (id) => {
  const timer = timers.get(id);
  if (!timer) return;
  if (timer.repeatMs === null) timers.delete(id);
  else post('startTimer', id, timer.repeatMs);
  timer.work();
};

module.exports = { FRAME_MS, startedAt, now, startTimer, stopTimer };
