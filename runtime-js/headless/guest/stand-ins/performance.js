// The clock, marks and measures behind `performance`.

/** @import { Functions, StandIn } from '../../types' */

const MARK = 1;
const MEASURE = 2;
// React measures every render in development, and nobody clears those entries.
const MAX_ENTRIES = 1000;

/** @type {StandIn} */
module.exports = ({ now, startedAt, inert }) => {
  /** @type {{ entryType: number, name: string, startTime: number, duration: number }[]} */
  let entries = [];

  /** @param {number} entryType @param {string} name @param {number} startTime @param {number} duration */
  function record(entryType, name, startTime, duration) {
    if (entries.push({ entryType, name, startTime, duration }) > 2 * MAX_ENTRIES) {
      entries = entries.slice(-MAX_ENTRIES);
    }
    return [startTime, duration];
  }
  /** @param {number | undefined} type @param {string} [name] @returns {(entry: (typeof entries)[0]) => boolean} */
  const matching = (type, name) => (entry) =>
    (type == null || entry.entryType === type) && (name == null || entry.name === name);
  const clearing = (/** @type {number} */ type) => (/** @type {string} */ name) => {
    entries = entries.filter((entry) => !matching(type, name)(entry));
  };
  const markTime = (/** @type {string} */ name) => entries.filter(matching(MARK, name)).pop()?.startTime;

  /** @type {Functions} */
  const NativePerformanceCxx = {
    now,
    timeOrigin: () => startedAt,
    reportMark: (name, startTime) => record(MARK, name, startTime, 0),
    reportMeasure: (name, startTime, duration) => record(MEASURE, name, startTime, duration),
    // React Native 0.81 and older use these two instead.
    markWithResult: (name, startTime) => record(MARK, name, startTime ?? now(), 0)[0],
    measureWithResult(name, startTime, endTime, duration, startMark, endMark) {
      const start = startMark ? (markTime(startMark) ?? 0) : startTime;
      const end = endMark ? (markTime(endMark) ?? 0) : endTime || now();
      return record(MEASURE, name, start, duration ?? end - start);
    },
    mark: (...args) => NativePerformanceCxx.markWithResult(...args),
    measure: (...args) => NativePerformanceCxx.measureWithResult(...args),
    getMarkTime: markTime,
    clearMarks: clearing(MARK),
    clearMeasures: clearing(MEASURE),
    getEntries: () => entries,
    getEntriesByName: (name, type) => entries.filter(matching(type, name)),
    getEntriesByType: (type) => entries.filter(matching(type)),
    getEventCounts: () => [],
    getSimpleMemoryInfo: () => ({}),
    getReactNativeStartupTiming: () => ({}),
    // No type can be observed, and PerformanceObserver.supportedEntryTypes says so.
    getSupportedPerformanceEntryTypes: () => [],
    createObserver: () => ({}),
    takeRecords: () => [],
    ...inert('observe', 'disconnect'),
  };
  // React Native 0.76 keeps the entries in a module of their own.
  /** @type {Functions} */
  const NativePerformanceObserverCxx = {
    ...NativePerformanceCxx,
    getEntries: (type, name) => entries.filter(matching(type, name)),
    clearEntries: (type, name) => clearing(type)(name),
    popPendingEntries: () => ({ entries: [], droppedEntriesCount: 0 }),
    ...inert('startReporting', 'stopReporting', 'setIsBuffered', 'setDurationThreshold'),
    ...inert('setOnPerformanceEntryCallback'),
  };
  return {
    globals: { nativePerformanceNow: now },
    modules: { NativePerformanceCxx, NativePerformanceObserverCxx },
  };
};
