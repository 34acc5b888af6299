'use strict';

// The views that are on screen now, with their boxes, in the order in which they are painted.

const { processColor } = require('react-native');
const { named } = require('../react/catalog');
const { isHost } = require('../react/fiber');
const { rootNodes, wrapperOf } = require('../react/tree');
const { encloses, isEmpty, measure, overlap, union, windowBox } = require('./geometry');
const { concealment, nodesOf } = require('./hidden');
const { childrenNear } = require('./siblings');
const { animatedStyleOf, styleOf, styleValue } = require('./style');
const { isSelectedTab } = require('./traits');
const { kindOf, viewNames } = require('./views');

/** The Modal that is over everything else: the last to open. */
function topModal() {
  const hosts = viewNames('modal').flatMap((name) => Array.from(named(name)));
  /** @param {TreeNode} node */
  const age = ({ fiber }) => hosts.findIndex((host) => host === fiber || host === fiber.alternate);
  return nodesOf(new Set(hosts), false).sort((a, b) => age(b) - age(a))[0] ?? null;
}

/**
 * An animation that runs natively leaves the view's props at its first value.
 * @param {TreeNode} node
 * @returns {number}
 */
function opacityOf(node) {
  const known = animatedStyleOf(node.fiber, 'opacity');
  // A spring comes to rest near its end, and overshoots on the way.
  if (typeof known === 'number') return Math.min(1, Math.max(0, Math.round(known * 100) / 100));
  const drawn = styleOf(node.fiber, 'opacity');
  if (typeof drawn !== 'number' || drawn === 1) return 1;
  for (let outer = wrapperOf(node); outer !== null; outer = wrapperOf(outer)) {
    const props = outer.fiber.memoizedProps;
    const animated = styleValue(props?.style, 'opacity');
    if (animated?.__getValue) return animated.__getValue();
    if (animated?._isReanimatedSharedValue) return animated.value;
    // Reanimated keeps the value on its own thread. Half is neither invisible nor a cover.
    const isReanimated = props?.entering || styleValue(props?.style, 'viewDescriptors');
    if (isReanimated && !globalThis.__rnmcpHeadless) return 0.5;
  }
  return drawn;
}

/**
 * @param {TreeNode} node
 * @param {View | null} parent
 * @param {Box} clip
 * @returns {View | null} null where nothing at or below it can be on screen
 */
function viewAt(node, parent, clip) {
  const host = node.fiber;
  const kind = kindOf(host);
  const box = measure(host);
  const seen = overlap(box, clip);
  const overflow = styleOf(host, 'overflow');
  const clips = kind === 'scroller' || overflow === 'hidden' || overflow === 'scroll';
  const isDrawnNatively = kind === 'header' || kind === 'tab' || kind === 'modal' || kind === 'refresh';
  // Children may hang out of a view that has no size, or that slides a row of pages.
  const mayShowChildren = !clips && (isEmpty(box) || styleOf(host, 'transform') !== undefined);
  if (isEmpty(seen) && !mayShowChildren && !isDrawnNatively) return null;
  const opacity = (parent?.opacity ?? 1) * opacityOf(node);
  const inner = clips && !isDrawnNatively ? seen : clip;
  const isInHeader = kind === 'header' || parent?.isInHeader === true;
  return { node, box, seen, clip: inner, opacity, isInHeader, parent, children: [], order: 0, lastInside: 0 };
}

/**
 * @param {View[]} tops
 * @returns {View[]}
 */
function inPaintOrder(tops) {
  /** @type {View[]} */
  const painted = [];
  /** @param {View} view */
  const layer = (view) =>
    animatedStyleOf(view.node.fiber, 'zIndex') ?? styleOf(view.node.fiber, 'zIndex') ?? 0;
  const later = tops.slice().reverse();
  for (let view = later.pop(); view; view = later.pop()) {
    view.order = view.lastInside = painted.push(view) - 1;
    let { children } = view;
    if (children.length > 1 && children.some(layer)) {
      // Hermes's sort is not stable.
      const places = new Map(children.map((child, index) => [child, index]));
      children = children
        .slice()
        .sort((a, b) => layer(a) - layer(b) || Number(places.get(a)) - Number(places.get(b)));
    }
    for (let i = children.length - 1; i >= 0; i--) later.push(children[i]);
  }
  for (let i = painted.length - 1; i >= 0; i--) {
    const { parent, lastInside } = painted[i];
    if (parent && parent.lastInside < lastInside) parent.lastInside = lastInside;
  }
  return painted;
}

/** @returns {Scene} */
function readScene() {
  const modal = topModal();
  /** @type {View[]} */
  const views = [];
  /** @type {[TreeNode, View | null][]} */
  const later = (modal ? [modal] : rootNodes().reverse()).map((node) => [node, null]);
  let screen = windowBox();
  for (let next = later.pop(); next; next = later.pop()) {
    const node = next[0];
    let around = next[1];
    if (concealment(node.fiber) !== null) continue;
    if (isHost(node.fiber)) {
      // An edge-to-edge app's root is taller than Android's window.
      if (around === null) screen = union(screen, { ...measure(node.fiber), x: 0, y: 0 });
      const view = viewAt(node, around, around?.clip ?? screen);
      if (view === null) continue;
      around?.children.push(view);
      views.push((around = view));
      const kind = kindOf(node.fiber);
      if (kind === 'text' || kind === 'input' || (kind === 'tab' && !isSelectedTab(node))) continue;
    }
    const { child } = node.fiber;
    if (child === null) continue;
    const children = child.sibling === null ? [child] : childrenNear(node.fiber, around?.clip ?? screen);
    for (let i = children.length - 1; i >= 0; i--)
      later.push([{ fiber: children[i], parent: node, hidden: false }, around]);
  }
  return { views, painted: inPaintOrder(views.filter((view) => view.parent === null)), modal, screen };
}

/** @param {View} view */
function isOpaque(view) {
  const color = styleOf(view.node.fiber, 'backgroundColor');
  if (color == null || view.opacity < 1 || isEmpty(view.seen)) return false;
  const packed = processColor(color);
  // A platform colour is an object, and almost always solid.
  return typeof packed === 'number' ? packed >>> 24 === 0xff : packed != null;
}

/** @type {WeakMap<Scene, View[]>} */
const opaqueViews = new WeakMap();

/**
 * The solid view that is painted over the whole of this one, if there is one.
 * @param {Scene} scene
 * @param {View} view
 */
function coverOf(scene, view) {
  let covers = opaqueViews.get(scene);
  if (!covers) opaqueViews.set(scene, (covers = scene.painted.filter(isOpaque)));
  // A native header or tab bar is drawn above its screen, wherever its view stands in the tree.
  if (isInNativeBar(view)) return null;
  for (let i = covers.length - 1; i >= 0 && covers[i].order > view.lastInside; i--) {
    if (encloses(covers[i].seen, view.seen)) return covers[i];
  }
  return null;
}

/** @param {View} view */
const isInNativeBar = (view) => view.isInHeader || kindOf(view.node.fiber) === 'tab';

module.exports = { coverOf, isInNativeBar, opacityOf, readScene, topModal };
