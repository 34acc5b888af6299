'use strict';

const { testIdOf } = require('./catalog');
const { observe } = require('./commits');
const { descend, forget, lookUp } = require('./fiber');

/** @type {Map<number, Fiber>} */
const fibers = new Map();
/** @type {Map<Fiber, number>} */
const refs = new Map();
let next = 1;

/** @param {Fiber} fiber */
function retire(fiber) {
  const ref = lookUp(refs, fiber);
  if (ref === undefined) return;
  fibers.delete(ref);
  forget(refs, fiber);
}

/**
 * FlashList's holder of one row.
 * @param {Fiber} fiber
 */
const isRecycledRow = ({ memoizedProps: props }) =>
  props?.refHolder !== undefined && typeof props.index === 'number';

/**
 * An item that has only moved, or only changed, is still the same row.
 * @param {Fiber} fiber
 * @param {Fiber} before
 */
const holdsAnotherItem = (fiber, { memoizedProps: before }) =>
  isRecycledRow(fiber) &&
  fiber.memoizedProps.index !== before.index &&
  fiber.memoizedProps.item !== before.item;

function start() {
  observe({
    unmounted: retire,
    updated(fiber, before) {
      if (refs.size === 0) return;
      // A recycling list gives a mounted row to another item, and a new testID is the sign of it.
      if (testIdOf(fiber) !== testIdOf(before)) retire(fiber);
      if (holdsAnotherItem(fiber, before)) descend(fiber, (inner) => (retire(inner), true));
    },
  });
}

/** A number for something that is not a fiber, such as a button of an Alert. */
const newRef = () => next++;

/** @param {Fiber} fiber */
function refOf(fiber) {
  let ref = lookUp(refs, fiber);
  if (ref === undefined) {
    ref = newRef();
    refs.set(fiber, ref);
    fibers.set(ref, fiber);
  }
  return ref;
}

/** @param {number} ref */
const fiberOf = (ref) => fibers.get(ref);

/**
 * The hub counts across reloads and apps, so that no number is given out twice.
 * @param {number} floor
 * @returns {number} the next free number
 */
function countFrom(floor) {
  next = Math.max(next, floor);
  return next;
}

const liveRefs = () => Array.from(fibers.keys());

module.exports = { countFrom, fiberOf, isRecycledRow, liveRefs, newRef, refOf, start };
