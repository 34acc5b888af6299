'use strict';

const { FRAME_MS, delay } = require('../clock');
const { instanceOf, livePropsOf } = require('../react/fiber');
const { elementOf } = require('../react/tree');
const { factsOf } = require('../screen/elements');
const { fieldValue, watchForClearing } = require('../screen/fields');
const { firstWithin } = require('../screen/hidden');
const { kindOf } = require('../screen/views');
const { noteSecure } = require('../secrets');
const { aimAt } = require('./aim');
const { command, emit, runHandler } = require('./events');
const { renewed } = require('./scrolling');
const { abandonAction, beginAction, quiet } = require('./settle');

const BEFORE_SUBMIT_MS = 300;

/**
 * @param {TreeNode} element
 * @returns {TreeNode | Obstacle}
 */
function fieldOf(element) {
  const fields = firstWithin(element, ({ fiber }) => kindOf(fiber) === 'input', 6);
  if (fields.length === 1) return fields[0];
  const elements = fields.map((field) => factsOf(elementOf(field)));
  return {
    obstacle: fields.length === 0 ? 'no field' : 'several controls',
    element: factsOf(element),
    elements,
  };
}

/**
 * What the native field would let in.
 * @param {string} text
 * @param {Props} props
 */
function accepted(text, { multiline, maxLength }) {
  const flat = multiline ? text : text.replace(/\r?\n/g, ' ');
  if (typeof maxLength !== 'number' || flat.length <= maxLength) return flat;
  return flat.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
}

/**
 * @param {Fiber} host
 * @param {string} text
 */
function enter(host, text) {
  // The count stays as it is: iOS ignores a text command whose count is not its own.
  const eventCount = livePropsOf(host)?.mostRecentEventCount ?? 0;
  command(host, 'setTextAndSelection', [eventCount, text, text.length, text.length]);
  const instance = instanceOf(host);
  if (instance) watchForClearing(instance);
  emit(host, 'onChange', { text, eventCount });
  emit(host, 'onSelectionChange', { selection: { start: text.length, end: text.length } });
}

/** @param {TreeNode} field */
function pressReturn(field) {
  const host = field.fiber;
  const instance = instanceOf(host);
  emit(host, 'onSubmitEditing', { text: fieldValue(field) });
  if (host.memoizedProps.submitBehavior === 'blurAndSubmit') runHandler(() => instance?.blur());
}

/**
 * With `native` the field is only focused and emptied: the caller types through the device.
 * @param {{target: Target, text: string, submit: boolean, native?: boolean}} params
 */
async function typeText({ target, text, submit, native }) {
  const aim = await aimAt(target, fieldOf);
  if ('obstacle' in aim) return aim;
  const field = /** @type {TreeNode} */ (aim.control);
  const host = field.fiber;
  const element = factsOf(aim.element);
  if (submit && host.memoizedProps.submitBehavior === 'newline') return { obstacle: 'no submit', element };
  const entered = accepted(text, host.memoizedProps);
  const secure = Boolean(host.memoizedProps.secureTextEntry);
  if (secure) [text, entered].forEach(noteSecure);

  const action = beginAction();
  const instance = instanceOf(host);
  if (!instance?.isFocused()) {
    runHandler(() => instance?.focus());
    // An onFocus that clears or formats the text must come first.
    await delay(FRAME_MS);
  }
  if (!livePropsOf(host)) return (abandonAction(action), { obstacle: 'gone' });
  enter(host, native ? '' : entered);
  if (submit && !native) {
    // The handler must be the one that has seen the new text.
    await quiet(BEFORE_SUBMIT_MS);
    const current = renewed(field);
    if (current) pressReturn(current);
  }
  const { point, preparations } = aim;
  const { maxLength } = host.memoizedProps;
  const fieldRef = factsOf(elementOf(field)).ref;
  return {
    action,
    element,
    point,
    preparations,
    secure,
    entered,
    maxLength,
    fieldRef,
    native: native ? 'asked' : undefined,
  };
}

module.exports = { typeText };
