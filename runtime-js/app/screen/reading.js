'use strict';

// The methods that read the screen or one element of it.

const { StyleSheet } = require('react-native');
const { isBehind } = require('../device/foreground');
const { definedAt, isAuthored, isOwnComponent, nameOf, ownerOf, usedAt } = require('../react/authorship');
const { renderingFiber } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { previewAt, preview } = require('../values');
const { alertPartFor } = require('./alert');
const { absenceOf, factsOf, matchesOf, theOne, whyUnseen } = require('./elements');
const { fieldValue } = require('./fields');
const { keyboardTop } = require('./geometry');
const { firstWithin } = require('./hidden');
const { itemsOn, readScreen } = require('./outline');
const { readScene } = require('./scene');
const { kindOf } = require('./views');

const MAX_JUDGED = 100;

/**
 * @param {Scene} scene
 * @param {TreeNode} element
 * @returns {Obstacle | undefined}
 */
function unseenFacts(scene, element) {
  const why = whyUnseen(scene, element);
  return why
    ? { obstacle: why.obstacle, element: factsOf(element), by: why.by && factsOf(why.by) }
    : undefined;
}

/** @param {{target?: Target}} params */
function describe({ target }) {
  if (!target) return { ...readScreen(), isBehind: isBehind() };
  const element = theOne(target);
  if ('obstacle' in element) return element;
  const screen = readScreen(element);
  return (screen.items.length === 0 && unseenFacts(readScene(), element)) || screen;
}

/**
 * @param {TreeNode[]} matches
 * @param {Scene} scene
 */
function seenAmong(matches, scene) {
  let judged = matches;
  // Among many matches, those around an on-screen view are the only ones worth measuring.
  if (matches.length > MAX_JUDGED) {
    const onScreen = new Set();
    for (const view of scene.views)
      nearest(view.node, ({ fiber }) => onScreen.has(fiber) || !onScreen.add(fiber));
    judged = matches.filter(({ fiber }) => onScreen.has(fiber));
  }
  return judged.filter((match) => whyUnseen(scene, match) === null);
}

/**
 * Which matches a person can see.
 * @param {{target: Target}} params
 */
function look({ target }) {
  const part = alertPartFor(target);
  if (part) return { count: 1, seenCount: 1, seen: [part] };
  const matches = matchesOf(target, false);
  const alert = openAlert();
  if (alert) return { count: matches.length, seenCount: 0, seen: [], unseen: { obstacle: 'alert', alert } };
  if (isBehind()) return { count: matches.length, seenCount: 0, seen: [], unseen: { obstacle: 'behind' } };
  const scene = readScene();
  const seen = seenAmong(matches, scene);
  return {
    count: matches.filter((match) => !match.hidden).length,
    seenCount: seen.length,
    seen: seen.slice(0, 1).map(factsOf),
    unseen:
      seen.length > 0 ? undefined : matches.length > 0 ? unseenFacts(scene, matches[0]) : absenceOf(target),
  };
}

/**
 * The texts that a person can read: of the whole screen, or of each match that is in view.
 * @param {{target?: Target}} params
 * @returns {string[][]}
 */
function seenTexts({ target }) {
  const scene = readScene();
  const keyboard = keyboardTop() ?? Infinity;
  const alert = openAlert();
  if (alert) return [[alert.title, alert.message, ...alert.buttons.map((button) => button.text)]];
  if (isBehind()) return [];
  const elements = target ? seenAmong(matchesOf(target, false), scene).slice(0, 200) : [null];
  return elements.map((element) =>
    itemsOn(element, scene)
      .filter((item) => item.bar || item.box[1] < keyboard)
      .flatMap((item) => item.text ?? (item.secure ? [] : item.value || (item.placeholder ?? []))),
  );
}

/** @param {{ref: number}} params */
function fieldText({ ref }) {
  const [element] = matchesOf({ ref }, false);
  const [field] = element ? firstWithin(element, ({ fiber }) => kindOf(fiber) === 'input') : [];
  return field ? fieldValue(field) : null;
}

/** @param {TreeNode} element */
function ownersOf(element) {
  const owners = [];
  for (let owner = ownerOf(element.fiber); owner && owners.length < 12; owner = ownerOf(owner)) {
    if (isOwnComponent(owner)) owners.push({ name: nameOf(owner), definedAt: definedAt(owner) });
  }
  return owners;
}

/** @param {{target: Target, path: import('../values').PathStep[]}} params */
function inspect({ target, path }) {
  const element = theOne(target, { withHidden: true });
  if ('obstacle' in element) return element;
  const { fiber } = element;
  const { style, children, ...props } = fiber.memoizedProps;
  if (typeof children === 'function') props.children = children;
  const written = nearest(
    element,
    (node) => isAuthored(node.fiber) && (usedAt(node.fiber) ?? definedAt(node.fiber)),
  );
  const flat = typeof style === 'function' ? style({ pressed: false }) : style;
  return {
    element: factsOf(element),
    unseen: unseenFacts(readScene(), element),
    props: previewAt(props, path, { members: 80, each: path.length > 0 ? 40 : 60, depth: 3, passive: true }),
    style: flat ? preview(StyleSheet.flatten(flat), { members: 80, each: 60 }) : undefined,
    usedAt: written ? (usedAt(written.fiber) ?? definedAt(written.fiber)) : undefined,
    usedBy: written && written !== element ? nameOf(written.fiber) : undefined,
    definedAt: isOwnComponent(fiber) ? definedAt(renderingFiber(fiber)) : undefined,
    owners: ownersOf(element),
  };
}

/** @param {{target: Target}} params */
function locate({ target }) {
  const element = theOne(target);
  if ('obstacle' in element) return element;
  return unseenFacts(readScene(), element) ?? { element: factsOf(element) };
}

module.exports = { describe, fieldText, inspect, locate, look, seenTexts, unseenFacts };
