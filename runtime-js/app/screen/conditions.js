'use strict';

// The parts of a selector that look at one element alone. rnmcp_cli/screen/selectors.py parses them.

const { goesBy } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { instanceOf, isHost, wrappedHost } = require('../react/fiber');
const { tidy } = require('./text');
const { checkedState, isControl, isDisabled, roleOf, usualRole } = require('./traits');
const { kindOf } = require('./views');

/** @type {Record<string, (actual: string, wanted: string) => boolean>} */
const COMPARISONS = {
  '=': (actual, wanted) => actual === wanted,
  '*=': (actual, wanted) => actual.includes(wanted),
  '^=': (actual, wanted) => actual.startsWith(wanted),
  '$=': (actual, wanted) => actual.endsWith(wanted),
};

/**
 * @param {Props} props
 * @param {Attribute} attribute
 */
function hasAttribute(props, { path, operator, value }) {
  /** @type {any} */
  let actual = props;
  for (let i = 0; i < path.length; i++) actual = actual?.[path[i]];
  if (actual == null) return false;
  if (operator === null) return actual !== false;
  const type = typeof actual;
  return type !== 'object' && type !== 'function' && COMPARISONS[operator](tidy(String(actual)), value);
}

/** @param {Fiber} fiber */
function canScroll(fiber) {
  const instance = isHost(fiber) ? instanceOf(fiber) : fiber.stateNode;
  return (
    kindOf(fiber) === 'scroller' ||
    Boolean(instance?.scrollTo && !isHost(fiber)) ||
    Boolean(instance?.scrollToOffset)
  );
}

/** @type {Record<string, (fiber: Fiber, host: Fiber | null) => boolean>} */
const STATES = {
  enabled: (_, host) => host !== null && isControl(host) && !isDisabled(host),
  disabled: (_, host) => host !== null && isDisabled(host),
  checked: (_, host) => host !== null && checkedState(host) === true,
  'has-press': (fiber) => typeof fiber.memoizedProps.onPress === 'function',
  'has-scroll': (fiber, host) => canScroll(fiber) || (host !== null && kindOf(host) === 'scroller'),
};

/**
 * @param {Fiber} fiber
 * @param {Step} step
 */
function meetsOwnConditions(fiber, step) {
  const { names, ids, attributes, roles, states } = step;
  for (let i = 0; i < ids.length; i++) if (testIdOf(fiber) !== ids[i]) return false;
  for (let i = 0; i < names.length; i++) if (!goesBy(fiber, names[i])) return false;
  for (let i = 0; i < attributes.length; i++)
    if (!hasAttribute(fiber.memoizedProps, attributes[i])) return false;
  if (roles.length === 0 && states.length === 0) return true;
  const host = wrappedHost(fiber);
  return (
    roles.every((role) => host !== null && roleOf(host) === usualRole(role)) &&
    states.every((state) => STATES[state](fiber, host))
  );
}

module.exports = { meetsOwnConditions };
