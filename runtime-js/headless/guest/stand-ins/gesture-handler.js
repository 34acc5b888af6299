// react-native-gesture-handler 2 and 3: finds the handlers under a finger, and carries their events to the app.

/** @import { Handler, Send } from '../gesture-contest' */
/** @import { Functions, Point, Props, StandIn, View } from '../../types' */

const { withAncestors } = require('../geometry');
const { Attempt, attempts, setGestureState } = require('../gesture-contest');
const { RULES } = require('../gesture-rules');
const { ui } = require('../ui-runtime');

const TO_WORKLET = 1;
const TO_ANIMATED = 2;
const DETECTOR = 'RNGestureHandlerDetector';

/** @param {View} view @param {Handler} handler @param {Point} point @param {typeof import('../native')} native */
function isWithinHitSlop(view, { config: { hitSlop } }, point, { boxOf }) {
  const box = hitSlop != null && boxOf(view);
  if (!box) return true;
  /** @param {number} at @param {number} size @param {string[]} names */
  function isOnAxis(at, size, [start, end, both, length]) {
    const slop = (/** @type {string} */ side) =>
      typeof hitSlop === 'number' ? hitSlop : (hitSlop[side] ?? hitSlop[both]);
    let [from, to] = [-(slop(start) ?? 0), size + (slop(end) ?? 0)];
    if (hitSlop[length] != null && slop(start) == null) from = to - hitSlop[length];
    else if (hitSlop[length] != null) to = from + hitSlop[length];
    return at >= from && at <= to;
  }
  return (
    isOnAxis(point.x - box.x, box.width, ['left', 'right', 'horizontal', 'width']) &&
    isOnAxis(point.y - box.y, box.height, ['top', 'bottom', 'vertical', 'height'])
  );
}

