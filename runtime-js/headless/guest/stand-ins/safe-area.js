// react-native-safe-area-context, and React Native's own SafeAreaView.

/** @import { Props, StandIn, View } from '../../types' */

const SIDES = /** @type {const} */ (['top', 'right', 'bottom', 'left']);

/** @type {StandIn} */
module.exports = ({ device, mounted, on, raise, defer, boxOf, invalidate, setState }) => {
  /** How far the notch and the system's bars reach into a view. @param {View} view */
  function metricsOf(view) {
    const frame = boxOf(view, { transforms: false, scrolling: false });
    if (!frame) return null;
    const gaps = {
      top: frame.y,
      left: frame.x,
      right: device.width - frame.x - frame.width,
      bottom: device.height - frame.y - frame.height,
    };
    const reach = SIDES.map((side) => [side, Math.max(0, device.insets[side] - Math.max(0, gaps[side]))]);
    return { frame, insets: Object.fromEntries(reach) };
  }

  /** @param {View} view @param {Props} insets */
  function spacing({ props }, insets) {
    const kind = props.mode === 'margin' ? 'margin' : 'padding';
    /** @type {Props} */
    const style = {};
    for (const side of SIDES) {
      const edge = props.edges?.[side] ?? 'additive';
      if (edge === 'off') continue;
      const name = kind + side[0].toUpperCase() + side.slice(1);
      const axis = side === 'top' || side === 'bottom' ? 'Vertical' : 'Horizontal';
      const own = Number(props[name] ?? props[kind + axis] ?? props[kind]) || 0;
      style[name] = edge === 'maximum' ? Math.max(own, insets[side]) : own + insets[side];
    }
    return style;
  }

  /** @param {View} view */
  function providedInsets(view) {
    let provider = view.parent;
    while (provider && provider.name !== 'RNCSafeAreaProvider') provider = provider.parent;
    return provider?.state.insets ?? device.insets;
  }

  /** The views whose style comes from their provider's insets. @type {Set<View>} */
  const followers = new Set();
  // A turn from one side to the other moves no frame, and may still change the insets.
  on('screenChanged', () => mounted.forEach((view) => view.state.insets && view.standIn.laidOut?.(view)));

  const window = { x: 0, y: 0, width: device.width, height: device.height };
  return {
    modules: {
      RNCSafeAreaContext: {
        getConstants: () => ({ initialWindowMetrics: { frame: window, insets: device.insets } }),
      },
    },
    views: {
      RNCSafeAreaProvider: {
        laidOut: (view) =>
          defer(() => {
            const metrics = metricsOf(view);
            if (!metrics) return;
            setState(view, { insets: metrics.insets });
            followers.forEach(invalidate);
            raise(view, 'topInsetsChange', metrics);
          }),
      },
      RNCSafeAreaView: {
        style: (view) => spacing(view, providedInsets(view)),
        mounted: (view) => void followers.add(view),
        unmounted: (view) => void followers.delete(view),
      },
      RCTSafeAreaView: {
        style: (view) => spacing(view, view.state.insets ?? { top: 0, right: 0, bottom: 0, left: 0 }),
        laidOut: (view) => defer(() => setState(view, { insets: metricsOf(view)?.insets })),
      },
    },
  };
};
