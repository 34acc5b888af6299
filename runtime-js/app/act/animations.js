'use strict';

// Short animations as work: a sheet that slides in is not on screen until it has.

const ReactNative = require('react-native');
const { after, cancel } = require('../clock');
const work = require('./work');

const LONGEST_AWAITED_MS = 800;

/** @type {WeakSet<object>} */
const ignored = new WeakSet();
let isWatching = false;

/** @param {any} animation */
function isBrief(animation) {
  const isEndless = animation.__iterations === -1 || animation.__isLooping;
  return !isEndless && (animation._duration ?? 0) + (animation._delay ?? 0) <= LONGEST_AWAITED_MS;
}

/** Waits for the first action, so that an app that is never driven does not load Animated for us. */
function watchAnimations() {
  if (isWatching) return;
  isWatching = true;
  const { prototype } = ReactNative.Animated.Value;
  const { animate, resetAnimation } = prototype;
  // Animated.loop resets its value before each turn, and little else does.
  prototype.resetAnimation = function (/** @type {unknown[]} */ ...args) {
    ignored.add(this);
    return resetAnimation.apply(this, args);
  };
  /**
   * @param {any} animation
   * @param {Function | undefined} onEnd
   */
  prototype.animate = function (animation, onEnd) {
    if (!work.isActionOpen() || ignored.has(this) || !isBrief(animation))
      return animate.call(this, animation, onEnd);
    const job = work.begin('animation', '', this);
    const limit = after(() => work.end(job, true), LONGEST_AWAITED_MS);
    return animate.call(this, animation, (/** @type {{finished: boolean}} */ outcome) => {
      cancel(limit);
      work.end(job, !outcome?.finished);
      onEnd?.(outcome);
    });
  };
}

/**
 * TouchableOpacity's fade only acknowledges the touch.
 * @param {TreeNode} touched
 */
function ignorePressFeedback(touched) {
  for (let node = /** @type {TreeNode | null} */ (touched); node !== null; node = node.parent) {
    const state = node.fiber.stateNode?.state;
    if (state?.pressability && state.anim) ignored.add(state.anim);
  }
}

module.exports = { ignorePressFeedback, watchAnimations };
