'use strict';

const { FRAME_MS, delay } = require('../clock');
const { isHost, livePropsOf } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { alertButtonFor } = require('../screen/alert');
const { checkedState, isPressable, isSelectedTab, tabBarOf } = require('../screen/traits');
const { kindOf } = require('../screen/views');
const { BY_TOUCH, actOn, isNativeGesture } = require('./aim');
const { ignorePressFeedback } = require('./animations');
const { tapIfBackButton } = require('./back');
const { createEvent, emit, runHandler } = require('./events');
const { putFinger } = require('./finger');
const { beginAction } = require('./settle');

const BETWEEN_TAPS_MS = 50;
const LONG_PRESS_MS = 500;
const MAX_WRAPPERS = 30;

/** @param {TreeNode} tab */
function selectTab(tab) {
  const bar = tabBarOf(tab)?.fiber;
  const { screenKey, tabKey } = tab.fiber.memoizedProps;
  if (!bar) return;
  emit(bar, 'onNativeFocusChange', { tabKey: tabKey ?? screenKey, screenKey });
  emit(bar, 'onTabSelected', {
    selectedScreenKey: screenKey,
    provenance: (bar.memoizedProps.navStateRequest?.baseProvenance ?? 0) + 1,
    isRepeated: isSelectedTab(tab),
    hasTriggeredSpecialEffect: false,
    actionOrigin: 'user',
  });
}

/**
 * react-native-gesture-handler recognises its buttons' touches natively, so the way in is their own prop.
 * @param {TreeNode} button
 * @param {number} holdMs
 */
function pressGestureButton(button, holdMs) {
  /** @type {Props | null} */
  let props = null;
  let hops = 0;
  // The outermost wrapper has the app's own callbacks.
  nearest(button.parent, ({ fiber }) => {
    if (fiber.memoizedProps?.onPress || fiber.memoizedProps?.onLongPress) props = fiber.memoizedProps;
    return isHost(fiber) ? !/Gesture/.test(fiber.type) : ++hops > MAX_WRAPPERS;
  });
  const { onPress, onLongPress, delayLongPress = LONG_PRESS_MS } = props ?? /** @type {Props} */ ({});
  const handler = onLongPress && holdMs >= delayLongPress ? onLongPress : onPress;
  if (handler) runHandler(() => handler(createEvent(button.fiber, {})));
  return Boolean(handler);
}

/**
 * @param {import('./aim').Aim} aim
 * @param {number} holdMs
 * @returns {Promise<boolean>} whether anything took the touch
 */
async function press({ control, touched, point }, holdMs) {
  const kind = control && kindOf(control.fiber);
  if (control && kind === 'tab') return (selectTab(control), true);
  if (control && kind === 'gestureButton') return pressGestureButton(control, holdMs);
  ignorePressFeedback(touched);
  const finger = putFinger(touched, point);
  // One more turn of the timers, so that a hold as long as the long-press delay is a long press.
  await delay(holdMs > 0 ? holdMs + FRAME_MS : 0);
  finger.lift();
  if (control && kind === 'switch') {
    const props = livePropsOf(control.fiber);
    emit(control.fiber, 'onChange', {
      value: !checkedState({ ...control.fiber, memoizedProps: props ?? {} }),
    });
  }
  return finger.isHeard();
}

/**
 * What only the device can do with this touch.
 * @param {import('./aim').Aim} aim
 */
function nativeNeedOf({ control, touched }) {
  const first = nearest(touched, (node) => node.fiber === control?.fiber || isNativeGesture(node));
  if (first && first.fiber !== control?.fiber) return 'gesture';
  return !control && !/^(RCT|RNS|Android|RNCSafeArea)/.test(touched.fiber.type) ? 'view' : undefined;
}

/**
 * With `native` in the answer the touch has not been made: the caller makes it through the device.
 * @param {{target: Target, holdMs: number, count: number, native?: boolean}} params
 */
async function tap({ target, holdMs, count, native }) {
  const button = alertButtonFor(target);
  if (button) {
    const action = beginAction();
    return { action, element: button, preparations: [], taps: 1, native: 'alert', alertButton: button };
  }
  return (
    tapIfBackButton(target) ??
    actOn(target, BY_TOUCH, async (aim) => {
      const { control, touched } = aim;
      const isInJavaScriptOnly = control !== null && kindOf(control.fiber) === 'tab';
      const need = native && !isInJavaScriptOnly ? 'asked' : nativeNeedOf(aim);
      if (need) return { native: need };

      let isHeard = await press(aim, holdMs);
      let taps = 1;
      for (; taps < count; taps++) {
        await delay(BETWEEN_TAPS_MS);
        if (!livePropsOf((control ?? touched).fiber)) break;
        // A press may replace the label or the icon that it landed on.
        const under = control && !livePropsOf(touched.fiber) ? control : touched;
        isHeard = (await press({ ...aim, touched: under }, holdMs)) || isHeard;
      }
      return {
        taps,
        unheard: !isHeard,
        declined: !isHeard && control !== null && isPressable(control.fiber),
      };
    })
  );
}

module.exports = { tap };
