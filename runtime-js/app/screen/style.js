'use strict';

/**
 * One value of a style prop, without the cost of flattening it.
 * @param {any} style
 * @param {string} name
 * @returns {any}
 */
function styleValue(style, name) {
  if (!Array.isArray(style)) return style ? style[name] : undefined;
  for (let i = style.length - 1; i >= 0; i--) {
    const value = styleValue(style[i], name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/**
 * @param {Fiber} fiber
 * @param {string} name
 */
const styleOf = (fiber, name) => styleValue(fiber.memoizedProps?.style, name);

/**
 * What an animation has set behind React's back. Only the headless host can tell.
 * @param {Fiber} host
 * @param {string} name
 */
const animatedStyleOf = (host, name) =>
  globalThis.__rnmcpHeadless?.animatedPropsOf(host.stateNode?.node)?.[name];

module.exports = { animatedStyleOf, styleOf, styleValue };
