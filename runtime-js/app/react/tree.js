'use strict';

// A saved fiber may be the stale one of its pair, and `return` may point at either. So every
// reading goes down from a root, and a TreeNode keeps the path by which it came.

const { isAuthored } = require('./authorship');
const { testIdOf } = require('./catalog');
const { rootFibers } = require('./commits');
const { isElement, isHost } = require('./fiber');

const MAX_LIBRARY_DEPTH = 40;

/**
 * The fibers on the paths from the roots to `fibers`, both of each pair.
 * @param {{forEach(visit: (fiber: Fiber) => void): void}} fibers
 * @param {Set<Fiber>} [paths] is added to
 */
function pathsTo(fibers, paths = new Set()) {
  fibers.forEach((start) => {
    for (let fiber = /** @type {Fiber | null} */ (start); fiber && !paths.has(fiber); fiber = fiber.return) {
      paths.add(fiber);
      if (fiber.alternate !== null) paths.add(fiber.alternate);
    }
  });
  return paths;
}

/**
 * Visits what lies below `top` in order, entering the nodes for which `visit` answers true.
 * @param {TreeNode} top
 * @param {ReadonlySet<Fiber> | null} paths where given, nothing off these paths is visited
 * @param {(node: TreeNode) => boolean} visit
 */
function walkBelow(top, paths, visit) {
  let parent = top;
  let fiber = top.fiber.child;
  for (;;) {
    if (paths !== null) while (fiber !== null && !paths.has(fiber)) fiber = fiber.sibling;
    if (fiber === null) {
      if (parent === top) return;
      fiber = parent.fiber.sibling;
      parent = /** @type {TreeNode} */ (parent.parent);
      continue;
    }
    /** @type {TreeNode} */
    const node = { fiber, parent, hidden: parent.hidden };
    if (visit(node) && fiber.child !== null) {
      parent = node;
      fiber = fiber.child;
    } else {
      fiber = fiber.sibling;
    }
  }
}

/** @returns {TreeNode[]} */
const rootNodes = () => rootFibers().map((fiber) => ({ fiber, parent: null, hidden: false }));

/**
 * @param {TreeNode | null} from
 * @param {(node: TreeNode) => unknown} isWanted
 */
function nearest(from, isWanted) {
  let node = from;
  while (node !== null && !isWanted(node)) node = node.parent;
  return node;
}

/**
 * @param {TreeNode} node
 * @param {Fiber} fiber
 */
const isWithin = (node, fiber) => nearest(node, (above) => above.fiber === fiber) !== null;

/**
 * The parent, if it is a component that renders this node and nothing else.
 * @param {TreeNode} node
 */
function wrapperOf({ fiber, parent }) {
  const isOnlyChild = parent?.fiber.child === fiber && fiber.sibling === null;
  return isOnlyChild && parent.parent !== null && !isHost(parent.fiber) ? parent : null;
}

/**
 * The element that a node is the inside of: the `Button` that the author wrote, for its `RCTView`.
 * Every way of finding an element goes through here, so that all give it the same ref.
 * @param {TreeNode} start
 */
function elementOf(start) {
  let element = start;
  for (let node = /** @type {TreeNode | null} */ (start); node !== null; node = wrapperOf(node)) {
    if (isAuthored(node.fiber)) return node;
    // Within a library, only the component next to the view says what the view is.
    if (isHost(element.fiber) && isElement(node.fiber)) element = node;
  }
  return giverOfTestId(element) ?? element;
}

/**
 * The author's element whose testID a library handed down to a view deep inside it.
 * @param {TreeNode} inner
 */
function giverOfTestId(inner) {
  const id = testIdOf(inner.fiber);
  if (id === undefined) return null;
  let hops = 0;
  const above = nearest(inner.parent, ({ fiber }) => {
    return ++hops > MAX_LIBRARY_DEPTH || (testIdOf(fiber) === id && (isHost(fiber) || isAuthored(fiber)));
  });
  return above && hops <= MAX_LIBRARY_DEPTH && !isHost(above.fiber) ? above : null;
}

module.exports = { elementOf, isWithin, nearest, pathsTo, rootNodes, walkBelow, wrapperOf };
