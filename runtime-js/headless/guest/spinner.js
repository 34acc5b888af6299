// The look of a spinner, which stands still.

/** @import { Colour, Shape } from '../drawing' */
/** @import { Device, Point } from '../types' */

const SPOKES = 8;

/** @param {Device} device @param {Point} centre @param {number} size @param {Colour | null | undefined} colour @returns {Shape[]} */
function spinnerShapes({ platform }, { x, y }, size, colour) {
  const at = (/** @type {number} */ turn, /** @type {number} */ radius) =>
    `${x + radius * Math.sin(2 * Math.PI * turn)} ${y - radius * Math.cos(2 * Math.PI * turn)}`;
  const radius = size * 0.42;
  if (platform === 'android') {
    const path = `M${at(0, radius)}A${radius} ${radius} 0 1 1 ${at(0.75, radius)}`;
    return [{ path, stroke: colour ?? '#008577', strokeWidth: size / 10 }];
  }
  return Array.from({ length: SPOKES }, (_, spoke) => ({
    path: `M${at(spoke / SPOKES, radius / 2)}L${at(spoke / SPOKES, radius)}`,
    stroke: colour ?? '#999',
    strokeWidth: size / 8,
    opacity: 0.3 + (0.7 * spoke) / (SPOKES - 1),
  }));
}

module.exports = { spinnerShapes };
