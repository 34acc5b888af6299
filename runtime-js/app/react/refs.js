'use strict';

const { testIdOf } = require('./catalog');
const { observe } = require('./commits');
const { forget, lookUp } = require('./fiber');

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

function start() {
  observe({
    unmounted: retire,
    updated(fiber, before) {
      // A recycling list gives a mounted row to another item, and a new testID is the sign of it.
      if (refs.size > 0 && testIdOf(fiber) !== testIdOf(before)) retire(fiber);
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

module.exports = { countFrom, fiberOf, liveRefs, newRef, refOf, start };
