// `at`, which the Hermes in React Native has and Hermes 0.12 lacks. Libraries call it unguarded.

/** @import { StandIn } from '../../types' */

/** @this {ArrayLike<unknown>} @param {number} index */
function at(index) {
  const whole = Math.trunc(index) || 0;
  return this[whole < 0 ? whole + this.length : whole];
}

/** @type {StandIn} */
module.exports = () => {
  for (const { prototype } of [Array, String, Object.getPrototypeOf(Uint8Array)]) {
    if (!prototype.at)
      Object.defineProperty(prototype, 'at', { value: at, writable: true, configurable: true });
  }
  return {};
};
