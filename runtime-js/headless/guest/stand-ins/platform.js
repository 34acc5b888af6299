// What the system says about itself: its version, language and settings.

/** @import { Functions, StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, options, inert }) => {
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
          forceTouchAvailable: undefined,
        };

  /** Libraries read constants both ways. @param {object} values */
  const constants = (values) => ({ ...values, getConstants: () => values });

  /** @type {Record<string, unknown>} */
  const settings = { AppleLocale: 'en_US', AppleLanguages: ['en-US'] };

  /** @type {Record<string, Functions>} */
  const modules = {
    // With isTesting, React Native would drop LogBox and stop forwarding logs.
    PlatformConstants: constants({ ...system, reactNativeVersion, isTesting: false }),
    I18nManager: {
      ...constants({ isRTL: false, doLeftAndRightSwapInRTL: true, localeIdentifier: 'en_US' }),
      ...inert('allowRTL', 'forceRTL', 'swapLeftAndRightInRTL'),
    },
    SettingsManager: {
      ...constants({ settings }),
      setValues: (values) => void Object.assign(settings, values),
      deleteValues: (keys) => keys.forEach((/** @type {string} */ key) => delete settings[key]),
    },
    SoundManager: inert('playTouchSound'),
    Vibration: inert('vibrate', 'vibrateByPattern', 'cancel'),
  };
  return { modules };
};
