'use strict';

// Alert draws a native dialog, so its calls are the only trace of it in JavaScript.

const { Alert, Platform } = require('react-native');
const { newRef } = require('../react/refs');
const journal = require('./journal');

/** @typedef {{text?: string, onPress?: Function}} AlertButton */
/** @typedef {{title: string, message: string, buttons: {ref: number, text: string}[]}} OpenAlert */

/** @type {OpenAlert[]} */
let open = [];

/**
 * @param {unknown} title
 * @param {unknown} message
 * @param {AlertButton[]} buttons Android skips an entry that is null or false, and keeps its place
 * @param {boolean} replaces Android shows one dialog at a time; iOS stacks them
 */
function track(title, message, buttons, replaces) {
  /** @type {OpenAlert} */
  const alert = {
    title: String(title ?? ''),
    message: String(message ?? ''),
    buttons: buttons.filter(Boolean).map((button) => ({ ref: newRef(), text: button.text || 'OK' })),
  };
  open = [...(replaces ? [] : open.slice(-20)), alert];
  journal.note('alert');
  /** @param {Function} [callback] */
  const closing =
    (callback) =>
    (/** @type {unknown[]} */ ...args) => {
      open = open.filter((each) => each !== alert);
      journal.note('alert');
      return callback?.(...args);
    };
  return {
    closing,
    buttons: buttons.map((button) => button && { ...button, onPress: closing(button.onPress) }),
  };
}

function start() {
  const { alert, prompt } = Alert;
  if (Platform.OS === 'android') {
    Alert.alert = (/** @type {any[]} */ ...[title, message, given, options]) => {
      const { buttons, closing } = track(title, message, given?.slice(0, 3) ?? [{ text: 'OK' }], true);
      return alert.call(Alert, title, message, buttons, {
        ...options,
        onDismiss: closing(options?.onDismiss),
      });
    };
    return;
  }
  // On iOS `alert` goes through `prompt`, which takes buttons or one callback for its default button.
  Alert.prompt = (/** @type {any[]} */ ...[title, message, given, ...rest]) => {
    const hasButtons = Array.isArray(given) && given.length > 0;
    const defaults = rest[0] === 'default' ? [{ text: 'OK' }] : [{ text: 'Cancel' }, { text: 'OK' }];
    const { buttons, closing } = track(title, message, hasButtons ? given : defaults, false);
    const answer = hasButtons ? buttons : closing(typeof given === 'function' ? given : undefined);
    return prompt.call(Alert, title, message, answer, ...rest);
  };
}

/** @returns {OpenAlert | undefined} */
const openAlert = () => open[open.length - 1];

module.exports = { openAlert, start };
