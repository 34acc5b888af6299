'use strict';

// What is on screen, for a page that shows it: each view's look, and each element's place.

const { StyleSheet } = require('react-native');
const { argbOf } = require('../audit/backdrop');
const { isAuthored, nameOf } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { isHost, isRawText } = require('../react/fiber');
const { refOf } = require('../react/refs');
const { wrapperOf } = require('../react/tree');
const { rounded } = require('../screen/geometry');
const { walkApp } = require('../screen/hidden');
const { isShown } = require('../screen/outline');
const { readScene } = require('../screen/scene');
const { styleOf } = require('../screen/style');
const { traitsOf } = require('../screen/traits');
const { kindOf } = require('../screen/views');

const MAX_VIEWS = 3000;
const MAX_SPOTS = 500;

/**
 * The plain values of its style, with colours as ARGB.
 * @param {Fiber} host
 */
function lookOf(host) {
  const entries = Object.entries(StyleSheet.flatten(host.memoizedProps.style) ?? {});
  const plain = entries.map(([name, value]) => [name, /color$/i.test(name) ? argbOf(value) : value]);
  return Object.fromEntries(plain.filter(([, value]) => /number|string/.test(typeof value)));
}

/** @param {TreeNode} paragraph */
function runsOf(paragraph) {
  /** @type {{text: string, style: Props}[]} */
  const runs = [];
  /** @type {Map<TreeNode | null, Props>} */
  const styles = new Map();
  walkApp([paragraph], null, false, (node) => {
    const style = styles.get(node.parent) ?? {};
    if (isRawText(node.fiber)) {
      const last = runs[runs.length - 1];
      if (last && JSON.stringify(last.style) === JSON.stringify(style)) last.text += node.fiber.memoizedProps;
      else runs.push({ text: String(node.fiber.memoizedProps), style });
    }
    styles.set(node, isHost(node.fiber) ? { ...style, ...lookOf(node.fiber) } : style);
    return true;
  });
  return runs;
}

/** In the order of painting, which puts a view after the one around it. */
function readLooks() {
  const { painted } = readScene();
  const views = painted.slice(0, MAX_VIEWS).map(({ node, box, parent, children }) => {
    const kind = kindOf(node.fiber);
    return {
      ...traitsOf(node),
      testID: testIdOf(node.fiber),
      kind,
      frame: box,
      parent: parent?.order,
      style: lookOf(node.fiber),
      runs: kind === 'text' ? runsOf(node) : undefined,
      lines: node.fiber.memoizedProps.numberOfLines,
      isNative: kind
        ? /image|switch|spinner/.test(kind)
        : children.length === 0 && !/^(RCT)?View$/.test(node.fiber.type),
    };
  });
  return { views, isPartial: painted.length > MAX_VIEWS };
}

/**
 * It would take the clicks that are meant for what shows through it.
 * @param {View} view
 */
function isClearOverlay({ node: { fiber } }) {
  const pointerEvents = fiber.memoizedProps.pointerEvents ?? styleOf(fiber, 'pointerEvents');
  return !kindOf(fiber) && /none$/.test(pointerEvents) && styleOf(fiber, 'backgroundColor') == null;
}

/** The elements that the author wrote and a person can see, from the back. Several may share one view. */
function readSpots() {
  const scene = readScene();
  const spots = scene.painted
    .filter((view) => isShown(scene, view) && !isClearOverlay(view))
    .slice(0, MAX_SPOTS)
    .flatMap((view) => {
      const elements = [];
      for (let node = /** @type {TreeNode | null} */ (view.node); node; node = wrapperOf(node))
        if (isAuthored(node.fiber)) elements.unshift(node.fiber);
      return elements.map((fiber) => ({ ref: refOf(fiber), type: nameOf(fiber), box: rounded(view.seen) }));
    });
  return spots.slice(0, MAX_SPOTS);
}

module.exports = { readLooks, readSpots };
