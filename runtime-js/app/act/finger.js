'use strict';

// One finger, through React Native's responder system: the same questions, in the same order.

const { isHost, livePropsOf, viewTagOf } = require('../react/fiber');
const { measure } = require('../screen/geometry');
const { callHandler, createEvent } = require('./events');
const { hurryNextTimer } = require('./timers');

/**
 * @param {TreeNode} touched
 * @returns {Fiber[]} from the touched view outwards
 */
function hostsAround(touched) {
  const hosts = [];
  for (let node = /** @type {TreeNode | null} */ (touched); node !== null; node = node.parent) {
    if (isHost(node.fiber)) hosts.push(node.fiber);
  }
  return hosts;
}

/**
 * @param {TreeNode} touched a host view
 * @param {Point} from
 */
function putFinger(touched, from) {
  const hosts = hostsAround(touched);
  const origin = measure(touched.fiber);
  const tag = viewTagOf(touched.fiber);
  const startedAt = performance.now();
  let previous = { ...from, at: startedAt };
  /** @type {Fiber | null} */
  let responder = null;

  /**
   * @param {Point} point
   * @param {boolean} isDown
   */
  function eventAt({ x, y }, isDown) {
    const timestamp = performance.now();
    const touch = {
      identifier: 0,
      target: tag,
      pageX: x,
      pageY: y,
      locationX: x - origin.x,
      locationY: y - origin.y,
      timestamp,
    };
    const touches = isDown ? [touch] : [];
    const alive = hosts.find((host) => livePropsOf(host) !== null);
    const event = alive
      ? createEvent(alive, { ...touch, touches, targetTouches: touches, changedTouches: [touch] })
      : {};
    // PanResponder works out its distances and speeds from this.
    event.touchHistory = {
      numberActiveTouches: touches.length,
      indexOfSingleActiveTouch: 0,
      mostRecentTimeStamp: timestamp,
      touchBank: [
        {
          touchActive: isDown,
          startPageX: from.x,
          startPageY: from.y,
          startTimeStamp: startedAt,
          currentPageX: x,
          currentPageY: y,
          currentTimeStamp: timestamp,
          previousPageX: previous.x,
          previousPageY: previous.y,
          previousTimeStamp: previous.at,
        },
      ],
    };
    previous = { x, y, at: timestamp };
    return event;
  }

  /**
   * @param {string} question
   * @param {Props} event
   */
  function negotiate(question, event) {
    const asked = responder ? hosts.slice(hosts.indexOf(responder) + 1) : hosts;
    const outermostFirst = asked.slice().reverse();
    const wanting =
      outermostFirst.find((host) => callHandler(host, `${question}Capture`, event)) ??
      asked.find((host) => callHandler(host, question, event));
    if (!wanting) return;
    if (responder) {
      if (callHandler(responder, 'onResponderTerminationRequest', event) === false) {
        return void callHandler(wanting, 'onResponderReject', event);
      }
      callHandler(responder, 'onResponderTerminate', event);
    }
    callHandler((responder = wanting), 'onResponderGrant', event);
  }

  /**
   * @param {string} name
   * @param {Props} event
   */
  function bubble(name, event) {
    for (let i = hosts.length - 1; i >= 0; i--) callHandler(hosts[i], `${name}Capture`, event);
    hosts.some((host) => (callHandler(host, name, event), event.isPropagationStopped?.()));
  }

  const down = eventAt(from, true);
  negotiate('onStartShouldSetResponder', down);
  if (responder) callHandler(responder, 'onResponderStart', down);
  bubble('onTouchStart', down);

  return {
    /** Whether any view has taken the touch, or is told of it. */
    isHeard: () =>
      responder !== null ||
      hosts.some(
        (host) =>
          !host.memoizedProps.onScroll && (host.memoizedProps.onTouchStart || host.memoizedProps.onTouchEnd),
      ),
    /** @param {Point} point */
    move(point) {
      const event = eventAt(point, true);
      negotiate('onMoveShouldSetResponder', event);
      if (responder) callHandler(responder, 'onResponderMove', event);
      bubble('onTouchMove', event);
    },
    lift() {
      const event = eventAt(previous, false);
      if (responder) {
        callHandler(responder, 'onResponderEnd', event);
        // Pressability persists the event right before it sets the timer that ends the pressed look.
        const persist = livePropsOf(responder)?.onClick ? () => hurryNextTimer(true) : event.persist;
        callHandler(responder, 'onResponderRelease', { ...event, persist });
        hurryNextTimer(false);
      }
      bubble('onTouchEnd', event);
    },
  };
}

module.exports = { putFinger };
