'use strict';

// Which fibers are one element to the author, and which element is another's parent.

const { isAuthored, nameOf, ownerOf } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { isElement, isHost, wrappedHost } = require('../react/fiber');
const { elementOf, nearest, wrapperOf } = require('../react/tree');
const { isPressable } = require('./traits');

/**
 * The element that a text belongs to. The label inside a library's button is that button.
 * @param {TreeNode} holder
 */
function elementOfText(holder) {
  const element = elementOf(holder);
  if (isAuthored(element.fiber)) return element;
  const around = nearest(holder, ({ fiber }) => isAuthored(fiber) || (isHost(fiber) && isPressable(fiber)));
  return around && isHost(around.fiber) && isPressable(around.fiber) ? elementOf(around) : element;
}

/**
 * Of matches that wrap one another and so draw the same view, keeps one.
 * @param {TreeNode[]} matches in the order of the tree
 * @param {boolean} keepInner
 */
function oncePerView(matches, keepInner) {
  /** @type {TreeNode[]} */
  const kept = [];
  /** @type {Fiber | null} */
  let previous = null;
  for (let i = 0; i < matches.length; i++) {
    const match = matches[i];
    /** @type {TreeNode | null} */
    let outer = match;
    while (outer !== null && outer.fiber !== previous) outer = wrapperOf(outer);
    previous = match.fiber;
    if (outer === null) kept.push(match);
    else if (keepInner || (!isAuthored(kept[kept.length - 1].fiber) && isAuthored(match.fiber))) {
      kept[kept.length - 1] = match;
    }
  }
  return kept;
}

/**
 * Leaves out a component that only hands its testID down to another match.
 * @param {TreeNode[]} matches
 */
function oncePerTestId(matches) {
  /** @type {Map<Fiber, string | undefined>} */
  const handing = new Map();
  for (const { fiber } of matches) {
    const host = wrappedHost(fiber);
    const id = testIdOf(fiber);
    if (id !== undefined && (host === null || testIdOf(host) !== id)) handing.set(fiber, id);
  }
  if (handing.size === 0) return matches;
  /** @type {Set<Fiber | undefined>} */
  const givers = new Set();
  for (const match of matches) {
    const id = testIdOf(match.fiber);
    if (id !== undefined) givers.add(nearest(match.parent, ({ fiber }) => handing.get(fiber) === id)?.fiber);
  }
  return matches.filter((match) => !givers.has(match.fiber));
}

/**
 * @param {Fiber | null | undefined} one
 * @param {Fiber | null | undefined} other
 */
const isSame = (one, other) => one != null && other != null && (one === other || one.alternate === other);

/**
 * Asks about each element that `>` may mean: all up to the nearest that the author wrote, and the
 * one around it in the JSX, such as `Card` for the Text in `<Card><Text /></Card>`.
 * @param {TreeNode} child
 * @param {(parent: TreeNode) => unknown} isWanted
 */
function someParent(child, isWanted) {
  const owner = isAuthored(child.fiber) ? ownerOf(child.fiber) : null;
  let isPastNearest = false;
  for (let node = child.parent; node !== null; node = node.parent) {
    const { fiber } = node;
    if (!isElement(fiber)) continue;
    const isAroundInJsx = isSame(ownerOf(fiber), owner);
    if ((!isPastNearest || isAroundInJsx) && isWanted(node)) return true;
    if (!isAuthored(fiber) || nameOf(fiber).endsWith('Provider')) continue;
    if (owner === null || isAroundInJsx || isSame(fiber, owner)) return false;
    isPastNearest = true;
  }
  return false;
}

module.exports = { elementOfText, oncePerTestId, oncePerView, someParent };
