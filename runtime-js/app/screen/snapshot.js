'use strict';

// The tree as its author wrote it, as a flat list with depths.

const { StyleSheet } = require('react-native');
const { isAuthored, isOwnComponent, nameOf } = require('../react/authorship');
const { isHost } = require('../react/fiber');
const { refOf } = require('../react/refs');
const { elementOf, rootNodes } = require('../react/tree');
const { preview } = require('../values');
const { theOne } = require('./elements');
const { walkApp } = require('./hidden');
const { drawnText } = require('./text');
const { isControl } = require('./traits');
const { kindOf } = require('./views');

const MAX_ENTRIES = 600;
const MAX_TEXT = 300;
const ROWS_SHOWN = 3;
const SIBLINGS_SHOWN = 40;
const NAVIGATION_PROPS = ['navigation', 'route'];
// Children.toArray gives these keys to children that had none.
const GIVEN_KEY = /^\.[0-9a-z:]+$/;

/**
 * @typedef {object} Entry
 * @property {number} depth
 * @property {string} type
 * @property {unknown} [props]
 * @property {number} [ref]
 * @property {string} [text]
 * @property {number} [more] siblings of this type that were left out
 * @property {boolean} [cut] it has children below the depth that was asked for
 */
/** @typedef {{entry: Entry, fiber: Fiber, kinds: Map<string, {count: number, rest?: Entry}>}} Parent */

/** @param {Fiber} fiber */
function shownProps(fiber) {
  /** @type {Props} */
  const shown = {};
  for (const [name, value] of Object.entries(fiber.memoizedProps)) {
    if (name === 'children' || name === 'ref' || value === undefined || NAVIGATION_PROPS.includes(name))
      continue;
    if (typeof value !== 'function') shown[name] = name === 'style' ? StyleSheet.flatten(value) : value;
  }
  return preview(shown, { members: 40, each: 20, chars: 200, depth: 2, passive: true });
}

/** @param {{target?: Target, depth: number}} params */
function snapshot({ target, depth }) {
  const top = target ? theOne(target, { withHidden: true }) : null;
  if (top && 'obstacle' in top) return top;
  /** @type {Entry[]} */
  const entries = [];
  /** @type {Map<TreeNode | null, {parent: Parent | null, isRow: boolean}>} */
  const contexts = new Map();
  let isFull = false;

  /**
   * @param {TreeNode} node
   * @param {Parent | null} parent
   */
  function noteView(node, parent) {
    const kind = kindOf(node.fiber);
    if (!parent) return;
    const { entry } = parent;
    if ((isControl(node.fiber) || kind === 'scroller') && elementOf(node).fiber === parent.fiber) {
      entry.ref = refOf(parent.fiber);
    }
    // A library's component may draw several, as a tab bar does. A span's is part of its paragraph's.
    if (kind === 'text' || (kind === 'span' && entry.text === undefined))
      entry.text = `${entry.text ?? ''} ${drawnText(node.fiber)}`.trim().slice(0, MAX_TEXT);
  }

  /** @param {TreeNode} node */
  function visit(node) {
    const { fiber } = node;
    const { parent, isRow: wasRow } = contexts.get(node.parent) ?? { parent: null, isRow: false };
    // A navigator keys its screens too, but there are few of those and they differ.
    const isRow = wasRow || (fiber.key !== null && !GIVEN_KEY.test(fiber.key));
    if (node !== top && !isAuthored(fiber)) {
      if (isHost(fiber)) noteView(node, parent);
      contexts.set(node, { parent, isRow });
      return true;
    }
    /** @type {Entry} */
    const entry = { depth: parent ? parent.entry.depth + 1 : 0, type: nameOf(fiber) };
    if (parent && entry.depth >= depth) return !(parent.entry.cut = true);
    if (parent) {
      const kind = parent.kinds.get(entry.type) ?? { count: 0 };
      parent.kinds.set(entry.type, kind);
      if (++kind.count > (isRow && !target ? ROWS_SHOWN : SIBLINGS_SHOWN)) {
        if (!kind.rest) entries.push((kind.rest = { ...entry, more: 0 }));
        kind.rest.more = (kind.rest.more ?? 0) + 1;
        return false;
      }
    }
    if (entries.length >= MAX_ENTRIES) return !(isFull = true);
    entry.props = shownProps(fiber);
    if (node === top || (isOwnComponent(fiber) && isRow) || fiber.memoizedProps.testID)
      entry.ref = refOf(fiber);
    entries.push(entry);
    const self = { entry, fiber, kinds: new Map() };
    if (isHost(fiber)) noteView(node, self);
    contexts.set(node, { parent: self, isRow: false });
    return true;
  }

  walkApp(
    top ? [top].filter(visit) : rootNodes(),
    null,
    top?.hidden ?? false,
    (node) => !isFull && visit(node),
  );
  return { entries, isFull };
}

module.exports = { snapshot };
