'use strict';

// What a text field holds.

const { named } = require('../react/catalog');
const { observe } = require('../react/commits');
const { instanceOf, isHost, livePropsOf } = require('../react/fiber');
const { stateSourceOf } = require('../react/hooks');
const { nearest } = require('../react/tree');
const { beforeEachReply, noteNamed, noteSecure } = require('../secrets');
const { nodesOf } = require('./hidden');
const { kindOf, viewNames } = require('./views');

// TextInput hands `autoComplete` to Android, and turns it into a `textContentType` for iOS.
const SECRET_CONTENT =
  /password|otp$|^(cc-number|cc-csc|oneTimeCode|creditCardNumber|creditCardSecurityCode)$/i;

/** @type {WeakSet<HostInstance>} uncontrolled fields that the app emptied through their ref */
const cleared = new WeakSet();

/** @param {TreeNode} input the host view */
function fieldValue(input) {
  const { text, value } = input.fiber.memoizedProps;
  if (typeof value === 'string') return value;
  const instance = instanceOf(input.fiber);
  if (instance && cleared.has(instance)) return '';
  // An uncontrolled field's text is known only to TextInput's own `lastNativeText` state.
  const textInput = nearest(
    input.parent,
    (node) => typeof node.fiber.type !== 'string' && node.fiber.memoizedState,
  );
  const states = textInput ? (stateSourceOf(textInput.fiber).calls ?? []) : [];
  const typed = states.find((call) => typeof call.value?.[0] === 'string');
  return String(typed?.value[0] ?? text ?? '');
}

/**
 * `clear()` goes straight to the native view and leaves no trace in JavaScript.
 * @param {HostInstance} instance of a field that has just been given text
 */
function watchForClearing(instance) {
  cleared.delete(instance);
  const { clear } = instance;
  if (typeof clear !== 'function' || clear.isWatched) return;
  instance.clear = Object.assign(() => (cleared.add(instance), clear()), { isWatched: true });
}

/**
 * Whether a field hides its text, or asks the system to fill in a password, a card or a one-time code.
 * @param {Props} props
 */
const isForSecret = ({ secureTextEntry, textContentType, autoComplete }) =>
  Boolean(secureTextEntry) || SECRET_CONTENT.test(textContentType ?? autoComplete ?? '');

/**
 * @param {Props} props of a field
 * @param {unknown} text
 */
const noteText = (props, text = props.text) =>
  isForSecret(props) ? noteSecure(text) : noteNamed(String(props.testID), text);

function noteFields() {
  /** @type {Set<Fiber>} */
  const uncontrolled = new Set();
  for (const name of viewNames('input')) {
    named(name).forEach((host) => {
      const props = livePropsOf(host);
      if (!props) return;
      noteText(props);
      if (typeof props.value !== 'string' && !props.text && isForSecret(props)) uncontrolled.add(host);
    });
  }
  for (const node of nodesOf(uncontrolled, true)) noteSecure(fieldValue(node));
}

function start() {
  beforeEachReply(noteFields);
  // A password outlives its field, in state and in requests.
  observe({
    updated(fiber, before) {
      if (!isHost(fiber) || !before.memoizedProps.secureTextEntry) return;
      if (!fiber.memoizedProps.text || !fiber.memoizedProps.secureTextEntry)
        noteSecure(before.memoizedProps.text);
    },
    unmounted: (fiber) => void (kindOf(fiber) === 'input' && noteText(fiber.memoizedProps)),
  });
}

module.exports = { fieldValue, isForSecret, noteText, start, watchForClearing };
