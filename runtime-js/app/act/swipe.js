'use strict';

const { FRAME_MS, delay } = require('../clock');
const { isBehind } = require('../device/foreground');
const { namesOf } = require('../react/authorship');
const { hostsBelow, isHost } = require('../react/fiber');
const { elementOf, isWithin, nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { factsOf, matchesOf, viewsOf, whyUnseen } = require('../screen/elements');
const { isEmpty, measure } = require('../screen/geometry');
const { viewUnder } = require('../screen/hits');
const { isShown } = require('../screen/outline');
const { unseenFacts } = require('../screen/reading');
const { readScene } = require('../screen/scene');
const { isHorizontal, refreshControlOf, scrollStateOf } = require('../screen/scrollers');
const { isDraggable } = require('../screen/traits');
const { elementToTouch, isNativeGesture } = require('./aim');
const { emit } = require('./events');
const { putFinger } = require('./finger');
const { bringIntoView, canScroll, renewed, scrollBy } = require('./scrolling');
const { beginAction, quiet } = require('./settle');

/** @typedef {'up' | 'down' | 'left' | 'right'} Direction of the finger */

// A little of the last page stays on screen, so that no row is passed unseen.
const PAGE = 0.8;
const DRAG_STEPS = 8;
const LOADING_MS = 5000;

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
 * A virtualised list has mounted screens of rows ahead, and none of them matched: skip past them.
 * @param {TreeNode} scroller
 * @param {number} sign
 */
function searchStep(scroller, sign) {
  const { frame, start, size, contentView } = scrollStateOf(scroller);
  const page = frame[size] * PAGE;
  const list = nearest(
    scroller.parent,
    ({ fiber }) => canScroll({ ...scroller, fiber }) || namesOf(fiber).includes('VirtualizedList'),
  );
  if (!contentView || !list || isHost(list.fiber)) return sign * page;
  const middle = frame[start] + frame[size] / 2;
  // The views that stand for rows that are not mounted are empty.
  const gaps = hostsBelow(contentView)
    .filter((host) => host.child === null)
    .map(measure);
  const edges = gaps
    .filter((gap) => gap[size] > 0)
    .map((gap) => sign * (gap[start] + (sign > 0 ? 0 : gap[size]) - middle));
  const content = measure(contentView);
  const end = sign * (content[start] + (sign > 0 ? content[size] : 0) - middle);
  return sign * Math.max(page, Math.min(end, ...edges.filter((edge) => edge > 0)));
}

/**
 * @param {TreeNode} first the scroller
 * @param {Target} until
 * @param {number} firstSign
 * @param {number} ms
 */
async function search(first, until, firstSign, ms) {
  const deadline = Date.now() + ms;
  let scrolled = 0;
  for (const sign of [firstSign, -firstSign]) {
    for (let scroller = renewed(first), stalls = 0; scroller && stalls < 2; scroller = renewed(scroller)) {
      const [match] = matchesOf(until, false);
      if (match) return { match, scrolled };
      if (Date.now() > deadline) return { gaveUp: true, scrolled };
      const moved = await scrollBy(scroller, searchStep(scroller, sign));
      scrolled += moved;
      stalls = moved > 0 ? 0 : stalls + 1;
      // The list mounts its next rows, or loads its next page.
      await quiet(LOADING_MS);
    }
  }
  return { match: matchesOf(until, false)[0], scrolled };
}

/**
 * @param {TreeNode | null | undefined} scroller
 * @param {{until: Target, direction?: Direction, ms: number}} params
 */
async function swipeUntil(scroller, { until, direction, ms }) {
  const scene = readScene();
  const mounted = matchesOf(until, false);
  const known = mounted.slice(0, 500).find((match) => whyUnseen(scene, match) === null) ?? mounted[0];
  if (!known && !scroller) return { obstacle: 'nothing scrolls' };
  const element = scroller ? factsOf(elementOf(scroller)) : undefined;
  const action = beginAction();
  const forward = scroller && scrollStateOf(scroller).flipped ? -1 : 1;
  const outcome =
    known || !scroller
      ? { match: known, scrolled: 0 }
      : await search(scroller, until, direction ? signOf(direction) : forward, ms);
  if (outcome.match) await bringIntoView(outcome.match);
  const found = outcome.match && renewed(outcome.match);
  const unseen = found && unseenFacts(readScene(), found);
  return {
    action,
    element,
    preparations: [],
    did: 'search',
    found: found && factsOf(found),
    unseen,
    gaveUp: outcome.gaveUp,
  };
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
 */
async function swipe({ target, direction, until, distance, native, ms }) {
  if (isBehind()) return { obstacle: 'behind' };
  if (openAlert()) return { obstacle: 'alert', alert: openAlert() };
  /** @type {TreeNode | Obstacle | null | undefined} */
  let element = target ? elementToTouch(target) : null;
  if (element && 'obstacle' in element) return element;
  if (
    element &&
    whyUnseen(readScene(), element)?.obstacle === 'off screen' &&
    (await bringIntoView(element))
  ) {
    element = renewed(element);
    if (!element) return { obstacle: 'gone' };
  }
  const scene = readScene();
  const unseen = element && unseenFacts(scene, element);
  if (unseen) return unseen;
  const movable = movableFor(scene, element, direction, !until);
  if (until) return swipeUntil(movable, { until, direction, ms });

  const way = /** @type {Direction} */ (direction);
  const subject = movable && canScroll(movable) ? movable : (element ?? movable);
  const box = subject && viewsOf(scene, subject).find((view) => !isEmpty(view.seen))?.seen;
  const stroke = strokeAcross(box ?? scene.screen, way, distance, target?.point);
  const isNative = native || (movable ? isNativeGesture(movable) : false);
  if (!movable && !isNative) return { obstacle: 'nothing scrolls', element: element && factsOf(element) };
  const started = {
    action: beginAction(),
    element: subject && factsOf(elementOf(subject)),
    preparations: [],
    ...stroke,
  };
  if (isNative || !movable) return { ...started, did: 'drag', native: native ? 'asked' : 'gesture' };
  if (canScroll(movable)) return { ...started, ...(await scrollOrRefresh(movable, way, distance)) };
  const under = viewUnder(scene, stroke.from)?.node;
  await drag(under && isWithin(under, movable.fiber) ? under : movable, stroke);
  return { ...started, did: 'drag' };
}

module.exports = { swipe };
