'use strict';

// Boxes in points, from the top left corner of the app's root view.

const { Dimensions, Keyboard } = require('react-native');
const { hostsOf, shadowNodeOf } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { kindOf } = require('./views');

/**
 * @param {Fiber} host
 * @returns {Box}
 */
function measure(host) {
  const box = { x: 0, y: 0, width: 0, height: 0 };
  // Fabric calls back at once.
  nativeFabricUIManager.measure(shadowNodeOf(host), (/** @type {number[]} */ ...measured) => {
    box.width = measured[2] ?? 0;
    box.height = measured[3] ?? 0;
    box.x = measured[4] ?? 0;
    box.y = measured[5] ?? 0;
  });
  return box;
}

/** @param {Box} box */
const isEmpty = (box) => !(box.width > 0 && box.height > 0);

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box} empty where they do not meet
 */
function overlap(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
function union(a, b) {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/**
 * @param {Box} box
 * @param {Point} point
 */
const holds = (box, { x, y }) => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

/**
 * @param {Box} outer
 * @param {Box} inner
 */
function encloses(outer, inner) {
  const rounding = 0.5;
  return (
    outer.x <= inner.x + rounding &&
    outer.y <= inner.y + rounding &&
    outer.x + outer.width >= inner.x + inner.width - rounding &&
    outer.y + outer.height >= inner.y + inner.height - rounding
  );
}

/**
 * The view that has a box. A span has none of its own, so it takes that of its paragraph.
 * @param {TreeNode} node
 */
function paragraphAround(node) {
  const [first] = hostsOf(node.fiber, 1);
  return first && kindOf(first) === 'span' ? nearest(node, ({ fiber }) => kindOf(fiber) === 'text') : null;
}

/**
 * @param {TreeNode} element
 * @returns {Box | null} null for one that draws nothing
 */
function boundsOf(element) {
  const boxes = hostsOf((paragraphAround(element) ?? element).fiber, 200).map(measure);
  const drawn = boxes.filter((box) => !isEmpty(box));
  return drawn.length > 0 ? drawn.reduce(union) : (boxes[0] ?? null);
}

/** @returns {Box} */
function windowBox() {
  // Android's window leaves out system bars that an edge-to-edge app draws behind.
  const { width, height } = Dimensions.get('window');
  return { x: 0, y: 0, width, height };
}

/** @returns {number | undefined} where the keyboard begins, while it is open */
function keyboardTop() {
  const frame = Keyboard.metrics();
  return frame && frame.height > 0 ? frame.screenY : undefined;
}

/** @param {Box} box */
const rounded = (box) => [box.x, box.y, box.width, box.height].map(Math.round);

module.exports = {
  boundsOf,
  encloses,
  holds,
  isEmpty,
  keyboardTop,
  measure,
  overlap,
  paragraphAround,
  rounded,
  union,
  windowBox,
};
