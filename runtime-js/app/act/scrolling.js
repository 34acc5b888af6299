'use strict';

// Moving a ScrollView, with the callbacks that a drag would raise.

const { FRAME_MS, delay } = require('../clock');
const { livePropsOf } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { boundsOf, isEmpty, keyboardTop, overlap, windowBox } = require('../screen/geometry');
const { nodesOf } = require('../screen/hidden');
const { scrollStateOf } = require('../screen/scrollers');
const { kindOf } = require('../screen/views');
const { command, emit } = require('./events');

const FRAMES_TO_MOVE = 15;
// A little of the last page stays on screen, so that no row is passed unseen.
const PAGE = 0.8;

/**
 * The same element after further commits.
 * @param {TreeNode} node
 * @returns {TreeNode | undefined}
 */
const renewed = (node) => nodesOf(new Set([node.fiber]), false)[0];

/** @param {TreeNode} scroller */
function scrollEvent(scroller) {
  const { horizontal, offset, frame, content } = scrollStateOf(scroller);
  return {
    contentOffset: horizontal ? { x: offset, y: 0 } : { x: 0, y: offset },
    contentSize: { width: content.width, height: content.height },
    layoutMeasurement: { width: frame.width, height: frame.height },
    contentInset: { top: 0, left: 0, bottom: 0, right: 0 },
    velocity: { x: 0, y: 0 },
    zoomScale: 1,
  };
}

/**
 * The offsets near `wanted` at which a pager or a carousel comes to rest. Any other rests anywhere.
 * @param {Props} props
 * @param {number} wanted
 * @param {{length: number, range: number}} extent
 * @returns {number[]}
 */
function stopsNear({ pagingEnabled, snapToInterval, snapToOffsets }, wanted, { length, range }) {
  if (snapToOffsets?.length > 0) return [0, ...snapToOffsets, range];
  const page = snapToInterval || (pagingEnabled ? length : 0);
  return page > 0 ? [Math.floor(wanted / page) * page, Math.ceil(wanted / page) * page] : [wanted];
}

/**
 * @param {TreeNode} scroller
 * @param {number} distance positive brings in what lies below or to the right
 * @returns {Promise<number>} how far it moved
 */
async function scrollBy(scroller, distance) {
  const { horizontal, flipped, offset, range, frame, size } = scrollStateOf(scroller);
  const free = offset + (flipped ? -distance : distance);
  const [stop = offset] = stopsNear(scroller.fiber.memoizedProps, free, { length: frame[size], range })
    .filter((each) => (each - offset) * Math.sign(free - offset) >= 1)
    .sort((a, b) => Math.abs(a - free) - Math.abs(b - free));
  const wanted = Math.max(0, Math.min(range, stop));
  if (Math.abs(wanted - offset) < 1) return 0;

  emit(scroller.fiber, 'onScrollBeginDrag', scrollEvent(scroller));
  command(scroller.fiber, 'scrollTo', horizontal ? [wanted, 0, false] : [0, wanted, false]);
  /** @type {TreeNode | undefined} */
  let current = scroller;
  let moved = 0;
  for (let frames = 0; current && moved < 0.5 && frames < FRAMES_TO_MOVE; frames++) {
    await delay(FRAME_MS);
    current = renewed(current);
    moved = current ? Math.abs(scrollStateOf(current).offset - offset) : 0;
  }
  if (current) {
    const event = scrollEvent(current);
    for (const name of ['onScrollEndDrag', 'onMomentumScrollBegin', 'onMomentumScrollEnd'])
      emit(current.fiber, name, event);
    // For a frame after its momentum ends, a ScrollView takes a touch as meant to stop it.
    await delay(FRAME_MS + 1);
  }
  return moved;
}

/** @param {TreeNode} scroller */
const canScroll = ({ fiber }) => kindOf(fiber) === 'scroller' && livePropsOf(fiber)?.scrollEnabled !== false;

/**
 * Scrolls each ScrollView around an element so that it comes to the middle.
 * @param {TreeNode} element
 * @param {boolean} [always] also where it is already inside, for one under a sticky header
 * @returns {Promise<boolean>} whether anything moved
 */
async function bringIntoView(element, always = false) {
  let hasMoved = false;
  for (
    let scroller = nearest(element.parent, canScroll);
    scroller;
    scroller = nearest(scroller.parent, canScroll)
  ) {
    const current = renewed(element);
    const bounds = current && boundsOf(current);
    if (!bounds || !livePropsOf(scroller.fiber)) break;
    const { frame, start, size } = scrollStateOf(scroller);
    const uncovered = overlap(frame, { ...windowBox(), height: keyboardTop() ?? Infinity });
    const view = isEmpty(uncovered) ? frame : uncovered;
    const shown = overlap(bounds, view)[size];
    if (!always && shown >= Math.min(bounds[size], view[size]) - 1) continue;
    const margin = Math.max(0, view[size] - bounds[size]) / 2;
    const { pagingEnabled } = scroller.fiber.memoizedProps;
    const distance = bounds[start] - view[start] - margin;
    const pages = Math.floor((bounds[start] + bounds[size] / 2 - frame[start]) / frame[size]);
    hasMoved = (await scrollBy(scroller, pagingEnabled ? pages * frame[size] : distance)) > 0 || hasMoved;
  }
  return hasMoved;
}

module.exports = { PAGE, bringIntoView, canScroll, renewed, scrollBy };
