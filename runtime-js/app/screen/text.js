'use strict';

// The text that views draw. A commit only notes which views changed; the reading waits for a search.

const { observe } = require('../react/commits');
const { descend, forget, isHost, isRawText, lookUp, wrappedHost } = require('../react/fiber');
const { nearest, rootNodes } = require('../react/tree');
const { nodesOf, walkApp } = require('./hidden');
const { kindOf } = require('./views');

/** @type {Map<Fiber, {current: Fiber, text: string | null}>} */
const drawers = new Map();

const NEEDS_TIDYING = /[^!-~ ]|^ | $| {2}/;

/** @param {string} text */
function tidy(text) {
  return NEEDS_TIDYING.test(text) ? text.normalize('NFC').replace(/\s+/g, ' ').trim() : text;
}

/** @param {Fiber} fiber */
function drawsText(fiber) {
  const kind = kindOf(fiber);
  return kind === 'text' || kind === 'header' || kind === 'tab';
}

/** @param {Fiber} host a text, a span in one, or a native header or tab, which draws its title */
function drawnText(host) {
  const kind = kindOf(host);
  const { title, hidden } = host.memoizedProps;
  if (kind === 'header' || kind === 'tab') return typeof title === 'string' && !hidden ? tidy(title) : '';
  let text = '';
  descend(host, (fiber) => {
    if (isRawText(fiber)) text += fiber.memoizedProps;
    return true;
  });
  return tidy(text);
}

/** @param {Fiber} fiber */
function forgetText(fiber) {
  const drawer = lookUp(drawers, fiber);
  if (!drawer) return;
  drawer.current = fiber;
  drawer.text = null;
}

function start() {
  observe({
    mounted: (fiber) =>
      void (isHost(fiber) && drawsText(fiber) && drawers.set(fiber, { current: fiber, text: null })),
    updated: forgetText,
    changedBelow: forgetText,
    unmounted: (fiber) => void (isHost(fiber) && forget(drawers, fiber)),
  });
}

/**
 * @param {TreeNode[]} tops
 * @param {boolean} withHidden
 * @param {(node: TreeNode, text: string) => boolean} take answers whether it wants more
 */
function eachText(tops, withHidden, take) {
  let wantsMore = true;
  /** @param {TreeNode} node */
  function visit(node) {
    if (!wantsMore) return false;
    const kind = kindOf(node.fiber);
    if (kind !== 'span' && !drawsText(node.fiber)) return true;
    const text = drawnText(node.fiber);
    if (text) wantsMore = take(node, text);
    return kind === 'header' || kind === 'tab';
  }
  walkApp(tops.filter(visit), null, withHidden, visit);
}

/**
 * The start of all the text in an element.
 * @param {TreeNode} node
 * @param {number} chars
 */
function textWithin(node, chars) {
  const view = wrappedHost(node.fiber);
  if (view && kindOf(view) === 'tab') return drawnText(view);
  let all = '';
  eachText([node], node.hidden, (_, text) => (all = all ? `${all} ${text}` : text).length < chars);
  return all.slice(0, chars);
}

/**
 * @param {TreeNode} node
 * @param {string} wanted
 * @param {TreeNode[]} found
 */
function addInnermost(node, wanted, found) {
  const before = found.length;
  if (kindOf(node.fiber) === 'text' || kindOf(node.fiber) === 'span') {
    walkApp([node], null, node.hidden, (inner) => {
      if (kindOf(inner.fiber) !== 'span') return true;
      if (drawnText(inner.fiber).includes(wanted)) addInnermost(inner, wanted, found);
      return false;
    });
  }
  if (found.length === before) found.push(node);
}

/**
 * The views around text that runs from one view into the next, with a space between.
 * @param {string} wanted
 * @param {boolean} withHidden
 */
function spanningHolders(wanted, withHidden) {
  /** @type {{node: TreeNode, end: number}[]} */
  const parts = [];
  let all = '';
  eachText(
    rootNodes(),
    withHidden,
    (node, text) => parts.push({ node, end: (all += `${text} `).length }) > 0,
  );
  const holders = [];
  let first = 0;
  for (let at = all.indexOf(wanted); at >= 0; at = all.indexOf(wanted, at + 1)) {
    while (parts[first].end <= at) first++;
    let last = first;
    while (parts[last].end < at + wanted.length) last++;
    if (last === first) continue;
    const around = new Set();
    nearest(parts[first].node, (node) => !around.add(node));
    const holder = nearest(parts[last].node, (node) => around.has(node) && isHost(node.fiber));
    if (holder) holders.push(holder);
  }
  return holders;
}

/**
 * The innermost views whose text contains `wanted`.
 * @param {string} wanted already tidy
 * @param {boolean} withHidden
 */
function holdersOf(wanted, withHidden) {
  /** @type {Set<Fiber>} */
  const direct = new Set();
  const words = wanted.split(' ');
  const beginnings = words.slice(1).map((_, index) => words.slice(0, index + 1).join(' '));
  const lastWord = words[words.length - 1];
  let mayBegin = false;
  let mayEnd = false;
  drawers.forEach((drawer) => {
    const text = drawer.text ?? (drawer.text = drawnText(drawer.current));
    if (text.includes(wanted)) direct.add(drawer.current);
    if (beginnings.length === 0) return;
    if (!mayBegin && text.includes(words[0])) mayBegin = beginnings.some((each) => text.endsWith(each));
    if (!mayEnd && text.includes(lastWord)) {
      mayEnd = beginnings.some((each) => text.startsWith(wanted.slice(each.length + 1)));
    }
  });
  /** @type {TreeNode[]} */
  const holders = [];
  for (const node of nodesOf(direct, withHidden)) addInnermost(node, wanted, holders);
  return mayBegin && mayEnd ? holders.concat(spanningHolders(wanted, withHidden)) : holders;
}

module.exports = { drawnText, eachText, holdersOf, start, textWithin, tidy };
