'use strict';

// Of thousands of rows, finds the few on screen by halving, so that the cost follows the screen.

const { hostsOf } = require('../react/fiber');
const { isRecycledRow } = require('../react/refs');
const { isEmpty, measure } = require('./geometry');
const { styleOf } = require('./style');

const FEW = 40;
// Headers, footers and overlays stand at the ends of a list, and need not be in its order.
const ENDS = 3;
const MISSES_IN_A_ROW = 4;

/**
 * @param {Fiber} row
 * @returns {Box | null} null where its place says nothing about its neighbours'
 */
function boxInFlow(row) {
  const [host] = hostsOf(row, 1);
  if (!host || styleOf(host, 'position') === 'absolute') return null;
  const box = measure(host);
  return isEmpty(box) ? null : box;
}

/**
 * @param {Fiber[]} rows
 * @param {Box} clip
 * @returns {Fiber[] | null} null where the rows are not laid out one after another
 */
function rowsNear(rows, clip) {
  const first = boxInFlow(rows[0]);
  const last = boxInFlow(rows[rows.length - 1]);
  if (!first || !last || (first.x === last.x && first.y === last.y)) return null;
  // Rows that wrap into a grid are in order downwards.
  const [start, size] = /** @type {['y', 'height'] | ['x', 'width']} */ (
    Math.abs(last.y - first.y) >= Math.max(first.height, last.height) ? ['y', 'height'] : ['x', 'width']
  );
  const direction = last[start] > first[start] ? 1 : -1;
  /**
   * @param {Box} box
   * @returns {number} below zero for a row that comes before the screen, zero for one on it
   */
  function sideOf(box) {
    if (box[start] + box[size] <= clip[start]) return -direction;
    return box[start] >= clip[start] + clip[size] ? direction : 0;
  }

  let low = 0;
  for (let high = rows.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    const box = boxInFlow(rows[middle]);
    if (!box) return null;
    if (sideOf(box) < 0) low = middle + 1;
    else high = middle;
  }
  /** @param {number} step */
  function edge(step) {
    let index = low;
    for (let misses = 0; misses < MISSES_IN_A_ROW && rows[index + step]; index += step) {
      const box = boxInFlow(rows[index + step]);
      misses = !box ? misses : sideOf(box) === 0 ? 0 : misses + 1;
    }
    return index;
  }
  return rows.slice(edge(-1), edge(1) + 1);
}

/**
 * The children of a fiber, in order, less those that cannot be inside `clip`.
 * @param {Fiber} parent
 * @param {Box} clip
 */
function childrenNear(parent, clip) {
  /** @type {Fiber[]} */
  const children = [];
  for (let child = parent.child; child !== null; child = child.sibling) children.push(child);
  // FlashList reuses its rows, so their order in the tree is not that on the screen.
  if (children.length > 1 && children.every(isRecycledRow))
    return children.sort((a, b) => a.memoizedProps.index - b.memoizedProps.index);
  if (children.length <= FEW) return children;
  const rowType = children[children.length >> 1].elementType;
  const rows = [];
  const kept = children.slice(0, ENDS).concat(children.slice(-ENDS));
  for (let i = ENDS, end = children.length - ENDS; i < end; i++) {
    if (children[i].elementType === rowType) rows.push(children[i]);
    else kept.push(children[i]);
  }
  const near = rowsNear(rows, clip);
  return near ? kept.concat(near).sort((a, b) => a.index - b.index) : children;
}

module.exports = { childrenNear };
