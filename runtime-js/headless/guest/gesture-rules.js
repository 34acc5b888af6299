// When each kind of react-native-gesture-handler's gestures succeeds or fails, for one finger.

/** @import { Props } from '../types' */
/** @typedef {InstanceType<typeof import('./gesture-contest').Attempt>} Attempt */
/** @typedef {Partial<Record<'down' | 'move' | 'up', (attempt: Attempt, config: Props) => void>>} Rule */

const { device } = require('./native');

const SLOP = 10;
const FLING = { distance: 30, ms: 800, right: 1, left: 2, up: 4, down: 8 };

/** @param {Attempt} attempt */
const distanceOf = ({ translation }) => Math.hypot(translation.x, translation.y);

/** @param {Attempt} attempt @param {Props} config @param {'active' | 'fail'} kind */
function isPastOffset({ translation: { x, y } }, config, kind) {
  const limit = (/** @type {string} */ name) => config[`${kind}Offset${name}`] ?? NaN;
  return x < limit('XStart') || x > limit('XEnd') || y < limit('YStart') || y > limit('YEnd');
}

/** @param {Attempt} attempt */
const endIfActive = (attempt) => (attempt.isActive ? attempt.succeed() : attempt.fail());

/** @param {Attempt} attempt */
const isOnButton = ({ view }) => view.name === 'RNGestureHandlerButton';

/** Gestures for two fingers or a mouse have none, and never begin. @type {Record<string, Rule | undefined>} */
const RULES = {
  TapGestureHandler: {
    down: (attempt, { maxDurationMs = 500 }) => attempt.after(maxDurationMs, attempt.fail),
    move(attempt, { maxDist, maxDeltaX, maxDeltaY }) {
      const { x, y } = attempt.translation;
      if (distanceOf(attempt) > maxDist || Math.abs(x) > maxDeltaX || Math.abs(y) > maxDeltaY) attempt.fail();
    },
    up(attempt, { numberOfTaps = 1, maxDelayMs = 200 }) {
      if (++attempt.taps >= numberOfTaps) attempt.succeed();
      else attempt.after(maxDelayMs, attempt.fail);
    },
  },
  LongPressGestureHandler: {
    down: (attempt, { minDurationMs = 500 }) => attempt.after(minDurationMs, attempt.activate),
    move: (attempt, { maxDist = SLOP }) => void (distanceOf(attempt) > maxDist && attempt.fail()),
    up: endIfActive,
  },
  PanGestureHandler: {
    down(attempt, { activateAfterLongPress, minDist, minPointers }) {
      if (minPointers > 1) attempt.fail();
      else if (activateAfterLongPress > 0) attempt.after(activateAfterLongPress, attempt.activate);
      else if (minDist === 0) attempt.activate();
    },
    move(attempt, config) {
      if (attempt.isActive) return;
      const hasOffsets = Object.keys(config).some(
        (name) => name.startsWith('activeOffset') && config[name] != null,
      );
      const isFarEnough = distanceOf(attempt) >= (config.minDist ?? (hasOffsets ? Infinity : SLOP));
      if (isPastOffset(attempt, config, 'fail')) attempt.fail();
      else if (config.activateAfterLongPress > 0) void (distanceOf(attempt) > SLOP && attempt.fail());
      else if (isFarEnough || isPastOffset(attempt, config, 'active')) attempt.activate();
    },
    up: endIfActive,
  },
  FlingGestureHandler: {
    down: (attempt, { numberOfPointers }) =>
      numberOfPointers > 1 ? attempt.fail() : attempt.after(FLING.ms, attempt.fail),
    move(attempt, { direction = FLING.right }) {
      const { x, y } = attempt.translation;
      const way =
        Math.abs(x) > Math.abs(y) ? (x > 0 ? FLING.right : FLING.left) : y > 0 ? FLING.down : FLING.up;
      if (distanceOf(attempt) > FLING.distance && way & direction) attempt.succeed();
    },
    up: (attempt) => attempt.fail(),
  },
  // Around a list or a field it only takes part in relations: the view does its own work.
  NativeViewGestureHandler: {
    down: (attempt) => void (isOnButton(attempt) && device.platform === 'ios' && attempt.highlight()),
    up: (attempt) => (isOnButton(attempt) && attempt.isInside ? attempt.succeed() : attempt.fail()),
  },
  ManualGestureHandler: { up: (attempt) => void (attempt.isActive || attempt.fail()) },
};

module.exports = { RULES };
