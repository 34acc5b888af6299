'use strict';

// What lies around a component, and so must lie around its preview: providers, a screen, a background.

const { processColor } = require('react-native');
const { isOwnComponent } = require('../react/authorship');
const { isHost, providersAbove } = require('../react/fiber');
const { nearest, rootNodes } = require('../react/tree');
const { walkApp } = require('../screen/hidden');
const { styleOf } = require('../screen/style');

const MAX_SEARCHED = 5000;
// These tie a view to one list or paragraph, which is not there in the preview.
const LOCAL_CONTEXT = /^(VirtualizedList|ScrollView|TextAncestor|RootTag)/;

/** With no instance to follow, the app's own component that has the most providers around it. */
function bestProvided() {
  /** @type {TreeNode | null} */
  let best = null;
  let most = -1;
  let left = MAX_SEARCHED;
  walkApp(rootNodes(), null, false, (node) => {
    const count = isOwnComponent(node.fiber) ? sharedProviders(node).length : -1;
    if (count > most) [best, most] = [node, count];
    return --left > 0;
  });
  return /** @type {TreeNode | null} */ (best);
}

/**
 * The innermost first.
 * @param {TreeNode | null} node
 */
const sharedProviders = (node) =>
  (node ? providersAbove(node) : []).filter(({ context }) => !LOCAL_CONTEXT.test(context.displayName ?? ''));

/**
 * @param {TreeNode | null} node
 * @returns {Props | undefined} the `navigation` and `route` of React Navigation's screen
 */
const screenAround = (node) =>
  nearest(node, ({ fiber }) => fiber.memoizedProps?.navigation && fiber.memoizedProps.route)?.fiber
    .memoizedProps;

/** @param {TreeNode | null} node */
function backgroundBehind(node) {
  /** @param {TreeNode} each */
  const colourOf = ({ fiber }) => (isHost(fiber) ? styleOf(fiber, 'backgroundColor') : undefined);
  const painted = nearest(node, (each) => processColor(colourOf(each)) >>> 24 === 0xff);
  return painted ? colourOf(painted) : 'white';
}

module.exports = { backgroundBehind, bestProvided, screenAround, sharedProviders };
