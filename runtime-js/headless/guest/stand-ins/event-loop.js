// Timers, microtasks, idle callbacks and React's scheduler.

/** @import { StandIn } from '../../types' */

const SLICE_MS = 5;
const IDLE_MS = 50;
const LEVELS = { Immediate: 1, UserBlocking: 2, Normal: 3, Low: 4, Idle: 5 };

/** @typedef {{ level: number, work: ((timedOut: boolean) => any) | null }} Task */

/** @type {StandIn} */
module.exports = ({ FRAME_MS, now, defer, queueMicrotask, startTimer, stopTimer }) => {
  /** @param {boolean} repeats @returns {(work: Function, delay: unknown, ...args: unknown[]) => number} */
  const timer =
    (repeats) =>
    (work, delay, ...args) =>
      startTimer(() => typeof work === 'function' && work(...args), delay, repeats);

  /** Most urgent first. @type {Task[]} */
  const tasks = [];
  let level = LEVELS.Normal;
  let sliceEnd = 0;
  let isAwaited = false;

  function awaitTurn() {
    if (isAwaited || tasks.length === 0) return;
    isAwaited = true;
    defer(runTask);
  }

  function runTask() {
    isAwaited = false;
    while (tasks.length > 0 && !tasks[0].work) tasks.shift();
    const task = tasks[0];
    if (!task?.work) return;
    const { work } = task;
    task.work = null;
    level = task.level;
    sliceEnd = now() + SLICE_MS;
    try {
      const rest = work(level === LEVELS.Immediate);
      if (typeof rest === 'function') task.work = rest;
      else tasks.splice(tasks.indexOf(task), 1);
    } finally {
      level = LEVELS.Normal;
      awaitTurn();
    }
  }

  // Without this React schedules through setImmediate, a microtask here, and would never let a timer in.
  const nativeRuntimeScheduler = {
    ...Object.fromEntries(Object.entries(LEVELS).map(([name, value]) => [`unstable_${name}Priority`, value])),
    /** @param {number} urgency @param {Task['work']} work */
    unstable_scheduleCallback(urgency, work) {
      const task = { level: urgency, work };
      const later = tasks.findIndex((other) => other.level > urgency);
      tasks.splice(later === -1 ? tasks.length : later, 0, task);
      awaitTurn();
      return task;
    },
    unstable_cancelCallback: (/** @type {Task} */ task) => void (task.work = null),
    unstable_getCurrentPriorityLevel: () => level,
    unstable_shouldYield: () => now() > sliceEnd,
    unstable_requestPaint() {},
    unstable_now: now,
  };

  return {
    globals: {
      nativeRuntimeScheduler,
      setTimeout: timer(false),
      setInterval: timer(true),
      clearTimeout: stopTimer,
      clearInterval: stopTimer,
      requestAnimationFrame: (/** @type {Function} */ work) => startTimer(() => work(now()), FRAME_MS),
      cancelAnimationFrame: stopTimer,
    },
    modules: {
      NativeMicrotasksCxx: { queueMicrotask },
      NativeIdleCallbacksCxx: {
        requestIdleCallback: (/** @type {Function} */ work) =>
          startTimer(() => {
            const deadline = now() + IDLE_MS;
            work({ didTimeout: false, timeRemaining: () => Math.max(0, deadline - now()) });
          }, 0),
        cancelIdleCallback: stopTimer,
      },
    },
  };
};
