// TextInput, its focus, and the keyboard that comes with it.

/** @import { StandIn, View, ViewStandIn } from '../../types' */

// Of the window's height, as on a phone held upright, with the row of suggestions.
const KEYBOARD_SHARE = 0.395;
const KEYBOARD_MS = 250;

/** @type {StandIn} */
module.exports = ({ device, emit, emitter, raise, setState }) => {
  const isIos = device.platform === 'ios';
  /** @type {View | null} */
  let focused = null;
  let isKeyboardUp = false;

  /** @param {boolean} isUp */
  function keyboardFrame(isUp) {
    const height = Math.round(device.height * KEYBOARD_SHARE);
    const screenY = device.height - (isUp ? height : 0);
    return { screenX: 0, screenY, width: device.width, height: isUp || isIos ? height : 0 };
  }

  function moveKeyboard() {
    const isUp = focused !== null && focused.props.showSoftInputOnFocus !== false;
    if (isUp === isKeyboardUp) return;
    isKeyboardUp = isUp;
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
    if (view === focused) return;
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
    moveKeyboard();
  }

  const focus = (/** @type {View} */ view) => void (view.props.editable !== false && moveFocus(view));
  const blur = (/** @type {View} */ view) => void (view === focused && moveFocus(null));

  /** Text that JavaScript wrote before it heard of the last keystroke is dropped. @param {View} view @param {number} count */
  const isCurrent = ({ state }, count) => (isIos ? count === state.eventCount : count >= state.eventCount);

  /** @type {ViewStandIn} */
  const input = {
    mounted(view) {
      setState(view, { text: view.props.text ?? '', eventCount: 0 });
      if (view.props.autoFocus) focus(view);
    },
    updated(view, previous) {
      const { text = '', mostRecentEventCount = 0 } = view.props;
      if (text !== (previous.text ?? '') && isCurrent(view, mostRecentEventCount)) setState(view, { text });
    },
    unmounted: blur,
    tapped: focus,
    commands: {
      focus,
      blur,
      setTextAndSelection(view, eventCount, text) {
        if (text != null && isCurrent(view, eventCount)) setState(view, { text });
      },
    },
  };

  return {
    modules: { KeyboardObserver: { ...emitter } },
    views: { RCTSinglelineTextInputView: input, RCTMultilineTextInputView: input, AndroidTextInput: input },
    controls: {
      /** Types on the keyboard, at the end of the focused field. */
      typeText({ text }) {
        if (!focused) throw new Error('No text field has the focus. Tap one first.');
        const { state, props } = focused;
        setState(focused, {
          text: (state.text + text).slice(0, props.maxLength),
          eventCount: state.eventCount + 1,
        });
        report(focused, 'topChange');
        return state.text;
      },
    },
  };
};