/** @type {StandIn} */
module.exports = (native) => {
  const { defer, emit, raise, inert, eventObservers } = native;
  /** @type {Map<number, Handler & { viewTag?: number, action?: number }>} */
  const handlers = new Map();
  let isFingerDown = false;
  // A single tap is reported only once a double tap has failed.
  native.on('isMoving', () => !isFingerDown && [...attempts.values()].some(({ wanted }) => wanted));

  /** For Reanimated and native Animated, and not for React. @param {View} view @param {string} type @param {Props} payload */
  const tellNative = (view, type, payload) =>
    eventObservers.forEach((observe) => observe(view, type, payload));

  /** @param {Handler & { action?: number }} handler @param {View} view @returns {Send} */
  const directly =
    ({ tag, action }, view) =>
    (kind, event, data) => {
      const payload = { handlerTag: tag, target: view.tag, ...data, ...event };
      const name = `GestureHandler${kind === 'StateChange' ? kind : 'Event'}`;
      if (action === TO_WORKLET || (action === TO_ANIMATED && kind === 'Event'))
        tellNative(view, `top${name}`, payload);
      else emit(`on${name}`, payload);
    };

  /** @param {Handler} handler @param {View} detector @returns {Send} */
  const throughDetector =
    ({ tag, config }, detector) =>
    (kind, event, handlerData) => {
      const payload = { handlerTag: tag, ...event, ...(handlerData && { handlerData }) };
      if (config.dispatchesReanimatedEvents)
        tellNative(detector, `topGestureHandlerReanimated${kind}`, payload);
      else
        raise(
          detector,
          `topGestureHandler${config.dispatchesAnimatedEvents && kind === 'Event' ? 'Animated' : ''}${kind}`,
          payload,
        );
    };

  /** Innermost first. @param {View} touched */
  function handlersAbove(touched) {
    const path = withAncestors(touched);
    return path.flatMap((view, depth) => {
      const attached = [...handlers.values()].filter(({ viewTag }) => viewTag === view.tag);
      const found = attached.map((handler) => ({ handler, view, send: directly(handler, view) }));
      if (view.name !== DETECTOR) return found;
      const { handlerTags, virtualChildren = [] } = view.props;
      for (const each of [...virtualChildren, { handlerTags, viewTag: path[depth - 1]?.tag }]) {
        const child = path.find(({ tag }) => tag === each.viewTag);
        for (const handler of (each.handlerTags ?? []).map((/** @type {number} */ tag) => handlers.get(tag)))
          if (child && handler) found.push({ handler, view: child, send: throughDetector(handler, view) });
      }
      return found;
    });
  }

  /** One may end another on the way. @param {(attempt: InstanceType<typeof Attempt>) => void} step */
  function forEachAttempt(step) {
    for (const attempt of [...attempts.values()])
      if (attempts.get(attempt.handler) === attempt) step(attempt);
  }

  /** @param {InstanceType<typeof Attempt>} attempt @param {'down' | 'move' | 'up'} phase */
  const judge = (attempt, phase) => RULES[attempt.handler.name]?.[phase]?.(attempt, attempt.handler.config);

  /** @type {Record<string, ((view: View, point: Point) => void) | undefined>} */
  const touches = {
    topTouchStart(touched, point) {
      isFingerDown = true;
      const found = handlersAbove(touched).filter(
        ({ handler, view }) =>
          RULES[handler.name] &&
          handler.config.enabled !== false &&
          isWithinHitSlop(view, handler, point, native),
      );
      forEachAttempt(
        (attempt) => void (found.some(({ handler }) => handler === attempt.handler) || attempt.fail()),
      );
      for (const { handler, view, send } of found) {
        const attempt = attempts.get(handler) ?? new Attempt(handler, view, send, point);
        attempt.start = attempt.point = point;
      }
      forEachAttempt((attempt) => attempt.reportTouch('down'));
      forEachAttempt((attempt) => judge(attempt, 'down'));
    },
    topTouchMove: (_view, point) =>
      forEachAttempt((attempt) => {
        attempt.follow(point);
        attempt.reportTouch('move');
        judge(attempt, 'move');
        attempt.reportMove();
      }),
    topTouchEnd() {
      isFingerDown = false;
      forEachAttempt((attempt) => {
        attempt.reportTouch('up');
        judge(attempt, 'up');
      });
    },
    topTouchCancel() {
      isFingerDown = false;
      forEachAttempt((attempt) => attempt.cancel());
    },
  };
  eventObservers.push((view, type, { pageX, pageY }) => {
    if (handlers.size > 0) touches[type]?.(view, { x: pageX, y: pageY });
  });

  /** @param {number} tag @param {Props} config */
  const configure = (tag, config) => void Object.assign(handlers.get(tag)?.config ?? {}, config);

  /** @param {number} tag @param {Props} config */
  function replaceConfig(tag, config) {
    const handler = handlers.get(tag);
    if (!handler) return;
    const { waitFor, simultaneousHandlers, blocksHandlers } = handler.config;
    handler.config = { waitFor, simultaneousHandlers, blocksHandlers, ...config };
  }

  /** Since release 3 a button may have a handler of its own, and report presses. @param {View} view */
  function pressButton(view) {
    const box = native.boxOf(view);
    if (!box || view.props.handlerTag == null || view.props.enabled === false) return;
    const [x, y] = [box.width / 2, box.height / 2];
    const press = {
      x,
      y,
      absoluteX: box.x + x,
      absoluteY: box.y + y,
      pointerInside: true,
      numberOfPointers: 1,
      pointerType: 0,
    };
    for (const step of ['PressIn', 'PressOut', 'Press', 'InteractionFinished'])
      raise(view, `topButton${step}`, press);
  }

  function install() {
    const setLater = (/** @type {number} */ tag, /** @type {number} */ state) =>
      defer(() => setGestureState(tag, state));
    Object.assign(ui, { _setGestureStateSync: setGestureState });
    Object.assign(native.realm, { _setGestureStateAsync: setLater });
    return true;
  }
  ui._setGestureState = setGestureState;

  /** @type {Functions} */
  const module = {
    ...inert('flushOperations', 'handleSetJSResponder', 'handleClearJSResponder', 'setReanimatedAvailable'),
    install,
    installUIRuntimeBindings: install,
    getModuleId: () => 0,
    createGestureHandler: (name, tag, config) => void handlers.set(tag, { tag, name, config: { ...config } }),
    attachGestureHandler: (tag, viewTag, action) =>
      void Object.assign(handlers.get(tag) ?? {}, { viewTag, action }),
    updateGestureHandler: replaceConfig,
    setGestureHandlerConfig: replaceConfig,
    updateGestureHandlerConfig: configure,
    configureRelations: configure,
    dropGestureHandler(tag) {
      forEachAttempt((attempt) => void (attempt.handler.tag === tag && attempt.cancel()));
      handlers.delete(tag);
    },
  };
  return {
    modules: { RNGestureHandlerModule: module },
    views: {
      RNGestureHandlerRootView: {},
      RNGestureHandlerButton: { tapped: pressButton },
      RNGestureHandlerButtonWrapper: {},
      [DETECTOR]: {},
    },
  };
};
