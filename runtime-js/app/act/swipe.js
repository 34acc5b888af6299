'use strict';

const { FRAME_MS, delay } = require('../clock');
const { isBehind } = require('../device/foreground');
const { isHost } = require('../react/fiber');
const { elementOf, isWithin, nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { factsOf, viewsOf, whyUnseen } = require('../screen/elements');
const { isEmpty } = require('../screen/geometry');
const { viewUnder } = require('../screen/hits');
const { isShown } = require('../screen/outline');
const { unseenFacts } = require('../screen/reading');
const { readScene } = require('../screen/scene');
const { isHorizontal, refreshControlOf, scrollStateOf } = require('../screen/scrollers');
const { isDraggable } = require('../screen/traits');
const { elementToTouch, isNativeGesture } = require('./aim');
const { attempt } = require('./attempt');
const { emit } = require('./events');
const { putFinger } = require('./finger');
const { PAGE, bringIntoView, canScroll, renewed, scrollBy } = require('./scrolling');
const { scrollUntil } = require('./search');

/** @typedef {'up' | 'down' | 'left' | 'right'} Direction of the finger */

const DRAG_STEPS = 8;

/** @param {Direction} direction */
const isSideways = (direction) => direction === 'left' || direction === 'right';

/** @param {Direction} direction */
const signOf = (direction) => (direction === 'up' || direction === 'left' ? 1 : -1);

/** @param {View} view */
const areaOf = ({ seen }) => seen.width * seen.height;

/**
 * What moves under a finger on this element, or with none named, the largest thing on screen that scrolls.
 * @param {Scene} scene
 * @param {TreeNode | null} element
 * @param {Direction | undefined} direction
 * @param {boolean} mayDrag
 */
function movableFor(scene, element, direction, mayDrag) {
  /** @param {TreeNode} node */
  const scrolls = (node) =>
    canScroll(node) && (!direction || isHorizontal(node.fiber) === isSideways(direction));
  /** @param {TreeNode} node */
  const drags = (node) =>
    mayDrag && (isNativeGesture(node) || (isHost(node.fiber) && isDraggable(node.fiber)));
  const shown = scene.views.filter(
    (view) => (!element || isWithin(view.node, element.fiber)) && isShown(scene, view),
  );
  /** @param {(node: TreeNode) => boolean} isWanted */
  const largest = (isWanted) =>
    shown.filter((view) => isWanted(view.node)).sort((a, b) => areaOf(b) - areaOf(a))[0]?.node;
  const inner = shown[0]?.node ?? element;
  return (
    largest(scrolls) ?? largest(drags) ?? (element && nearest(inner, (node) => scrolls(node) || drags(node)))
  );
}

/**
 * @param {Box} box
 * @param {Direction} direction
 * @param {number | undefined} distance
 * @param {Point} [start] where the caller named the point
 */
function strokeAcross({ x, y, width, height }, direction, distance, start) {
  const sideways = isSideways(direction);
  const size = sideways ? width : height;
  const sign = signOf(direction);
  // A long stroke starts near the far edge; one of a given length starts in the middle, as on a handle.
  const lead = distance === undefined ? (sign * size * PAGE) / 2 : 0;
  const length = -sign * (distance ?? Math.max(size * PAGE, 100));
  const from = start ?? {
    x: x + width / 2 + (sideways ? lead : 0),
    y: y + height / 2 + (sideways ? 0 : lead),
  };
  return { from, to: { x: from.x + (sideways ? length : 0), y: from.y + (sideways ? 0 : length) } };
}

/**
 * @param {TreeNode} touched
 * @param {{from: Point, to: Point}} stroke
 */
async function drag(touched, { from, to }) {
  const finger = putFinger(touched, from);
  for (let step = 1; step <= DRAG_STEPS; step++) {
    await delay(FRAME_MS);
    finger.move({
      x: from.x + ((to.x - from.x) * step) / DRAG_STEPS,
      y: from.y + ((to.y - from.y) * step) / DRAG_STEPS,
    });
  }
  finger.lift();
}

/**
 * @param {TreeNode} scroller
 * @param {Direction} direction
 * @param {number | undefined} distance
 */
async function scrollOrRefresh(scroller, direction, distance) {
  const { frame, size, offset, flipped } = scrollStateOf(scroller);
  const refresh = refreshControlOf(scroller)?.fiber;
  if (
    refresh &&
    refresh.memoizedProps.enabled !== false &&
    offset < 1 &&
    direction === (flipped ? 'up' : 'down')
  ) {
    if (refresh.memoizedProps.refreshing) return { did: 'refreshing' };
    emit(refresh, 'onRefresh', {});
    return { did: 'refresh' };
  }
  return {
    did: 'scroll',
    moved: await scrollBy(scroller, signOf(direction) * (distance ?? frame[size] * PAGE)),
  };
}

/**
 * With `native` in the answer the stroke has not been made: the caller makes it through the device.
 * @param {{target?: Target, direction?: Direction, until?: Target, distance?: number, native?: boolean, ms: number}} params
 * @param {import('./attempt').Attempt} attempt
 */
async function makeStroke({ target, direction, until, distance, native, ms }, { prepare, begin }) {
  if (isBehind()) return { obstacle: 'behind' };
  if (openAlert()) return { obstacle: 'alert', alert: openAlert() };
  /** @type {TreeNode | Obstacle | null | undefined} */
  let element = target ? elementToTouch(target) : null;
  if (element && 'obstacle' in element) return element;
  if (element && whyUnseen(readScene(), element)?.obstacle === 'off screen') {
    prepare('scroll');
    await bringIntoView(element);
    element = renewed(element);
    if (!element) return { obstacle: 'gone' };
  }
  const scene = readScene();
  const unseen = element && unseenFacts(scene, element);
  if (unseen) return unseen;
  const movable = movableFor(scene, element, direction, !until);
  if (until)
    return scrollUntil(movable, { until, sign: direction ? signOf(direction) : undefined, ms }, begin);

  const way = /** @type {Direction} */ (direction);
  const subject = movable && canScroll(movable) ? movable : (element ?? movable);
  const box = subject && viewsOf(scene, subject).find((view) => !isEmpty(view.seen))?.seen;
  const stroke = strokeAcross(box ?? scene.screen, way, distance, target?.point);
  const isNative = native || (movable ? isNativeGesture(movable) : false);
  if (!movable && !isNative) return { obstacle: 'nothing scrolls', element: element && factsOf(element) };
  const started = { element: subject && factsOf(elementOf(subject)), ...stroke };
  begin();
  if (isNative || !movable) return { ...started, did: 'drag', native: native ? 'asked' : 'gesture' };
  if (canScroll(movable)) return { ...started, ...(await scrollOrRefresh(movable, way, distance)) };
  const under = viewUnder(scene, stroke.from)?.node;
  await drag(under && isWithin(under, movable.fiber) ? under : movable, stroke);
  return { ...started, did: 'drag' };
}

/** @param {Parameters<typeof makeStroke>[0]} params */
const swipe = (params) => attempt((steps) => makeStroke(params, steps));

module.exports = { swipe };
