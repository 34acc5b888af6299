'use strict';

// What a selector could know an element by. rnmcp_cli/commands/history/stable_selectors.py chooses among them.

const { isAuthored, isOwnComponent, nameOf } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { wrappedHost } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { matchesOf } = require('./elements');
const { select } = require('./select');
const { eachText } = require('./text');
const { kindOf } = require('./views');

const NAMING_PROPS = ['accessibilityLabel', 'aria-label', 'title', 'label', 'placeholder', 'name'];
const MAX_TEXTS = 6;
const MAX_AROUND = 3;
const MAX_CHARS = 60;

/** @param {TreeNode} node */
function marksOf(node) {
  const { fiber } = node;
  /** @type {string[]} */
  const texts = [];
  eachText([node], node.hidden, (_, text) => texts.push(text) < MAX_TEXTS);
  const props = NAMING_PROPS.map((name) => [name, fiber.memoizedProps?.[name]]);
  const host = wrappedHost(fiber);
  return {
    type: nameOf(fiber),
    testID: testIdOf(fiber) ?? (host ? testIdOf(host) : undefined),
    props: props.filter(([, value]) => typeof value === 'string' && value.length <= MAX_CHARS),
    texts: texts.filter((text) => text.length <= MAX_CHARS),
  };
}

/** @param {{ref: number}} params */
function lineage({ ref }) {
  const button = openAlert()?.buttons.find((each) => each.ref === ref);
  if (button) return { alertButton: button.text };
  const [element] = matchesOf({ ref }, false);
  if (!element) return null;
  if (kindOf(element.fiber) === 'header') return { isBackButton: true };
  /** @type {object[]} */
  const around = [];
  nearest(element.parent, (node) => {
    const { fiber } = node;
    if (isOwnComponent(fiber) || (testIdOf(fiber) && isAuthored(fiber))) around.push(marksOf(node));
    return around.length >= MAX_AROUND;
  });
  return { own: marksOf(element), around };
}

/**
 * The element's place among each selector's matches, up to the first that matches it alone.
 * @param {{ref: number, selectors: Selector[], exact: boolean}} params
 *   unless `exact`, a wrapper that draws the same view is as good
 */
function placesAmong({ ref, selectors, exact }) {
  const [element] = matchesOf({ ref }, false);
  const host = element && !exact ? wrappedHost(element.fiber) : null;
  const places = [];
  for (const selector of element ? selectors : []) {
    const matches = select(selector, element.hidden);
    const index = matches.findIndex(
      ({ fiber }) => fiber === element.fiber || (host !== null && wrappedHost(fiber) === host),
    );
    places.push({ position: index + 1, count: matches.length });
    if (index === 0 && matches.length === 1) break;
  }
  return places;
}

module.exports = { methods: { lineage, placesAmong } };
