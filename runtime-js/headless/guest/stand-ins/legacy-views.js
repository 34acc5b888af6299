// Views that a library declares with requireNativeComponent, whose props only their native half knows.

/** @import { StandIn } from '../../types' */

const VIEW_PROPS = ['testID', 'nativeID', 'onLayout', 'pointerEvents', 'hitSlop'];

function configOf() {
  // With no answer, rendering the view throws. Other callers ask in order to choose a fallback.
  const isRendering = /getViewManagerConfig.*\n.*getNativeComponentAttributes/.test(new Error().stack ?? '');
  const NativeProps = Object.fromEntries(VIEW_PROPS.map((name) => [name, 'any']));
  return isRendering ? { NativeProps, Commands: {} } : undefined;
}

/** @type {StandIn} */
module.exports = () => ({
  globals: {
    RN$LegacyInterop_UIManager_getConstants: () => new Proxy({}, { get: configOf }),
    RN$LegacyInterop_UIManager_getConstantsForViewManager: () => null,
  },
});
