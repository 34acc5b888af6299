'use strict';

// One count orders everything that happens in the app, so that a caller can ask what came after a
// moment, or wait for it. This is loaded before React Native, and may not require it.

/** @typedef {'commit' | 'state' | 'log' | 'problem' | 'request' | 'frame' | 'alert' | 'work' | 'native'} Kind */

let moment = 0;
/** @type {Partial<Record<Kind, number>>} */
const latest = {};
/** @type {Set<(kind: Kind) => void>} */
const watchers = new Set();

/**
 * @param {Kind} kind a `problem` is a warning or an error; a `request` is its start or its end
 * @returns {number} the moment of this event
 */
function note(kind) {
  latest[kind] = ++moment;
  if (watchers.size > 0) watchers.forEach((watcher) => watcher(kind));
  return moment;
}

const now = () => moment;

/** @param {number} since */
const kindsAfter = (since) => Object.entries(latest).flatMap(([kind, at]) => (at > since ? [kind] : []));

/**
 * @param {(kind: Kind) => void} watcher runs inside the app's own calls, so it must not throw
 * @returns {() => void} stops watching
 */
function watch(watcher) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/**
 * The newest `capacity` entries, and a count of those that had to go.
 * @template T
 * @param {number} capacity
 */
function createRing(capacity) {
  /** @type {T[]} */
  const slots = [];
  let added = 0;
  return {
    /**
     * @param {T} entry
     * @returns {T | undefined} the entry that made room for it
     */
    add(entry) {
      const oldest = slots[added % capacity];
      slots[added++ % capacity] = entry;
      return oldest;
    },
    last: () => /** @type {T | undefined} */ (slots[(added - 1) % capacity]),
    /** Oldest first. */
    all: () => slots.slice(added % capacity).concat(slots.slice(0, added % capacity)),
    dropped: () => Math.max(0, added - capacity),
  };
}

module.exports = { createRing, kindsAfter, note, now, watch };
