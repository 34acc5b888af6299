// What the system says about itself: its version, language and settings.

/** @import { Functions, StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, options, inert, openStore, reportMissing }) => {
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

  const store = openStore('Settings');
  const settings = {
    AppleLocale: 'en_US',
    AppleLanguages: ['en-US'],
    ...Object.fromEntries(store.keys().map((key) => [key, JSON.parse(String(store.get(key)))])),
  };

  /** @type {Record<string, Functions>} */
  const modules = {
    // With isTesting, React Native would drop LogBox and stop forwarding logs.
    PlatformConstants: constants({ ...system, reactNativeVersion, isTesting: false }),
    I18nManager: {
      ...constants({ isRTL: false, doLeftAndRightSwapInRTL: true, localeIdentifier: 'en_US' }),
      ...inert('allowRTL', 'swapLeftAndRightInRTL'),
      forceRTL: (isForced) => void (isForced && reportMissing('I18nManager.forceRTL')),
    },
    SettingsManager: {
      ...constants({ settings }),
      setValues(values) {
        for (const key in values) store.put(key, values[key] == null ? null : JSON.stringify(values[key]));
      },
      deleteValues: (keys) => keys.forEach((/** @type {string} */ key) => store.put(key, null)),
    },
    SoundManager: inert('playTouchSound'),
    Vibration: inert('vibrate', 'vibrateByPattern', 'cancel'),
  };
  return { modules };
};
