'use strict';

const { FRAME_MS, delay } = require('../clock');
const { instanceOf, livePropsOf } = require('../react/fiber');
const { elementOf } = require('../react/tree');
const { factsOf } = require('../screen/elements');
const { fieldValue, isForSecret, noteText, watchForClearing } = require('../screen/fields');
const { firstWithin } = require('../screen/hidden');
const { kindOf } = require('../screen/views');
const { actOn } = require('./aim');
const { command, emit, runHandler } = require('./events');
const { renewed } = require('./scrolling');
const { quiet } = require('./settle');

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

/** @param {TreeNode} field */
const isFocused = ({ fiber }) => Boolean(instanceOf(fiber)?.isFocused());

/**
 * What the native field would let in.
 * @param {string} text
 * @param {Props} props
 * @returns {{entered: string, cutAt?: number}}
 */
function accepted(text, { multiline, maxLength }) {
  const flat = multiline ? text : text.replace(/\r?\n/g, ' ');
  if (typeof maxLength !== 'number' || flat.length <= maxLength) return { entered: flat };
  return { entered: flat.slice(0, maxLength).replace(/[\ud800-\udbff]$/, ''), cutAt: maxLength };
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
function typeText({ target, text, submit, native }) {
  // Keys reach the field that has the focus even where it is not seen, as behind the boxes of a code.
  return actOn(target, { findControl: fieldOf, needsNoSpot: isFocused }, async (aim) => {
    const field = /** @type {TreeNode} */ (aim.control);
    const host = field.fiber;
    if (submit && host.memoizedProps.submitBehavior === 'newline') return { obstacle: 'no submit' };
    const { entered, cutAt } = accepted(text, host.memoizedProps);
    const secure = isForSecret(host.memoizedProps);
    // Before the app sees it, since its handler may log it.
    for (const each of [text, entered]) noteText(host.memoizedProps, each);

    if (!isFocused(field)) {
      runHandler(() => instanceOf(host)?.focus());
      // An onFocus that clears or formats the text must come first.
      await delay(FRAME_MS);
    }
    if (!livePropsOf(host)) return { obstacle: 'gone' };
    enter(host, native ? '' : entered);
    if (submit && !native) {
      // The handler must be the one that has seen the new text.
      await quiet(BEFORE_SUBMIT_MS);
      const current = renewed(field);
      if (current) pressReturn(current);
    }
    const fieldRef = factsOf(elementOf(field)).ref;
    return { secure, entered, cutAt, fieldRef, native: native ? 'asked' : undefined };
  });
}

module.exports = { typeText };
