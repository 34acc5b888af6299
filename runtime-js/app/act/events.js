'use strict';

// Calling a view's handlers as React's event system would.

const { instanceOf, livePropsOf, shadowNodeOf, viewTagOf } = require('../react/fiber');
const work = require('./work');

/**
 * React makes a view's instance only when it dispatches an event itself, so until then this stands in.
 * @param {Fiber} host
 * @returns {HostInstance}
 */
function eventTargetOf(host) {
  const instance = instanceOf(host);
  if (instance) return instance;
  const node = shadowNodeOf(host);
  return {
    __nativeTag: viewTagOf(host),
    measure: (/** @type {Function} */ callback) => nativeFabricUIManager.measure(node, callback),
    measureInWindow: (/** @type {Function} */ callback) =>
      nativeFabricUIManager.measureInWindow(node, callback),
  };
}

/**
 * @param {Fiber} host
 * @param {object} nativeEvent
 * @returns {Props}
 */
function createEvent(host, nativeEvent) {
  const target = eventTargetOf(host);
  let isStopped = false;
  let isPrevented = false;
  return {
    nativeEvent: { target: viewTagOf(host), ...nativeEvent },
    target,
    currentTarget: target,
    timeStamp: Date.now(),
    persist() {},
    preventDefault: () => void (isPrevented = true),
    isDefaultPrevented: () => isPrevented,
    stopPropagation: () => void (isStopped = true),
    isPropagationStopped: () => isStopped,
  };
}

/**
 * What a handler throws is the app's error, and goes where it would after a real touch.
 * @param {() => unknown} handler
 */
function runHandler(handler) {
  try {
    return work.dispatching(handler);
  } catch (error) {
    /** @type {any} */ (globalThis).ErrorUtils.reportError(error);
    return undefined;
  }
}

/**
 * @param {Fiber} host
 * @param {string} name
 * @param {Props} event
 */
function callHandler(host, name, event) {
  const prop = livePropsOf(host)?.[name];
  // Animated.event with the native driver is an object, which may carry a listener.
  const handler = typeof prop === 'function' ? prop : prop?.__getHandler?.();
  if (!handler) return undefined;
  event.currentTarget = eventTargetOf(host);
  event.dispatchConfig = { registrationName: name };
  return runHandler(() => handler(event));
}

/**
 * @param {Fiber} host
 * @param {string} name
 * @param {object} nativeEvent
 */
const emit = (host, name, nativeEvent) =>
  livePropsOf(host) && callHandler(host, name, createEvent(host, nativeEvent));

/**
 * @param {Fiber} host
 * @param {string} name
 * @param {unknown[]} args
 */
const command = (host, name, args) => nativeFabricUIManager.dispatchCommand(shadowNodeOf(host), name, args);

module.exports = { callHandler, command, createEvent, emit, runHandler };
