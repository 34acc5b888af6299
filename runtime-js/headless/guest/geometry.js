// Where views are on the screen, and which one lies under a point.

/** @import { Point, Rect, View } from '../types' */

const { backToFront, transformOf, transformRect, untransformPoint } = require('./transform');
const { flush, mounted } = require('./views');

const DEVELOPMENT_TOOL = /LogBox|^Inspector|^ReactDevToolsOverlay/;

/**
 * The view's box in `ancestor`, or else in its window. Null when it is not displayed.
 * @param {View} view
 * @param {{ ancestor?: View, transforms?: boolean, scrolling?: boolean }} [how]
 * @returns {Rect | null}
 */
function boxOf(view, { ancestor, transforms = true, scrolling = true } = {}) {
  flush();
  if (!view.node || !view.frame) return null;
  let box = { x: 0, y: 0, width: view.frame.width, height: view.frame.height };
  /** @type {View | null} */
  let at = view;
  for (; at && at !== ancestor; at = at.parent) {
    if (at.props.display === 'none') return null;
    if (at.standIn.isWindow) break;
    if (!at.frame) continue;
    const matrix = transforms && transformOf(at.props, at.frame);
    if (matrix) box = transformRect(matrix, box);
    const scroll = scrolling && at.parent?.state.scroll;
    box.x += at.frame.x - (scroll ? scroll.x : 0);
    box.y += at.frame.y - (scroll ? scroll.y : 0);
  }
  return ancestor && at !== ancestor ? null : box;
}

/** How far the view's children reach. @param {View} view */
function contentSizeOf(view) {
  const size = { width: 0, height: 0 };
  for (const { frame } of view.children) {
    if (!frame) continue;
    size.width = Math.max(size.width, frame.x + frame.width);
    size.height = Math.max(size.height, frame.y + frame.height);
  }
  return size;
}

/** @param {View} view @param {Point} point In the view's own coordinates. */
function contains({ frame, props }, { x, y }) {
  const slop = (/** @type {string} */ side) =>
    typeof props.hitSlop === 'number' ? props.hitSlop : (props.hitSlop?.[side] ?? 0);
  return (
    frame !== null &&
    x >= -slop('left') &&
    y >= -slop('top') &&
    x < frame.width + slop('right') &&
    y < frame.height + slop('bottom')
  );
}

/**
 * The innermost view on top at a point of `top`, with the point in that view's coordinates.
 * @param {View} top
 * @param {Point} start
 * @param {number} [leastOpacity] A fainter view is passed over, with all that it holds.
 */
function hitTest(top, start, leastOpacity = -Infinity) {
  flush();
  const pending = [{ view: top, point: start, entered: false }];
  for (let step; (step = pending.pop());) {
    const { view, point } = step;
    if (step.entered) return { view, point };
    const { pointerEvents, display, overflow, opacity } = view.props;
    if (pointerEvents === 'none' || display === 'none' || opacity < leastOpacity) continue;
    const inside = contains(view, point);
    if (!inside && (overflow === 'hidden' || overflow === 'scroll')) continue;
    if (inside && pointerEvents !== 'box-none') pending.push({ view, point, entered: true });
    if (pointerEvents === 'box-only') continue;

    for (const child of backToFront(shownChildren(view))) {
      if (child.frame && !child.standIn.isWindow)
        pending.push({ view: child, point: stepInto(child, point), entered: false });
    }
  }
  return null;
}

/** From the view up to its window. @param {View} view */
function withAncestors(view) {
  const views = [view];
  for (let at = view; at.parent && !at.standIn.isWindow; at = at.parent) views.push(at.parent);
  return views;
}

/** A point of the view's window, in the view's own coordinates. @param {View} view @param {Point} point */
function pointIn(view, point) {
  return withAncestors(view)
    .slice(0, -1)
    .reduceRight((outer, child) => stepInto(child, outer), point);
}

/** @param {View} view @param {Point} point In its parent's coordinates. */
function stepInto({ parent, frame, props }, point) {
  if (!frame) return point;
  const scroll = parent?.state.scroll ?? { x: 0, y: 0 };
  const moved = { x: point.x + scroll.x - frame.x, y: point.y + scroll.y - frame.y };
  const matrix = transformOf(props, frame);
  return matrix ? untransformPoint(matrix, moved) : moved;
}

/** @param {View} view */
function isDevelopmentTool({ handle }) {
  for (let fiber = handle.return; fiber && typeof fiber.type !== 'string'; fiber = fiber.return) {
    if (DEVELOPMENT_TOOL.test(fiber.type?.displayName ?? fiber.type?.name)) return true;
  }
  return false;
}

/** Those that can be seen and touched. @param {View} view */
function shownChildren(view) {
  // React Native's own overlays lie beside the app, in the root's only child.
  if (view.parent && !view.parent.parent) return view.children.filter((child) => !isDevelopmentTool(child));
  return view.standIn.shownChildren?.(view) ?? view.children;
}

/** In the order in which they were presented. */
function shownWindows() {
  const windows = [...mounted.values()].filter((view) => view.standIn.isWindow);
  return windows.filter((view) => boxOf(view) && view.props.visible !== false);
}

/** The window that takes touches. */
const frontWindow = () => shownWindows().pop();

module.exports = {
  boxOf,
  contentSizeOf,
  hitTest,
  withAncestors,
  pointIn,
  shownChildren,
  shownWindows,
  frontWindow,
};
