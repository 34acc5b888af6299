'use strict';

// What a text field holds.

const { named } = require('../react/catalog');
const { observe } = require('../react/commits');
const { instanceOf, isHost, livePropsOf } = require('../react/fiber');
const { stateSourceOf } = require('../react/hooks');
const { nearest } = require('../react/tree');
const { beforeEachReply, noteSecure } = require('../secrets');
const { kindOf, viewNames } = require('./views');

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

/** @param {Props | null} props */
const noteIfSecure = (props) => void (props?.secureTextEntry && noteSecure(props.text));

function start() {
  beforeEachReply(() => {
    for (const name of viewNames('input')) named(name).forEach((host) => noteIfSecure(livePropsOf(host)));
  });
  // A password outlives its field, in state and in requests.
  observe({
    updated(fiber, before) {
      if (!isHost(fiber) || !before.memoizedProps.secureTextEntry) return;
      if (!fiber.memoizedProps.text || !fiber.memoizedProps.secureTextEntry)
        noteIfSecure(before.memoizedProps);
    },
    unmounted: (fiber) => void (kindOf(fiber) === 'input' && noteIfSecure(fiber.memoizedProps)),
  });
}

module.exports = { fieldValue, start, watchForClearing };
