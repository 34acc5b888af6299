// React Native's colours, as a canvas takes them.

/** @import { Colour, Gradient } from '../../drawing' */

/** The commonest of UIKit's named colours, light and dark. @type {Map<string, string[]>} */
const NAMED = new Map(
  Object.entries({
    label: ['#000', '#fff'],
    secondaryLabel: ['#3c3c4399', '#ebebf599'],
    tertiaryLabel: ['#3c3c434d', '#ebebf54d'],
    placeholderText: ['#3c3c434d', '#ebebf54d'],
    separator: ['#3c3c434a', '#54545899'],
    opaqueSeparator: ['#c6c6c8', '#38383a'],
    link: ['#007aff', '#0984ff'],
    systemBackground: ['#fff', '#000'],
    secondarySystemBackground: ['#f2f2f7', '#1c1c1e'],
    tertiarySystemBackground: ['#fff', '#2c2c2e'],
    systemGroupedBackground: ['#f2f2f7', '#000'],
    secondarySystemGroupedBackground: ['#fff', '#1c1c1e'],
    systemFill: ['#78788033', '#7878805c'],
    systemBlue: ['#007aff', '#0a84ff'],
    systemGreen: ['#34c759', '#30d158'],
    systemIndigo: ['#5856d6', '#5e5ce6'],
    systemOrange: ['#ff9500', '#ff9f0a'],
    systemPink: ['#ff2d55', '#ff375f'],
    systemPurple: ['#af52de', '#bf5af2'],
    systemRed: ['#ff3b30', '#ff453a'],
    systemTeal: ['#30b0c7', '#40c8e0'],
    systemYellow: ['#ffcc00', '#ffd60a'],
    systemGray: ['#8e8e93', '#8e8e93'],
    systemGray5: ['#e5e5ea', '#2c2c2e'],
    systemGray6: ['#f2f2f7', '#1c1c1e'],
  }),
);
// Android's resources and theme attributes, by the part of the name that tells their role.
/** @type {[RegExp, string][]} */
const ANDROID_ROLES = [
  [/text|foreground|on_?(surface|background)/i, 'label'],
  [/background|surface/i, 'systemBackground'],
  [/accent|primary|blue/i, 'systemBlue'],
];
const UNKNOWN = '#8e8e93';
const BLACK = 0xff000000;

/** @param {string[]} names In order of preference. @param {boolean} isDark */
function namedColour(names, isDark) {
  for (const name of names) {
    const role = /^[?@]/.test(name)
      ? ANDROID_ROLES.find(([part]) => part.test(name))?.[1]
      : name.replace(/Color$/, '');
    const pair = NAMED.get(role ?? '');
    if (pair) return pair[Number(isDark)];
  }
  return UNKNOWN;
}

/** Null where there is nothing to see. @param {Colour | null | undefined} colour @param {boolean} isDark @returns {string | null} */
function cssColour(colour, isDark) {
  if (colour == null || typeof colour === 'string') return colour ?? null;
  if (typeof colour === 'number') {
    const [alpha, ...channels] = [24, 16, 8, 0].map((shift) => (colour >>> shift) & 255);
    return alpha === 0 ? null : `rgba(${channels},${alpha / 255})`;
  }
  if (colour.dynamic) return cssColour(isDark ? colour.dynamic.dark : colour.dynamic.light, isDark);
  if (colour.space) return `rgba(${[colour.r, colour.g, colour.b].map((part) => part * 255)},${colour.a})`;
  return namedColour(colour.semantic ?? colour.resource_paths ?? [], isDark);
}

/** @param {any} gradient A canvas's. @param {Pick<Gradient, 'colors' | 'locations'>} stops @param {boolean} isDark */
function withStops(gradient, { colors, locations }, isDark) {
  colors.forEach((colour, index) => {
    const at = locations?.[index] ?? index / Math.max(1, colors.length - 1);
    // A transparent stop keeps its hue, which shows on the way to it.
    const clear = typeof colour === 'number' ? `#${colour.toString(16).padStart(6, '0')}00` : 'transparent';
    gradient.addColorStop(Math.min(1, Math.max(0, at)), cssColour(colour, isDark) ?? clear);
  });
  return gradient;
}

module.exports = { BLACK, cssColour, withStops };
