'use strict';

// Finding a target, and what a reply says of each element.

const { isOwnComponent, nameOf, ownerOf } = require('../react/authorship');
const catalog = require('../react/catalog');
const { hostsOf } = require('../react/fiber');
const { countFrom, fiberOf, liveRefs, refOf } = require('../react/refs');
const { elementOf, isWithin, nearest, rootNodes } = require('../react/tree');
const { boundsOf, isEmpty, keyboardTop, paragraphAround, rounded } = require('./geometry');
const { nodesOf, walkApp } = require('./hidden');
const { viewUnder } = require('./hits');
const { elementOfText } = require('./kinship');
const { isShown } = require('./outline');
const { coverOf, readScene } = require('./scene');
const { select } = require('./select');
const { textWithin } = require('./text');
const { traitsOf, viewOf } = require('./traits');

const TEXT_CHARS = 300;
const MAX_CANDIDATES = 8;

/** @param {TreeNode} element */
function ownerName(element) {
  let owner = ownerOf(element.fiber);
  while (owner && !isOwnComponent(owner)) owner = ownerOf(owner);
  return owner ? nameOf(owner) : undefined;
}

/** @param {TreeNode} element */
function factsOf(element) {
  const view = viewOf(element);
  const bounds = element.hidden ? null : boundsOf(element);
  return {
    ...(view && traitsOf(view)),
    ref: refOf(element.fiber),
    type: nameOf(element.fiber),
    testID: catalog.testIdOf(element.fiber) ?? (view ? catalog.testIdOf(view.fiber) : undefined),
    text: textWithin(element, TEXT_CHARS) || undefined,
    box: bounds ? rounded(bounds) : undefined,
    hidden: element.hidden || undefined,
    owner: ownerName(element),
  };
}

/**
 * @param {Target} target
 * @param {boolean} withHidden a ref is found even so, and says that it is hidden
 */
function matchesOf({ ref, selector, point }, withHidden) {
  if (selector) return select(selector, withHidden);
  if (point) {
    const view = viewUnder(readScene(), point);
    return view ? [elementOfText(view.node)] : [];
  }
  const fiber = fiberOf(ref ?? 0);
  return fiber ? nodesOf(new Set([fiber]), true) : [];
}

/**
 * @param {Target} target
 * @returns {Obstacle}
 */
function absenceOf(target) {
  if (target.ref !== undefined) return { obstacle: target.ref < countFrom(0) ? 'dead ref' : 'unknown ref' };
  const hidden = target.selector ? select(target.selector, true) : [];
  return hidden.length > 0 ? { obstacle: 'hidden', element: factsOf(hidden[0]) } : { obstacle: 'no match' };
}

/**
 * @param {Target} target
 * @param {{withHidden?: boolean, prefer?: (node: TreeNode) => boolean}} [options]
 *   `withHidden` looks on other screens where the active one has no match, or no preferred one
 * @returns {TreeNode | Obstacle}
 */
function theOne(target, { withHidden = false, prefer } = {}) {
  let matches = matchesOf(target, false);
  if (withHidden && !matches.some(prefer ?? Boolean)) {
    const everywhere = matchesOf(target, true);
    if (matches.length === 0 || everywhere.some(prefer ?? Boolean)) matches = everywhere;
  }
  if (matches.length === 0) return absenceOf(target);
  if (matches.length > 1 && prefer && matches.some(prefer)) matches = matches.filter(prefer);
  if (matches.length > 1) {
    return {
      obstacle: 'several',
      count: matches.length,
      elements: matches.slice(0, MAX_CANDIDATES).map(factsOf),
    };
  }
  return matches[0].hidden && !withHidden ? { obstacle: 'hidden', element: factsOf(matches[0]) } : matches[0];
}

/** @type {WeakMap<Scene, Map<Fiber, View>>} */
const viewsByHost = new WeakMap();

/**
 * The outermost views that an element has on screen.
 * @param {Scene} scene
 * @param {TreeNode} element
 */
function viewsOf(scene, element) {
  const byHost = viewsByHost.get(scene) ?? new Map(scene.views.map((view) => [view.node.fiber, view]));
  viewsByHost.set(scene, byHost);
  return hostsOf((paragraphAround(element) ?? element).fiber, 200).flatMap((host) => byHost.get(host) ?? []);
}

/** @param {TreeNode} modal its host view */
const modalElement = (modal) => nearest(modal, ({ fiber }) => nameOf(fiber) === 'Modal') ?? modal;

/**
 * @param {Scene} scene
 * @param {TreeNode} element
 * @returns {{obstacle: string, by?: TreeNode} | null} null where a person can see it
 */
function whyUnseen(scene, element) {
  if (element.hidden) return { obstacle: 'hidden' };
  const views = viewsOf(scene, element);
  const keyboard = keyboardTop() ?? Infinity;
  const drawn = views.flatMap((view) =>
    isEmpty(view.box) ? scene.painted.slice(view.order, view.lastInside + 1) : view,
  );
  const shown = drawn.filter((view) => isShown(scene, view));
  if (shown.length > 0) return shown.some((view) => view.seen.y < keyboard) ? null : { obstacle: 'keyboard' };
  if (scene.modal && !isWithin(element, scene.modal.fiber))
    return { obstacle: 'covered', by: modalElement(scene.modal) };
  if (views.some((view) => view.opacity === 0)) return { obstacle: 'transparent' };
  const cover = drawn.map((view) => !isEmpty(view.seen) && coverOf(scene, view)).find(Boolean);
  if (cover) return { obstacle: 'covered', by: elementOf(cover.node) };
  const bounds = boundsOf(element);
  return { obstacle: !bounds || isEmpty(bounds) ? 'no size' : 'off screen' };
}

/** @param {{target: Target, limit: number, hidden?: boolean}} params */
function query({ target, limit, hidden = false }) {
  const matches = matchesOf(target, hidden);
  const absence = matches.length === 0 ? absenceOf(target) : undefined;
  return { count: matches.length, elements: matches.slice(0, limit).map(factsOf), absence };
}

/** What the active screen offers to a selector, for completion and for suggestions. */
function vocabulary() {
  const names = new Set();
  const testIds = new Set();
  let left = 20_000;
  walkApp(rootNodes(), null, false, ({ fiber }) => {
    const owner = ownerOf(fiber);
    if (isOwnComponent(fiber) || (owner && isOwnComponent(owner) && fiber.elementType))
      names.add(nameOf(fiber));
    testIds.add(catalog.testIdOf(fiber));
    return --left > 0;
  });
  testIds.delete(undefined);
  return {
    names: Array.from(names),
    testIds: Array.from(testIds).slice(0, 2000),
    refs: liveRefs().slice(-500),
  };
}

module.exports = { absenceOf, factsOf, matchesOf, query, theOne, viewsOf, vocabulary, whyUnseen };
