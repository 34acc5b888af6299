'use strict';

// Mounted elements by name and by testID, kept up at each commit so that a search need not
// walk the tree. An entry is either fiber of its element: tree.js finds the current one.

const { namesBehind, namesOf } = require('./authorship');
const { observe } = require('./commits');
const { forget, isElement, isHost } = require('./fiber');

/** @type {Map<string, Set<Fiber>>} */
const byName = new Map();
/** @type {Map<string, Set<Fiber>>} */
const byTestId = new Map();
/** @type {ReadonlySet<Fiber>} */
const NONE = new Set();

/**
 * @param {Map<string, Set<Fiber>>} index
 * @param {string} key
 * @param {Fiber} fiber
 */
function add(index, key, fiber) {
  const fibers = index.get(key);
  if (fibers) fibers.add(fiber);
  else index.set(key, new Set([fiber]));
}

/**
 * @param {Map<string, Set<Fiber>>} index
 * @param {string} key
 * @param {Fiber} fiber
 */
function remove(index, key, fiber) {
  const fibers = index.get(key);
  if (!fibers) return;
  forget(fibers, fiber);
  if (fibers.size === 0) index.delete(key);
}

/**
 * @param {Fiber} fiber
 * @returns {string | undefined}
 */
function testIdOf(fiber) {
  const id = fiber.memoizedProps?.testID;
  if (typeof id === 'number') return String(id);
  return typeof id === 'string' && id ? id : undefined;
}

/**
 * @param {Fiber} fiber
 * @param {typeof add} change
 */
function enter(fiber, change) {
  if (!isElement(fiber)) return;
  if (isHost(fiber)) {
    change(byName, fiber.type, fiber);
  } else {
    const names = namesOf(fiber);
    for (let i = 0; i < names.length; i++) change(byName, names[i], fiber);
  }
  const id = testIdOf(fiber);
  if (id !== undefined) change(byTestId, id, fiber);
}

function start() {
  observe({
    mounted: (fiber) => enter(fiber, add),
    unmounted: (fiber) => enter(fiber, remove),
    updated(fiber, before) {
      if (fiber.elementType === before.elementType && testIdOf(fiber) === testIdOf(before)) return;
      enter(before, remove);
      enter(fiber, add);
    },
  });
}

/** @param {string} name */
const named = (name) => byName.get(name) ?? NONE;

/**
 * All that a selector's name may mean, and perhaps more.
 * @param {string} name
 * @returns {ReadonlySet<Fiber>}
 */
function candidatesFor(name) {
  const groups = Array.from(new Set([name, ...namesBehind(name)]), named).filter((group) => group.size > 0);
  return groups.length === 1 ? groups[0] : new Set(groups.flatMap((group) => Array.from(group)));
}

/**
 * Far quicker than a walk, for a question that either fiber of an element can answer.
 * @param {(fiber: Fiber) => boolean} isWanted
 */
function allWhere(isWanted) {
  /** @type {Set<Fiber>} */
  const found = new Set();
  byName.forEach((fibers) => fibers.forEach((fiber) => isWanted(fiber) && found.add(fiber)));
  return found;
}

/** @param {string} id */
const withTestId = (id) => byTestId.get(id) ?? NONE;

module.exports = { allWhere, candidatesFor, named, start, testIdOf, withTestId };
