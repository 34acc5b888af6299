'use strict';

// What is mounted but not part of the active screen, and walks that know it.

const { namesOf } = require('../react/authorship');
const { isComponent, isHost, isSuspendedAway } = require('../react/fiber');
const { pathsTo, rootNodes, walkBelow } = require('../react/tree');
const { styleOf } = require('./style');
const { kindOf } = require('./views');

const DEVELOPMENT_TOOL =
  /^(_?LogBox\w*Container|DebuggingOverlay|InspectorDeferred|ReactDevToolsOverlay\w*)$/;
// React Navigation's wrappers of a screen together with its header.
const SCREEN_WRAPPER = /^(Screen|CardContainer|CardA11yWrapper)$/;

/** @typedef {(props: Props) => 'hidden' | 'tool' | null} Rule */

/** @type {WeakMap<object, Rule | null>} */
const rules = new WeakMap();

/**
 * @param {string[]} names
 * @returns {Rule | null}
 */
function ruleFor(names) {
  if (names.some((name) => DEVELOPMENT_TOOL.test(name))) return () => 'tool';
  if (names.includes('SceneView')) {
    return (props) => (props.clearOptions && props.navigation?.isFocused?.() === false ? 'hidden' : null);
  }
  if (names.some((name) => SCREEN_WRAPPER.test(name)))
    return (props) => (props.focused === false ? 'hidden' : null);
  return null;
}

/** @param {Fiber} host */
function isHiddenView(host) {
  const props = host.memoizedProps;
  const kind = kindOf(host);
  // A covered screen of a native stack keeps activityState 2, so aria-hidden is the sign.
  if (
    kind === 'screen' &&
    (props['aria-hidden'] || props.accessibilityElementsHidden || props.activityState === 0)
  ) {
    return true;
  }
  return (kind === 'modal' && props.visible === false) || styleOf(host, 'display') === 'none';
}

/**
 * @param {Fiber} fiber
 * @returns {'hidden' | 'tool' | null} a tool is React Native's own overlay, which is never the app's
 */
function concealment(fiber) {
  if (isHost(fiber)) return isHiddenView(fiber) ? 'hidden' : null;
  if (!isComponent(fiber)) return isSuspendedAway(fiber) ? 'hidden' : null;
  let rule = rules.get(fiber.elementType);
  if (rule === undefined) rules.set(fiber.elementType, (rule = ruleFor(namesOf(fiber))));
  return rule === null ? null : rule(fiber.memoizedProps);
}

/**
 * @param {TreeNode[]} tops
 * @param {ReadonlySet<Fiber> | null} paths
 * @param {boolean} withHidden
 * @param {(node: TreeNode) => boolean} visit
 */
function walkApp(tops, paths, withHidden, visit) {
  for (const top of tops) {
    walkBelow(top, paths, (node) => {
      const concealed = concealment(node.fiber);
      if (concealed === null) return visit(node);
      node.hidden = true;
      return withHidden && concealed !== 'tool' && visit(node);
    });
  }
}

/**
 * Finds the current nodes of fibers from an index, in the order of the tree.
 * @param {ReadonlySet<Fiber>} fibers
 * @param {boolean} withHidden
 */
function nodesOf(fibers, withHidden) {
  /** @type {TreeNode[]} */
  const nodes = [];
  if (fibers.size === 0) return nodes;
  walkApp(rootNodes(), pathsTo(fibers), withHidden, (node) => {
    const { fiber } = node;
    if (fibers.has(fiber) || (fiber.alternate !== null && fibers.has(fiber.alternate))) nodes.push(node);
    return true;
  });
  return nodes;
}

/**
 * The first few nodes at or below `top` that are wanted, none inside another.
 * @param {TreeNode} top
 * @param {(node: TreeNode) => unknown} isWanted
 */
function firstWithin(top, isWanted, limit = 1) {
  if (isWanted(top)) return [top];
  /** @type {TreeNode[]} */
  const found = [];
  walkApp([top], null, top.hidden, (node) => {
    if (found.length >= limit) return false;
    if (!isWanted(node)) return true;
    found.push(node);
    return false;
  });
  return found;
}

module.exports = { concealment, firstWithin, nodesOf, walkApp };
