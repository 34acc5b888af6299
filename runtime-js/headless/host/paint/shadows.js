// Shadows: boxShadow, iOS's shadow styles and Android's elevation.

/** @import { Colour, Painting } from '../../drawing' */
/** @import { Props } from '../../types' */
/** @import { Outline } from './outlines' */
/** @typedef {{ color?: Colour, opacity?: number, offsetX: number, offsetY: number, blurRadius?: number, spreadDistance?: number, inset?: boolean }} Shadow */

const { BLACK, cssColour } = require('./colours');
const { inset, pathOf } = require('./outlines');

// A canvas draws a shadow only with its shape, so the shape goes this many pixels off the picture.
const FAR = 20_000;

/** @param {Props} props @param {string} platform @returns {Shadow[]} */
function shadowsOf(props, platform) {
  const { boxShadow, backgroundColor, shadowColor: color, shadowOpacity, shadowOffset, elevation } = props;
  const shadows = Array.isArray(boxShadow) ? boxShadow.toReversed() : [];
  // The older styles take their shape from the background.
  if (!cssColour(backgroundColor, false)) return shadows;
  if (platform === 'ios' && shadowOpacity > 0) {
    const { width = 0, height = 0 } = shadowOffset ?? { height: -3 };
    shadows.push({
      color,
      opacity: shadowOpacity,
      offsetX: width,
      offsetY: height,
      blurRadius: 2 * (props.shadowRadius ?? 3),
    });
  }
  if (platform === 'android' && elevation > 0) {
    shadows.push({ color, opacity: 0.26, offsetX: 0, offsetY: elevation / 2, blurRadius: elevation * 1.2 });
  }
  return shadows;
}

/** How far a shadow can fall outside its view. @param {Shadow} shadow */
function reachOf({ offsetX, offsetY, blurRadius = 0, spreadDistance = 0 }) {
  return Math.max(Math.abs(offsetX), Math.abs(offsetY)) + 1.5 * blurRadius + Math.abs(spreadDistance);
}

/** @param {any} context @param {Shadow} shadow @param {Outline} outline @param {Painting} painting */
function paintShadow(context, shadow, outline, { scene }) {
  const colour = cssColour(shadow.color ?? BLACK, scene.isDark);
  if (!colour) return;
  const spread = shadow.spreadDistance ?? 0;
  const around = inset({ ...outline, radii: [] }, -2 * reachOf(shadow) - 1);
  context.save();
  context.clip(shadow.inset ? pathOf(outline) : pathOf(around, outline), 'evenodd');
  context.translate(shadow.offsetX, shadow.offsetY);
  const { a, b, c, d, e, f } = context.getTransform();
  context.setTransform(a, b, c, d, e - FAR, f);
  context.globalAlpha *= Math.min(1, shadow.opacity ?? 1);
  Object.assign(context, {
    fillStyle: '#000',
    shadowColor: colour,
    shadowOffsetX: FAR,
    shadowBlur: (shadow.blurRadius ?? 0) * Math.hypot(a, b),
  });
  context.fill(
    shadow.inset ? pathOf(around, inset(outline, spread)) : pathOf(inset(outline, -spread)),
    'evenodd',
  );
  context.restore();
}

module.exports = { shadowsOf, reachOf, paintShadow };
