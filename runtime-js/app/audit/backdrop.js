'use strict';

// The colours behind a view, as far as styles tell them.

const { processColor } = require('react-native');
const { isEmpty, measure, overlap } = require('../screen/geometry');
const { styleOf } = require('../screen/style');

const MAX_UNDERLAYS = 20;
// Any other native view may paint what no style shows: a gradient, a blur, a map.
const PAINTS_ONLY_ITS_STYLE = /^(RCT(?!Image)|RNS(?!VG)|RNCSafeArea|RNGesture|Android)|^View$/;

/**
 * @typedef {object} Backdrop
 * @property {(number | null)[]} layers ARGB, from the back; null for what is not known
 * @property {boolean} isFaded a view around it has an opacity
 * @property {number} children seen so far
 * @property {Fiber[]} underlays those of them that are positioned absolutely
 */

/**
 * @param {unknown} colour
 * @returns {number | null} null for a platform's own colour
 */
function argbOf(colour) {
  const packed = processColor(colour);
  return typeof packed === 'number' ? packed >>> 0 : null;
}

/** @returns {Backdrop} */
const unknownBackdrop = () => ({ layers: [null], isFaded: false, children: 0, underlays: [] });

/**
 * Call it for each child of `around`, in order.
 * @param {Fiber} host
 * @param {Backdrop} around
 * @returns {Backdrop} what lies behind this view's content
 */
function backdropWithin(host, around) {
  const isAbsolute = styleOf(host, 'position') === 'absolute';
  const box = around.underlays.length > 0 ? measure(host) : null;
  const liesOverSibling =
    (isAbsolute && around.children > 0) ||
    (box !== null && around.underlays.some((under) => !isEmpty(overlap(measure(under), box))));
  around.children++;
  if (isAbsolute && around.underlays.length < MAX_UNDERLAYS) around.underlays.push(host);

  let layers = liesOverSibling ? [null] : around.layers;
  const background = styleOf(host, 'backgroundColor');
  if (background != null) {
    const argb = argbOf(background);
    layers = argb === null || argb >>> 24 === 0xff ? [argb] : [...layers, argb];
  }
  const hasImage = styleOf(host, 'backgroundImage') ?? styleOf(host, 'experimental_backgroundImage');
  if (hasImage || !PAINTS_ONLY_ITS_STYLE.test(host.type)) layers = [null];
  const isFaded = around.isFaded || styleOf(host, 'opacity') < 1;
  return { layers, isFaded, children: 0, underlays: [] };
}

module.exports = { argbOf, backdropWithin, unknownBackdrop };
