'use strict';

// The kinds of native view that mean something to us, by the names that React Native and
// react-native-screens give them on either platform.

/** @typedef {'text' | 'span' | 'input' | 'switch' | 'scroller' | 'image' | 'spinner' | 'modal' | 'refresh' | 'screen' | 'header' | 'tab' | 'gestureButton'} ViewKind */

/** @type {Record<ViewKind, string[]>} */
const NAMES = {
  text: ['RCTText', 'RCTSelectableText'],
  span: ['RCTVirtualText'],
  input: ['RCTSinglelineTextInputView', 'RCTMultilineTextInputView', 'AndroidTextInput'],
  switch: ['RCTSwitch', 'Switch', 'AndroidSwitch'],
  scroller: ['RCTScrollView', 'AndroidHorizontalScrollView'],
  image: [
    'RCTImageView',
    'ViewManagerAdapter_ExpoImage',
    'FastImageView',
    'RNSVGSvgView',
    'RNSVGSvgViewAndroid',
  ],
  spinner: ['RCTActivityIndicatorView', 'ActivityIndicatorView', 'AndroidProgressBar'],
  modal: ['RCTModalHostView', 'ModalHostView'],
  refresh: ['RCTRefreshControl', 'PullToRefreshView', 'AndroidSwipeRefreshLayout'],
  screen: ['RNSScreen', 'RNSModalScreen'],
  header: ['RNSScreenStackHeaderConfig'],
  tab: ['RNSTabsScreenIOS', 'RNSTabsScreenAndroid', 'RNSTabsScreen', 'RNSBottomTabsScreen'],
  gestureButton: ['RNGestureHandlerButton'],
};

/** @type {Map<unknown, ViewKind>} */
const kinds = new Map();
for (const kind of /** @type {ViewKind[]} */ (Object.keys(NAMES))) {
  for (const name of NAMES[kind]) kinds.set(name, kind);
}

/** @param {Fiber} fiber */
const kindOf = (fiber) => kinds.get(fiber.type);

/** @param {ViewKind} kind */
const viewNames = (kind) => NAMES[kind];

module.exports = { kindOf, viewNames };
