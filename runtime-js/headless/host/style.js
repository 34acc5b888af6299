// React Native's layout styles, applied to Yoga nodes.

/** @import { Props } from '../types' */
/** @typedef {(node: any, value: any) => void} Setter The value is undefined when the style is gone. */

const { importYoga } = require('./yoga');

/** @type {any} */
let Yoga;
/** @type {Map<string, Setter>} */
const setters = new Map();

async function loadYoga() {
  Yoga = await importYoga();
  defineKeywords();
  defineLengths();
  defineEdges();
}

const capitalised = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1);

/** What React Native cannot read counts as unset. @param {unknown} value @param {boolean} [allowsAuto] */
function lengthOf(value, allowsAuto = false) {
  if (typeof value === 'number' || (allowsAuto && value === 'auto')) return value;
  return typeof value === 'string' && /^-?[\d.]+%?$/.test(value) ? value : undefined;
}

function defineKeywords() {
  for (const [name, method, prefix, initial] of [
    ['flexDirection', 'setFlexDirection', 'FLEX_DIRECTION', 'column'],
    ['justifyContent', 'setJustifyContent', 'JUSTIFY', 'flex-start'],
    ['alignItems', 'setAlignItems', 'ALIGN', 'stretch'],
    ['alignSelf', 'setAlignSelf', 'ALIGN', 'auto'],
    ['alignContent', 'setAlignContent', 'ALIGN', 'flex-start'],
    ['flexWrap', 'setFlexWrap', 'WRAP', 'no-wrap'],
    ['position', 'setPositionType', 'POSITION_TYPE', 'relative'],
    ['display', 'setDisplay', 'DISPLAY', 'flex'],
    ['overflow', 'setOverflow', 'OVERFLOW', 'visible'],
    ['direction', 'setDirection', 'DIRECTION', 'inherit'],
    ['boxSizing', 'setBoxSizing', 'BOX_SIZING', 'border-box'],
  ]) {
    const constant = (/** @type {unknown} */ word) =>
      Yoga[`${prefix}_${String(word).toUpperCase().replaceAll('-', '_')}`];
    setters.set(name, (node, value) => node[method](constant(value) ?? constant(initial)));
  }
}

function defineLengths() {
  for (const name of ['width', 'height', 'flexBasis']) {
    setters.set(name, (node, value) => node[`set${capitalised(name)}`](lengthOf(value, true) ?? 'auto'));
  }
  for (const name of ['minWidth', 'minHeight', 'maxWidth', 'maxHeight']) {
    setters.set(name, (node, value) => node[`set${capitalised(name)}`](lengthOf(value)));
  }
  for (const name of ['flex', 'flexGrow', 'flexShrink', 'aspectRatio']) {
    setters.set(name, (node, value) => node[`set${capitalised(name)}`](Number(value)));
  }
  const gutters = { gap: Yoga.GUTTER_ALL, rowGap: Yoga.GUTTER_ROW, columnGap: Yoga.GUTTER_COLUMN };
  for (const [name, gutter] of Object.entries(gutters)) {
    setters.set(name, (node, value) => node.setGap(gutter, lengthOf(value)));
  }
}

function defineEdges() {
  const sides = ['Left', 'Top', 'Right', 'Bottom', 'Start', 'End'];
  const aliases = {
    '': 'All',
    Inline: 'Horizontal',
    InlineStart: 'Start',
    InlineEnd: 'End',
    Block: 'Vertical',
    BlockStart: 'Top',
    BlockEnd: 'Bottom',
  };
  const plain = [...sides, 'Horizontal', 'Vertical'].map((side) => [side, side]);
  for (const [suffix, side] of [...plain, ...Object.entries(aliases)]) {
    const edge = Yoga[`EDGE_${side.toUpperCase()}`];
    setters.set(`margin${suffix}`, (node, value) => node.setMargin(edge, lengthOf(value, true)));
    setters.set(`padding${suffix}`, (node, value) => node.setPadding(edge, lengthOf(value)));
    setters.set(`border${suffix}Width`, (node, value) => node.setBorder(edge, Number(value)));
    const offset = sides.includes(suffix) ? suffix.toLowerCase() : `inset${suffix}`;
    setters.set(offset, (node, value) => node.setPosition(edge, lengthOf(value)));
  }
}

/** Makes Yoga nodes that lay out as React Native's do. @param {number} scale Pixels to a point. */
function nodeFactory(scale) {
  const config = Yoga.Config.create();
  config.setPointScaleFactor(scale);
  config.setErrata(Yoga.ERRATA_ALL);
  return () => Yoga.Node.create(config);
}

/** Returns the layout styles among `props`, for the next call. @param {any} node @param {Props} previous @param {Props} props */
function applyStyle(node, previous, props) {
  /** @type {Props} */
  const style = {};
  for (const name in previous) if (props[name] == null) setters.get(name)?.(node, undefined);
  for (const name in props) {
    const set = setters.get(name);
    if (!set || props[name] == null) continue;
    style[name] = props[name];
    if (style[name] !== previous[name]) set(node, style[name]);
  }
  return style;
}

module.exports = { loadYoga, nodeFactory, applyStyle };
