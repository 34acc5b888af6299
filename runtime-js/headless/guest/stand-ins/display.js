// The screen: its size and orientation, dark mode, and the status bar.

/** @import { Props, StandIn } from '../../types' */

const ORIENTATIONS = ['portrait', 'landscape-left', 'upside-down', 'landscape-right'];

/** @type {StandIn} */
module.exports = (native) => {
  const { device, mounted, defer, emit, emitter, inert, announce, colorScheme } = native;
  const statusBar = { style: 'default', hidden: false };
  native.on('paint', (scene) => void (scene.statusBar = statusBar));

  function dimensions() {
    const { width, height, scale, fontScale } = device;
    return { window: { width, height, scale, fontScale }, screen: { width, height, scale, fontScale } };
  }

  /** The host keeps the device, so that it outlives a reload. @param {Props} change */
  const changeDevice = async (change) =>
    void Object.assign(device, await native.request('changeDevice', change));

  /** @param {Props} change */
  async function changeScreen(change) {
    await changeDevice(change);
    mounted.forEach((view) => (view.standIn.style || !view.parent) && native.invalidate(view));
    emit('didUpdateDimensions', dimensions());
    announce('screenChanged', null);
    return native.delivered();
  }

  /** @param {() => unknown} change */
  async function changeScheme(change) {
    const before = colorScheme();
    await change();
    if (colorScheme() !== before) emit('appearanceChanged', { colorScheme: colorScheme() });
    return native.delivered();
  }

  const barConstants = () => ({ HEIGHT: device.insets.top, DEFAULT_BACKGROUND_COLOR: 0 });
  return {
    modules: {
      DeviceInfo: { getConstants: () => ({ Dimensions: dimensions(), isIPhoneX_deprecated: true }) },
      Appearance: {
        ...emitter,
        getColorScheme: colorScheme,
        setColorScheme: (/** @type {string} */ scheme) =>
          void changeScheme(
            () => (device.appScheme = scheme === 'light' || scheme === 'dark' ? scheme : undefined),
          ),
      },
      StatusBarManager: {
        ...emitter,
        ...barConstants(),
        getConstants: barConstants,
        getHeight: (/** @type {Function} */ done) => defer(() => done({ height: device.insets.top })),
        getVerticalBarEdge: () => null,
        setStyle: (/** @type {string} */ style) => void (statusBar.style = style),
        setHidden: (/** @type {boolean} */ hidden) => void (statusBar.hidden = hidden),
        ...inert('setColor', 'setTranslucent', 'setNetworkActivityIndicatorVisible'),
      },
    },
    controls: {
      screen() {
        const { width, height, scale, orientation, insets } = device;
        return { width, height, scale, orientation, insets };
      },
      rotate({ orientation }) {
        if (!ORIENTATIONS.includes(orientation))
          throw new Error(`The orientation must be one of ${ORIENTATIONS.join(', ')}.`);
        return changeScreen({ orientation });
      },
      resize({ width, height }) {
        if (!(width > 0 && height > 0)) throw new Error('The width and the height must be above 0.');
        return changeScreen({ upright: { width, height } });
      },
      appearance: ({ scheme }) =>
        changeScheme(() => changeDevice({ colorScheme: scheme === 'dark' ? 'dark' : 'light' })),
    },
  };
};
