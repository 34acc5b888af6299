'use strict';

// Matches a parsed selector from right to left, starting from an index wherever the last step allows.

const { isAuthored } = require('../react/authorship');
const { candidatesFor, withTestId } = require('../react/catalog');
const { isElement, isInsideMemo } = require('../react/fiber');
const { elementOf, pathsTo, rootNodes } = require('../react/tree');
const { meetsOwnConditions } = require('./conditions');
const { nodesOf, walkApp } = require('./hidden');
const { elementOfText, oncePerTestId, oncePerView, someParent } = require('./kinship');
const { holdersOf } = require('./text');

/** @param {Step} step */
function isParticular({ ids, attributes, roles, states }) {
  return ids.length + attributes.length + roles.length + states.length > 0;
}

/** @param {Step} step */
const isBareText = (step) => step.texts.length > 0 && step.names.length === 0 && !isParticular(step);

/**
 * Libraries are full of Views, and of elements at large, that the author never wrote.
 * @param {Step} step
 */
const meansAuthoredOnly = (step) => !isParticular(step) && step.names.every((name) => name === 'View');

/**
 * @param {TreeNode | null} from
 * @param {Set<Fiber>} fibers is added to
 */
function addAncestry(from, fibers) {
  for (let node = from; node !== null && !fibers.has(node.fiber); node = node.parent) fibers.add(node.fiber);
  return fibers;
}

/**
 * @template K, V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
function remembering(compute) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

/**
 * @param {Selector} selector
 * @param {boolean} withHidden
 * @returns {TreeNode[]} in the order of the tree
 */
function select(selector, withHidden) {
  const holders = remembering((/** @type {string} */ text) => holdersOf(text, withHidden));
  const aroundText = remembering((/** @type {string} */ text) => {
    return holders(text).reduce((fibers, holder) => addAncestry(holder, fibers), new Set());
  });
  const innermost = remembering((/** @type {Step} */ step) => {
    return new Set(holders(step.texts[0]).map((holder) => elementOfText(holder).fiber));
  });
  const scopeOf = remembering(
    /** @returns {(fiber: Fiber) => boolean} */ (/** @type {Step} */ step) => {
      if (isBareText(step)) return (fiber) => innermost(step).has(fiber);
      return meansAuthoredOnly(step) ? isAuthored : () => true;
    },
  );
  /** @type {Map<Step, Set<Fiber>>} */
  const picked = new Map();
  const belowMatch = remembering((/** @type {Step} */ _) => /** @type {Map<Fiber, boolean>} */ (new Map()));

  /** The elements that have something below them, found from the bottom up. */
  const having = remembering((/** @type {Step[]} */ steps) => {
    /** @type {Set<Fiber> | null} */
    let above = null;
    for (const step of steps.slice().reverse()) {
      /** @type {Set<Fiber>} */
      const next = new Set();
      for (const node of pick(
        step,
        elementsFor(step, (each) => !above || above.has(each.fiber)),
      )) {
        if (step.combinator === '>') someParent(node, (parent) => !next.add(parent.fiber));
        else addAncestry(node.parent, next);
      }
      above = next;
    }
    return /** @type {Set<Fiber>} */ (above);
  });

  /**
   * @param {TreeNode} node
   * @param {Step} step
   * @returns {boolean}
   */
  function meets(node, step) {
    const { fiber } = node;
    if (!isElement(fiber) || !meetsOwnConditions(fiber, step) || isInsideMemo(fiber)) return false;
    if (!scopeOf(step)(fiber)) return false;
    if (step.texts.length + step.has.length + step.not.length === 0) return true;
    // What is said of an element's insides holds for the element, in :not() as anywhere.
    return (
      step.texts.every((text) => aroundText(text).has(fiber)) &&
      step.has.every((list) => list.some((steps) => having(steps).has(fiber))) &&
      !step.not.some((list) =>
        list.some((steps) => isExcluded(step.names.length ? node : elementOf(node), steps)),
      )
    );
  }

  /**
   * @param {TreeNode} node
   * @param {Step[]} steps
   */
  function isExcluded(node, steps) {
    const last = steps[steps.length - 1];
    // In `Row:not(:text("x"))` the text is the row's, not that of the innermost element.
    if (steps.length === 1 && isBareText(last))
      return last.texts.every((text) => aroundText(text).has(node.fiber));
    return matchesUpTo(node, steps, steps.length - 1);
  }

  /**
   * @param {TreeNode} node
   * @param {Step[]} steps
   * @param {number} index
   * @returns {boolean}
   */
  function matchesUpTo(node, steps, index) {
    const step = steps[index];
    if (step.position === null) return meets(node, step) && isPlaced(node, steps, index);
    if (!picked.has(step)) picked.set(step, new Set(matchesOf(steps, index).map((match) => match.fiber)));
    return picked.get(step)?.has(node.fiber) === true;
  }

  /**
   * @param {TreeNode} node
   * @param {Step[]} steps
   * @param {number} index
   */
  function isPlaced(node, steps, index) {
    if (index === 0) return true;
    if (steps[index].combinator === '>')
      return someParent(node, (parent) => matchesUpTo(parent, steps, index - 1));
    const known = belowMatch(steps[index]);
    const passed = [];
    let answer = false;
    for (let above = node.parent; above !== null && !answer; above = above.parent) {
      if (known.has(above.fiber)) {
        answer = known.get(above.fiber) === true;
        break;
      }
      passed.push(above.fiber);
      answer = matchesUpTo(above, steps, index - 1);
    }
    for (let i = 0; i < passed.length; i++) known.set(passed[i], answer);
    return answer;
  }

  /**
   * @param {Step} step
   * @param {(node: TreeNode) => boolean} isInPlace
   */
  function elementsFor(step, isInPlace) {
    const { ids, names, texts } = step;
    const seeds = ids.length ? withTestId(ids[0]) : names.length ? candidatesFor(names[0]) : null;
    const paths = texts.length && !ids.length ? aroundText(texts[0]) : seeds && pathsTo(seeds);
    /** @type {TreeNode[]} */
    let found = [];
    walkApp(rootNodes(), paths, withHidden, (node) => {
      const { fiber } = node;
      // Most fibers here only lie on the way to a seed.
      const mayMeet = !seeds || seeds.has(fiber) || (fiber.alternate !== null && seeds.has(fiber.alternate));
      if (mayMeet && meets(node, step)) found.push(node);
      return true;
    });
    if (names.length > 0) return oncePerView(found.filter(isInPlace), false);
    if (!isParticular(step)) return found.filter(isInPlace);
    /** @type {Set<Fiber>} */
    const seen = new Set();
    found = found
      .map(elementOf)
      .filter((node) => !seen.has(node.fiber) && seen.add(node.fiber) && isInPlace(node));
    return oncePerTestId(oncePerView(found, true));
  }

  /**
   * @param {Step[]} steps
   * @param {number} index
   * @returns {TreeNode[]}
   */
  function matchesOf(steps, index) {
    return pick(
      steps[index],
      elementsFor(steps[index], (node) => isPlaced(node, steps, index)),
    );
  }

  const lists = selector.map((steps) => matchesOf(steps, steps.length - 1));
  if (lists.length === 1) return lists[0];
  return nodesOf(new Set(lists.flat().map((node) => node.fiber)), withHidden);
}

/**
 * @param {Step} step
 * @param {TreeNode[]} matches
 */
function pick({ position }, matches) {
  if (position === null) return matches;
  return position < 0 ? matches.slice(-1) : matches.slice(position - 1, position);
}

module.exports = { select };
