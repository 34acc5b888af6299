// The `transform` style as a 2D matrix, and `zIndex`. This needs nothing of the guest, so the host paints with it too.

/** @import { Point, Props, Rect } from '../types' */
/** @typedef {number[]} Matrix a, b, c, d, e, f, as a canvas takes them */

/** @param {number | string} value @param {number} whole What a percentage is of. */
function length(value, whole) {
  return typeof value === 'string' ? parseFloat(value) * (value.endsWith('%') ? whole / 100 : 1) : value;
}

/** @param {number | string} angle */
function radians(angle) {
  return typeof angle === 'string' ? parseFloat(angle) * (angle.endsWith('deg') ? Math.PI / 180 : 1) : angle;
}

/** @param {number | string} angle */
function rotation(angle) {
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  return [cos, sin, -sin, cos, 0, 0];
}

/** @type {Record<string, ((value: any, frame: Rect) => Matrix) | undefined>} */
const STEPS = {
  translateX: (x, { width }) => [1, 0, 0, 1, length(x, width), 0],
  translateY: (y, { height }) => [1, 0, 0, 1, 0, length(y, height)],
  translate: ([x, y = 0], { width, height }) => [1, 0, 0, 1, length(x, width), length(y, height)],
  scale: (factor) => [factor, 0, 0, factor, 0, 0],
  scaleX: (factor) => [factor, 0, 0, 1, 0, 0],
  scaleY: (factor) => [1, 0, 0, factor, 0, 0],
  rotate: rotation,
  rotateZ: rotation,
  rotateX: (angle) => [1, 0, 0, Math.cos(radians(angle)), 0, 0],
  rotateY: (angle) => [Math.cos(radians(angle)), 0, 0, 1, 0, 0],
  skewX: (angle) => [1, 0, Math.tan(radians(angle)), 1, 0, 0],
  skewY: (angle) => [1, Math.tan(radians(angle)), 0, 1, 0, 0],
  matrix: (cells) => (cells.length === 16 ? [0, 1, 4, 5, 12, 13] : [0, 1, 3, 4, 6, 7]).map((at) => cells[at]),
};

/** @param {Matrix} outer @param {Matrix} inner */
function multiply([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** In the view's own coordinates; null when it has no transform. @param {Props} props @param {Rect} frame */
function transformOf({ transform, transformOrigin }, frame) {
  if (!Array.isArray(transform) || transform.length === 0) return null;
  const x = length(transformOrigin?.[0] ?? '50%', frame.width);
  const y = length(transformOrigin?.[1] ?? '50%', frame.height);
  let matrix = [1, 0, 0, 1, x, y];
  for (const step of transform) {
    for (const name in step) {
      const next = STEPS[name]?.(step[name], frame);
      if (next) matrix = multiply(matrix, next);
    }
  }
  return multiply(matrix, [1, 0, 0, 1, -x, -y]);
}

/** The upright box around the transformed one. @param {Matrix} matrix @param {Rect} box */
function transformRect([a, b, c, d, e, f], { x, y, width, height }) {
  return {
    x: a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/** @param {Matrix} matrix @returns {Matrix} */
function invert([a, b, c, d, e, f]) {
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((cell) => cell / (a * d - b * c));
}

/** @param {Matrix} matrix @param {Point} point */
function untransformPoint(matrix, point) {
  const { x, y } = transformRect(invert(matrix), { ...point, width: 0, height: 0 });
  return { x, y };
}

/** Hermes's sort is not stable. @template {{ props: Props }} T @param {T[]} views */
function backToFront(views) {
  if (!views.some((view) => view.props.zIndex)) return [...views];
  return views
    .map((view, index) => ({ view, index, z: view.props.zIndex ?? 0 }))
    .sort((a, b) => a.z - b.z || a.index - b.index)
    .map(({ view }) => view);
}

module.exports = { backToFront, multiply, invert, transformOf, transformRect, untransformPoint };
