// Accessibility settings: all of them are off.

/** @import { StandIn } from '../../types' */

const IOS_SETTINGS = [
  'BoldText',
  'Grayscale',
  'InvertColors',
  'ReduceMotion',
  'DarkerSystemColors',
  'PrefersCrossFadeTransitions',
  'ReduceTransparency',
  'VoiceOver',
].map((name) => `getCurrent${name}State`);
const ANDROID_SETTINGS = [
  'ReduceMotion',
  'InvertColors',
  'HighTextContrast',
  'TouchExploration',
  'AccessibilityService',
  'Grayscale',
].map((name) => `is${name}Enabled`);

/** @type {StandIn} */
module.exports = ({ device, defer, inert }) => {
  const answerOff = (/** @type {Function} */ done) => defer(() => done(false));
  const manager = (/** @type {string[]} */ settings) => ({
    ...Object.fromEntries(settings.map((name) => [name, answerOff])),
    ...inert('setAccessibilityFocus', 'announceForAccessibility', 'announceForAccessibilityWithOptions'),
    getRecommendedTimeoutMillis: (/** @type {number} */ ms, /** @type {Function} */ done) =>
      defer(() => done(ms)),
  });
  const isIos = device.platform === 'ios';
  return {
    modules: {
      AccessibilityManager: isIos ? manager(IOS_SETTINGS) : null,
      AccessibilityInfo: isIos ? null : manager(ANDROID_SETTINGS),
    },
  };
};
