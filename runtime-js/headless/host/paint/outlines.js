// The rounded outline of a view, and the widths of its borders.

/** @import { Props, Rect } from '../../types' */
/** @typedef {Rect & { radii: { x: number, y: number }[] }} Outline Its corners go clockwise from the top left. */

const { skia } = require('../canvas');

/** For each corner, the styles that name it, the most particular first. */
const CORNERS = [
  ['TopLeft', 'TopStart', 'StartStart'],
  ['TopRight', 'TopEnd', 'StartEnd'],
  ['BottomRight', 'BottomEnd', 'EndEnd'],
  ['BottomLeft', 'BottomStart', 'EndStart'],
].map((names) => [...names, ''].map((name) => `border${name}Radius`));
/** Likewise for each side, clockwise from the top. */
const SIDES = [
  ['Top', 'BlockStart', 'Block', ''],
  ['End', 'Right', ''],
  ['Bottom', 'BlockEnd', 'Block', ''],
  ['Start', 'Left', ''],
];

/** @param {Props} props @param {string[]} names */
const firstOf = (props, names) => props[names.find((name) => props[name] != null) ?? ''];

/** Clockwise from the top. @param {Props} props @param {'Width' | 'Color'} what */
const perSide = (props, what) =>
  SIDES.map((names) =>
    firstOf(
      props,
      names.map((name) => `border${name}${what}`),
    ),
  );

/** @param {Props} props @returns {number[]} */
const borderWidthsOf = (props) => perSide(props, 'Width').map((width) => Math.max(0, Number(width) || 0));

/** @param {Props} props @param {{ width: number, height: number }} size @returns {Outline} */
function outlineOf(props, { width, height }) {
  const radii = CORNERS.map((names) => {
    const given = firstOf(props, names);
    const radius = Math.max(0, parseFloat(given) || 0);
    return String(given).endsWith('%')
      ? { x: (radius * width) / 100, y: (radius * height) / 100 }
      : { x: radius, y: radius };
  });
  const [a, b, c, d] = radii;
  // Corners that would overlap shrink together, as in CSS.
  const fits = [width / (a.x + b.x), width / (c.x + d.x), height / (a.y + d.y), height / (b.y + c.y)];
  const fit = Math.min(1, ...fits.filter(Number.isFinite));
  return { x: 0, y: 0, width, height, radii: radii.map(({ x, y }) => ({ x: x * fit, y: y * fit })) };
}

/** @param {Outline} outline @param {number | number[]} by Clockwise from the top; negative grows it. @returns {Outline} */
function inset({ x, y, width, height, radii }, by) {
  const [top, right, bottom, left] = typeof by === 'number' ? [by, by, by, by] : by;
  const moved = (/** @type {number} */ radius, /** @type {number} */ gap) =>
    radius > 0 ? Math.max(0, radius - gap) : 0;
  return {
    x: x + left,
    y: y + top,
    width: Math.max(0, width - left - right),
    height: Math.max(0, height - top - bottom),
    radii: radii.map((radius, corner) => ({
      x: moved(radius.x, corner === 0 || corner === 3 ? left : right),
      y: moved(radius.y, corner < 2 ? top : bottom),
    })),
  };
}

/** With two outlines, filling it "evenodd" gives the ring between them. @param {Outline[]} outlines */
function pathOf(...outlines) {
  const path = new skia.Path2D();
  for (const { x, y, width, height, radii } of outlines) {
    if (radii.some((radius) => radius.x > 0)) path.roundRect(x, y, width, height, radii);
    else path.rect(x, y, width, height);
  }
  return path;
}

module.exports = { perSide, borderWidthsOf, outlineOf, inset, pathOf };
