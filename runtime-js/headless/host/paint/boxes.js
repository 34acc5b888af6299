// What every view can have: a background, borders, shadows and an outline.

/** @import { Painting } from '../../drawing' */
/** @import { Props } from '../../types' */
/** @import { Outline } from './outlines' */

const { skia } = require('../canvas');
const { BLACK, cssColour, withStops } = require('./colours');
const { perSide, borderWidthsOf, inset, pathOf } = require('./outlines');
const { shadowsOf, paintShadow } = require('./shadows');

/** In widths of the line. @type {Map<string, number[]>} */
const DASHES = new Map(Object.entries({ dashed: [3, 3], dotted: [1, 1] }));

/** @param {Props | undefined} direction @param {Outline} box */
function angleOf(direction, { width, height }) {
  if (direction?.type !== 'keyword') return ((direction?.value ?? 180) * Math.PI) / 180;
  const has = (/** @type {string} */ side) => Number(direction.value.includes(side));
  return Math.atan2((has('right') - has('left')) * height, (has('top') - has('bottom')) * width);
}

/** One of `backgroundImage`, as React Native has parsed it. @param {any} context @param {Props} image @param {Outline} box @param {boolean} isDark */
function gradientOf(context, image, box, isDark) {
  const [x, y] = [box.width / 2, box.height / 2];
  const angle = angleOf(image.direction, box);
  const [across, down] = [Math.sin(angle), -Math.cos(angle)];
  const isRadial = image.type === 'radial-gradient';
  const half = isRadial ? Math.hypot(x, y) : Math.abs(x * across) + Math.abs(y * down);
  const gradient = isRadial
    ? context.createRadialGradient(x, y, 0, x, y, half)
    : context.createLinearGradient(x - half * across, y - half * down, x + half * across, y + half * down);
  /** @type {Props[]} */
  const stops = (image.colorStops ?? []).filter((/** @type {Props} */ stop) => stop.color != null);
  const locations = stops.map(({ position }, index) => {
    if (position == null) return index / Math.max(1, stops.length - 1);
    return typeof position === 'string'
      ? parseFloat(position) / 100
      : position / (isRadial ? half : 2 * half);
  });
  // As in CSS, `transparent` does not darken the colour beside it.
  const colors = stops.map(
    ({ color }, index) => color || (stops[index - 1] ?? stops[index + 1])?.color & 0xffffff,
  );
  return withStops(gradient, { colors, locations }, isDark);
}

/** @param {any} context @param {Props} props @param {Outline} outline @param {Painting} painting */
function paintBackground(context, props, outline, painting) {
  const { isDark } = painting.scene;
  const shadows = shadowsOf(props, painting.run.device.platform);
  for (const shadow of shadows) if (!shadow.inset) paintShadow(context, shadow, outline, painting);
  const images = props.backgroundImage ?? props.experimental_backgroundImage;
  const gradients = Array.isArray(images)
    ? images.map((image) => gradientOf(context, image, outline, isDark))
    : [];
  for (const fill of [cssColour(props.backgroundColor, isDark), ...gradients.reverse()]) {
    if (!fill) continue;
    context.fillStyle = fill;
    context.fill(pathOf(outline));
  }
  for (const shadow of shadows) {
    if (shadow.inset) paintShadow(context, shadow, inset(outline, borderWidthsOf(props)), painting);
  }
}

/** The part of a view that belongs to one side's border: its edges run through the corners. @param {Outline} outline @param {number[]} widths @param {number} side */
function wedgeOf({ width, height }, [top, right, bottom, left], side) {
  const depth = Math.min(width / (left + right || 1e-6), height / (top + bottom || 1e-6));
  const corners = [
    [0, 0, left, top],
    [width, 0, -right, top],
    [width, height, -right, -bottom],
    [0, height, left, -bottom],
  ];
  const [from, to] = [corners[side], corners[(side + 1) % 4]];
  const inner = (/** @type {number[]} */ [x, y, across, down]) => `${x + across * depth} ${y + down * depth}`;
  return new skia.Path2D(`M${from[0]} ${from[1]}L${to[0]} ${to[1]}L${inner(to)}L${inner(from)}Z`);
}

/** @param {any} context @param {Outline} outline @param {number[]} widths @param {string | null} colour @param {string} style */
function paintRing(context, outline, widths, colour, style) {
  if (!colour) return;
  const dashes = DASHES.get(style);
  if (!dashes) {
    context.fillStyle = colour;
    return context.fill(pathOf(outline, inset(outline, widths)), 'evenodd');
  }
  const lineWidth = Math.max(...widths);
  Object.assign(context, { strokeStyle: colour, lineWidth });
  context.setLineDash(dashes.map((length) => length * lineWidth));
  context.stroke(
    pathOf(
      inset(
        outline,
        widths.map((width) => width / 2),
      ),
    ),
  );
  context.setLineDash([]);
}

/** @param {any} context @param {Props} props @param {Outline} outline @param {Painting} painting */
function paintBorders(context, props, outline, { scene: { isDark } }) {
  if (props.outlineWidth > 0) {
    const around = inset(outline, -props.outlineWidth - (props.outlineOffset ?? 0));
    const colour = cssColour(props.outlineColor ?? BLACK, isDark);
    paintRing(context, around, Array(4).fill(props.outlineWidth), colour, props.outlineStyle);
  }
  const widths = borderWidthsOf(props);
  if (!widths.some(Boolean)) return;
  const colours = perSide(props, 'Color').map((colour) => cssColour(colour ?? BLACK, isDark));
  if (new Set(colours).size === 1 && (widths.every(Boolean) || !DASHES.has(props.borderStyle))) {
    return paintRing(context, outline, widths, colours[0], props.borderStyle);
  }
  colours.forEach((colour, side) => {
    if (widths[side] === 0) return;
    context.save();
    context.clip(wedgeOf(outline, widths, side));
    paintRing(context, outline, widths, colour, props.borderStyle);
    context.restore();
  });
}

module.exports = { paintBackground, paintBorders };
