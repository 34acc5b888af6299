// The arithmetic of native-driven Animated: what a node is worth, and where and when an animation ends.

/** @import { Props } from '../types' */
/** @typedef {(tag: number) => any} Read */

const { FRAME_MS } = require('./timers');

const MAX_SPRING_MS = 10_000;

/** @param {Props} node @param {number} input */
function interpolate({ inputRange, outputRange, outputType, extrapolateLeft, extrapolateRight }, input) {
  let at = 0;
  while (at < inputRange.length - 2 && inputRange[at + 1] < input) at++;
  const [low, high] = [inputRange[at], inputRange[at + 1]];
  const [from, to] = [outputRange[at], outputRange[at + 1]];
  const beyond = input < low ? extrapolateLeft : input > high ? extrapolateRight : 'extend';
  if (beyond === 'identity') return input;
  const exact = high === low ? Number(input > low) : (input - low) / (high - low);
  const share = beyond === 'clamp' || outputType === 'color' ? Math.max(0, Math.min(1, exact)) : exact;
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => (a === b ? a : a + (b - a) * share);
  if (outputType === 'color')
    return color([24, 16, 8, 0].map((bit) => mix((from >>> bit) & 255, (to >>> bit) & 255)));
  return typeof from === 'number' ? mix(from, to) : share < 0.5 ? from : to;
}

/** @param {number[]} channels Alpha, red, green, blue. */
function color(channels) {
  return channels.reduce((sum, channel) => sum * 256 + Math.round(channel), 0);
}

/** @param {(a: number, b: number) => number} operate @returns {(node: Props, read: Read) => number} */
const folding = (operate) => (node, read) => node.input.map(read).reduce(operate);

/** A style's entries become props, as Fabric has them. @param {Record<string, number>} tags @param {Read} read */
function readAll(tags, read) {
  /** @type {Props} */
  const props = {};
  for (const name in tags)
    Object.assign(props, name === 'style' ? read(tags[name]) : { [name]: read(tags[name]) });
  return props;
}

/** @param {any} value @param {Read} read @returns {unknown} */
function readWithin(value, read) {
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => readWithin(item, read));
  if ('nodeTag' in value) return read(value.nodeTag);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, readWithin(item, read)]));
}

/** @type {Record<string, ((node: Props, read: Read) => unknown) | undefined>} */
const KINDS = {
  value: (node) => node.value + (node.offset ?? 0),
  interpolation: (node, read) => interpolate(node, read(node.parent)),
  addition: folding((a, b) => a + b),
  subtraction: folding((a, b) => a - b),
  multiplication: folding((a, b) => a * b),
  division: folding((a, b) => a / b),
  modulus: ({ input, modulus }, read) => ((read(input) % modulus) + modulus) % modulus,
  diffclamp(node, read) {
    const input = read(node.input);
    node.value = Math.max(node.min, Math.min(node.max, (node.value ?? 0) + input - (node.lastInput ?? 0)));
    node.lastInput = input;
    return node.value;
  },
  color: ({ r, g, b, a }, read) => color([read(a) * 255, read(r), read(g), read(b)]),
  transform: (node, read) =>
    node.transforms.map((/** @type {Props} */ step) => ({
      [step.property]: step.type === 'animated' ? read(step.nodeTag) : step.value,
    })),
  object: (node, read) => readWithin(node.value, read),
  style: (node, read) => readAll(node.style, read),
  props: (node, read) => readAll(node.props, read),
};

/** @param {Map<number, Props>} nodes @param {number} tag @returns {any} */
function valueOf(nodes, tag) {
  const node = nodes.get(tag);
  return node ? KINDS[node.type]?.(node, (input) => valueOf(nodes, input)) : 0;
}

/** @param {Props} config @param {number} from */
function courseOf(config, from) {
  if (config.type === 'frames')
    return { value: config.toValue, durationMs: (config.frames.length - 1) * FRAME_MS };
  if (config.type === 'decay') {
    const friction = 1 - config.deceleration;
    // It ends when a frame moves it by less than 0.1.
    const durationMs = Math.max(0, Math.log((Math.abs(config.velocity) * FRAME_MS) / 0.1) / friction);
    return { value: from + config.velocity / friction, durationMs };
  }
  // A spring rests once the slower of its two modes has died down.
  const damping = config.damping / (2 * config.mass);
  const rate = damping - Math.sqrt(Math.max(0, damping ** 2 - config.stiffness / config.mass));
  const decays = Math.log(Math.abs(config.toValue - from) / config.restDisplacementThreshold);
  return {
    value: config.toValue,
    durationMs: Math.min(MAX_SPRING_MS, Math.max(0, (1000 * decays) / rate) || 0),
  };
}

module.exports = { valueOf, courseOf };
