'use strict';

// Where a ScrollView stands, read from its layout, since only the native side keeps the offset.

const { hostsBelow } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { measure } = require('./geometry');
const { styleOf } = require('./style');
const { kindOf } = require('./views');

/** @param {Fiber} scroller */
const isHorizontal = (scroller) => scroller.memoizedProps.horizontal === true;

/**
 * An inverted list is a ScrollView that is drawn upside down.
 * @param {TreeNode} scroller
 */
function isFlipped(scroller) {
  const axis = isHorizontal(scroller.fiber) ? 'scaleX' : 'scaleY';
  // On Android the transform moves to the RefreshControl around it.
  return [scroller, refreshControlOf(scroller)].some((node) => {
    const transform = node && styleOf(node.fiber, 'transform');
    return Array.isArray(transform) && transform.some((part) => part[axis] === -1 || part.scale === -1);
  });
}

/**
 * @param {TreeNode} scroller
 * @returns {{fiber: Fiber} | undefined}
 */
function refreshControlOf(scroller) {
  const around = nearest(scroller.parent, ({ fiber }) => typeof fiber.type === 'string');
  const inside = hostsBelow(scroller.fiber, 1).map((fiber) => ({ fiber }));
  return [...inside, ...(around ? [around] : [])].find(({ fiber }) => kindOf(fiber) === 'refresh');
}

/** @param {TreeNode} scroller */
function scrollStateOf(scroller) {
  const horizontal = isHorizontal(scroller.fiber);
  const [start, size] = /** @type {['x', 'width'] | ['y', 'height']} */ (
    horizontal ? ['x', 'width'] : ['y', 'height']
  );
  const frame = measure(scroller.fiber);
  const contentView = hostsBelow(scroller.fiber, 2).find((host) => kindOf(host) !== 'refresh');
  const content = contentView ? measure(contentView) : frame;
  const flipped = isFlipped(scroller);
  // How much lies beyond the top or left edge, and beyond the bottom or right one.
  const before = frame[start] - content[start];
  const after = content[size] - frame[size] - before;
  const offset = flipped ? after : before;
  const range = Math.max(0, content[size] - frame[size]);
  return { horizontal, start, size, frame, content, contentView, flipped, before, after, offset, range };
}

module.exports = { isHorizontal, refreshControlOf, scrollStateOf };
