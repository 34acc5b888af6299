// What the system says about itself: version, screen, language, appearance.

/** @import { Functions, StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, options, defer, emit, inert, emitter }) => {
  const { reactNativeVersion } = options;
  const system =
    device.platform === 'ios'
      ? { osVersion: '18.0', systemName: 'iOS', interfaceIdiom: 'phone', forceTouchAvailable: false }
      : {
          Version: 35,
          Release: '15',
          Serial: 'unknown',
          Fingerprint: 'rnmcp/headless',
          Model: 'Headless',
          Brand: 'rnmcp',
          Manufacturer: 'rnmcp',
          uiMode: 'normal',
        };

  function dimensions() {
    const { width, height, scale, fontScale } = device;
    return { window: { width, height, scale, fontScale }, screen: { width, height, scale, fontScale } };
  }

  /** Libraries read constants both ways. @param {object} values */
  const constants = (values) => ({ ...values, getConstants: () => values });

  /** What the app chose over the system's scheme. @type {string | null} */
  let chosenScheme = null;
  const getColorScheme = () => chosenScheme ?? device.colorScheme;

  /** @type {Record<string, unknown>} */
  const settings = { AppleLocale: 'en_US', AppleLanguages: ['en-US'] };

  /** @type {Record<string, Functions>} */
  const modules = {
    // With isTesting, React Native would drop LogBox and stop forwarding logs.
    PlatformConstants: constants({ ...system, reactNativeVersion, isTesting: false }),
    DeviceInfo: { getConstants: () => ({ Dimensions: dimensions(), isIPhoneX_deprecated: true }) },
    I18nManager: {
      ...constants({ isRTL: false, doLeftAndRightSwapInRTL: true, localeIdentifier: 'en_US' }),
      ...inert('allowRTL', 'forceRTL', 'swapLeftAndRightInRTL'),
    },
    SettingsManager: {
      ...constants({ settings }),
      setValues: (values) => void Object.assign(settings, values),
      deleteValues: (keys) => keys.forEach((/** @type {string} */ key) => delete settings[key]),
    },
    Appearance: {
      ...emitter,
      getColorScheme,
      setColorScheme(scheme) {
        chosenScheme = scheme === 'light' || scheme === 'dark' ? scheme : null;
        emit('appearanceChanged', { colorScheme: getColorScheme() });
      },
    },
    AppState: {
      ...emitter,
      ...constants({ initialAppState: 'active' }),
      getCurrentAppState: (done) => defer(() => done({ app_state: 'active' })),
    },
    StatusBarManager: {
      ...emitter,
      ...constants({ HEIGHT: device.insets.top, DEFAULT_BACKGROUND_COLOR: 0 }),
      getHeight: (done) => defer(() => done({ height: device.insets.top })),
      ...inert('setStyle', 'setHidden', 'setColor', 'setTranslucent', 'setNetworkActivityIndicatorVisible'),
    },
    DeviceEventManager: inert('invokeDefaultBackPressHandler'),
    SoundManager: inert('playTouchSound'),
    Vibration: inert('vibrate', 'vibrateByPattern', 'cancel'),
  };
  return { modules };
};
