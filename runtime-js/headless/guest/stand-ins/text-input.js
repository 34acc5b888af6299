// TextInput, its focus, and the keyboard that comes with it.

/** @import { StandIn, View, ViewStandIn } from '../../types' */

// Of the window's height, as on a phone, with the row of suggestions.
const KEYBOARD_SHARE = { upright: 0.395, onSide: 0.535 };
const KEYBOARD_MS = 250;

/** Android's theme pads a field on each axis for which the app does not. @param {View} view */
function themePadding({ props }) {
  if (props.padding != null) return {};
  const { paddingHorizontal = props.paddingInline ?? 4, paddingVertical = props.paddingBlock ?? 10 } = props;
  return { paddingHorizontal, paddingVertical };
}

/** @type {StandIn} */
module.exports = ({ device, defer, emit, emitter, on, raise, request, setState, boxOf, delivered }) => {
  const isIos = device.platform === 'ios';
  /** @type {View | null} */
  let focused = null;
  let isKeyboardUp = false;

  /** @param {boolean} isUp */
  function keyboardFrame(isUp) {
    const height = Math.round(
      device.height * KEYBOARD_SHARE[device.width > device.height ? 'onSide' : 'upright'],
    );
    const screenY = device.height - (isUp ? height : 0);
    return { screenX: 0, screenY, width: device.width, height: isUp || isIos ? height : 0 };
  }

  /** @param {boolean} isUp */
  function moveKeyboard(isUp) {
    if (isUp !== isKeyboardUp) reportKeyboard((isKeyboardUp = isUp));
  }

  /** @param {boolean} isUp */
  function reportKeyboard(isUp) {
    const verb = isUp ? 'Show' : 'Hide';
    const event = { endCoordinates: keyboardFrame(isUp), easing: 'keyboard', duration: 0 };
    if (!isIos) return emit(`keyboardDid${verb}`, event);
    const timed = {
      ...event,
      duration: KEYBOARD_MS,
      startCoordinates: keyboardFrame(!isUp),
      isEventFromThisApp: true,
    };
    for (const step of ['WillChangeFrame', `Will${verb}`, 'DidChangeFrame', `Did${verb}`]) {
      emit(`keyboard${step}`, timed);
    }
  }

  /** @param {View} view @param {string} type */
  const report = (view, type) =>
    raise(view, type, { text: view.state.text, eventCount: view.state.eventCount });

  /** @param {View | null} view */
  function moveFocus(view) {
    if (view !== focused) changeFocus(view);
    moveKeyboard(view !== null && view.props.showSoftInputOnFocus !== false);
  }

  /** @param {View | null} view */
  function changeFocus(view) {
    if (focused) {
      setState(focused, { focused: false });
      const order = isIos ? ['topEndEditing', 'topBlur'] : ['topBlur', 'topEndEditing'];
      for (const type of order) report(focused, type);
    }
    focused = view;
    if (view) {
      setState(view, { focused: true });
      report(view, 'topFocus');
    }
  }

  const focus = (/** @type {View} */ view) => void (view.props.editable !== false && moveFocus(view));
  const blur = (/** @type {View} */ view) => void (view === focused && moveFocus(null));

  /** Text that JavaScript wrote before it heard of the last keystroke is dropped. @param {View} view @param {number} count */
  const isCurrent = ({ state }, count) => (isIos ? count === state.eventCount : count >= state.eventCount);

  /** A field that grows with its text takes its height from this. @param {View} view */
  function reportContentSize(view) {
    if (!view.props.onContentSizeChange) return;
    defer(async () => {
      const contentSize = boxOf(view) && (await request('textContentSize', view.tag));
      if (!contentSize || JSON.stringify(contentSize) === JSON.stringify(view.state.contentSize)) return;
      setState(view, { contentSize });
      raise(view, 'topContentSizeChange', { contentSize });
    });
  }

  /** @param {View} view @param {string} text */
  function write(view, text, eventCount = view.state.eventCount) {
    setState(view, { text, eventCount });
    reportContentSize(view);
  }

  function focusedField() {
    if (!focused) throw new Error('No text field has the focus. Tap one first.');
    return focused;
  }

  /** @param {View} view @param {string} key @param {string} text What the field holds after that key. */
  function press(view, key, text) {
    raise(view, 'topKeyPress', { key, eventCount: view.state.eventCount });
    if (text === view.state.text || (text.length > view.props.maxLength && key !== 'Backspace')) return;
    write(view, text, view.state.eventCount + 1);
    report(view, 'topChange');
    raise(view, 'topSelectionChange', { selection: { start: text.length, end: text.length } });
  }

  /** @param {View} view */
  function pressEnter(view) {
    const { submitBehavior = view.props.multiline ? 'newline' : 'blurAndSubmit' } = view.props;
    if (submitBehavior === 'newline') return press(view, 'Enter', `${view.state.text}\n`);
    report(view, 'topSubmitEditing');
    if (submitBehavior === 'blurAndSubmit') blur(view);
  }

  on('editingKey', (key) => {
    const view = focusedField();
    if (key === 'enter') pressEnter(view);
    else press(view, 'Backspace', [...view.state.text].slice(0, -1).join(''));
  });
  // The field keeps the focus.
  on('back', (back) => {
    if (back.isTaken || !isKeyboardUp) return;
    back.isTaken = true;
    moveKeyboard(false);
  });
  on('screenChanged', () => isKeyboardUp && reportKeyboard(true));
  on('paint', (scene) => {
    const { screenY, width, height } = keyboardFrame(true);
    if (isKeyboardUp) scene.keyboard = { x: 0, y: screenY, width, height };
  });

  /** @type {ViewStandIn} */
  const input = {
    mounted(view) {
      setState(view, { text: view.props.text ?? '', eventCount: 0 });
      if (view.props.autoFocus) focus(view);
    },
    updated(view, previous) {
      const { text = '', mostRecentEventCount = 0 } = view.props;
      if (text !== (previous.text ?? '') && isCurrent(view, mostRecentEventCount)) write(view, text);
    },
    laidOut: reportContentSize,
    unmounted: blur,
    tapped: focus,
    commands: {
      focus,
      blur,
      setTextAndSelection(view, eventCount, text) {
        if (text != null && isCurrent(view, eventCount)) write(view, text);
      },
    },
  };

  return {
    modules: { KeyboardObserver: { ...emitter } },
    views: {
      RCTSinglelineTextInputView: input,
      RCTMultilineTextInputView: input,
      AndroidTextInput: { ...input, style: themePadding },
    },
    controls: {
      /** Types on the keyboard, at the end of the focused field. */
      async typeText({ text }) {
        let view = focusedField();
        for (const key of [...text]) {
          // The app may move the focus as keys arrive, as it does along the boxes of a code.
          view = focusedField();
          if (key === '\n') pressEnter(view);
          else press(view, key, view.state.text + key);
          await delivered();
        }
        return view.state.text;
      },
    },
  };
};
