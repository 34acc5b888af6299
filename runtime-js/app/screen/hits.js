'use strict';

// Which view a finger lands on. Fabric's own hit test would also find LogBox, and no hitSlop.

const { holds, isEmpty } = require('./geometry');
const { isInNativeBar } = require('./scene');
const { animatedStyleOf, styleOf } = require('./style');
const { kindOf } = require('./views');

// Any of these keeps React Native from flattening a View away, and only a real view stops a touch.
const MAKES_A_VIEW = [
  'onStartShouldSetResponder',
  'onMoveShouldSetResponder',
  'onTouchStart',
  'onTouchEnd',
  'testID',
  'nativeID',
  'accessible',
];
const STYLES_A_VIEW = ['backgroundColor', 'borderWidth', 'opacity', 'transform', 'zIndex'];

/** @param {Fiber} host */
const pointerEventsOf = (host) =>
  animatedStyleOf(host, 'pointerEvents') ??
  styleOf(host, 'pointerEvents') ??
  host.memoizedProps.pointerEvents ??
  'auto';

/** @param {Fiber} host */
function stopsTouches(host) {
  const props = host.memoizedProps;
  const kind = kindOf(host);
  if (kind === 'header' || kind === 'tab' || kind === 'refresh') return false;
  if (host.type !== 'RCTView') return true;
  return (
    props.collapsable === false ||
    MAKES_A_VIEW.some((name) => props[name]) ||
    STYLES_A_VIEW.some((name) => (styleOf(host, name) ?? 'transparent') !== 'transparent')
  );
}

/**
 * The view at or above this one whose pointerEvents keep touches from it.
 * @param {View} view
 */
function touchBlockerOf(view) {
  if (/none/.test(pointerEventsOf(view.node.fiber))) return view;
  let above = view.parent;
  while (above && !/^(none|box-only)$/.test(pointerEventsOf(above.node.fiber))) above = above.parent;
  return above;
}

/** @param {View} view */
function touchArea({ node, box, seen }) {
  const slop = node.fiber.memoizedProps.hitSlop;
  if (!slop || isEmpty(seen)) return seen;
  const [top, left, bottom, right] = ['top', 'left', 'bottom', 'right'].map(
    (side) => slop[side] ?? (+slop || 0),
  );
  return {
    x: box.x - left,
    y: box.y - top,
    width: box.width + left + right,
    height: box.height + top + bottom,
  };
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @returns {View | null}
 */
function viewUnder(scene, point) {
  /** @type {View | null} */
  let topmost = null;
  for (let i = scene.painted.length - 1; i >= 0; i--) {
    const view = scene.painted[i];
    if (!holds(touchArea(view), point) || !stopsTouches(view.node.fiber)) continue;
    if (topmost && !isInNativeBar(view)) continue;
    // iOS passes touches through a view that is all but invisible.
    if (view.opacity < 0.01 || touchBlockerOf(view)) continue;
    if (isInNativeBar(view)) return view;
    topmost = view;
  }
  return topmost;
}

module.exports = { touchBlockerOf, viewUnder };
