// Animated with the native driver. A value is at its end at once; the callback comes when it would on a device.

/** @import { Functions, Props, StandIn } from '../../types' */

const { valueOf, courseOf } = require('../animated-graph');

/** @type {StandIn} */
module.exports = (native) => {
  const { mounted, defer, emit, startTimer, stopTimer, setAnimatedProps } = native;
  /** Each node's config, with the tags of the nodes that it feeds. @type {Map<number, Props>} */
  const nodes = new Map();
  /** @type {Map<number, { tag: number, timer: number, done: Function }>} */
  const running = new Map();
  /** By view tag and event name. @type {Map<string, Props[]>} */
  const drivers = new Map();
  /** The node that each view was last connected to. @type {WeakMap<object, number>} */
  const owners = new WeakMap();

  /** Brings up to date every view and listener that depends on a node. @param {number} changed */
  function propagate(changed) {
    const reached = new Set([changed]);
    for (const tag of reached) {
      const node = nodes.get(tag);
      if (!node) continue;
      for (const child of node.children) reached.add(child);
      if (node.type === 'tracking' && nodes.has(node.value)) {
        change(node.value, { value: valueOf(nodes, node.toValue) });
      }
      const { offset = 0 } = node;
      if (node.isHeard) emit('onAnimatedValueUpdate', { tag, value: valueOf(nodes, tag) - offset, offset });
      const view = mounted.get(node.viewTag);
      if (view) setAnimatedProps(view, valueOf(nodes, tag));
    }
  }

  /** @param {number} tag @param {Props} fields */
  function change(tag, fields) {
    Object.assign(nodes.get(tag) ?? {}, fields);
    propagate(tag);
  }

  /** @param {number} id @param {boolean} finished */
  function end(id, finished) {
    const animation = running.get(id);
    if (!animation) return;
    running.delete(id);
    stopTimer(animation.timer);
    const { value, offset } = nodes.get(animation.tag) ?? {};
    defer(() => animation.done({ finished, value, offset }));
  }

  /** @param {number} viewTag @param {string} event "onScroll" or "topScroll" */
  const driverKey = (viewTag, event) => `${viewTag} ${event.replace(/^(on|top)/, '')}`;

  native.eventObservers.push((view, type, payload) => {
    for (const { nativeEventPath, animatedValueTag } of drivers.get(driverKey(view.tag, type)) ?? []) {
      let value = payload;
      for (const key of nativeEventPath) value = value?.[key];
      if (typeof value === 'number') change(animatedValueTag, { value });
    }
  });

  /** @type {Functions} */
  const animated = {
    ...native.emitter,
    ...native.inert('startOperationBatch', 'finishOperationBatch', 'connectAnimatedNodeToShadowNodeFamily'),
    createAnimatedNode: (tag, config) => void nodes.set(tag, { ...config, children: new Set() }),
    updateAnimatedNodeConfig: change,
    dropAnimatedNode: (tag) => void nodes.delete(tag),
    connectAnimatedNodes(parent, child) {
      nodes.get(parent)?.children.add(child);
      change(child, { parent });
    },
    disconnectAnimatedNodes: (parent, child) => void nodes.get(parent)?.children.delete(child),
    connectAnimatedNodeToView(tag, viewTag) {
      const view = mounted.get(viewTag);
      if (view) owners.set(view, tag);
      change(tag, { viewTag });
    },
    disconnectAnimatedNodeFromView: (tag) => change(tag, { viewTag: null }),
    restoreDefaultValues(tag) {
      const view = mounted.get(nodes.get(tag)?.viewTag);
      // After a render, Animated connects the view's new node before it lets go of the old one.
      if (view && owners.get(view) === tag) setAnimatedProps(view, null);
    },
    getValue: (tag, done) => defer(() => done(valueOf(nodes, tag))),
    startListeningToAnimatedNodeValue: (tag) => void Object.assign(nodes.get(tag) ?? {}, { isHeard: true }),
    stopListeningToAnimatedNodeValue: (tag) => void Object.assign(nodes.get(tag) ?? {}, { isHeard: false }),
    setAnimatedNodeValue(tag, value) {
      for (const [id, animation] of running) if (animation.tag === tag) end(id, false);
      change(tag, { value });
    },
    setAnimatedNodeOffset: (tag, offset) => change(tag, { offset }),
    flattenAnimatedNodeOffset: (tag) => change(tag, { value: valueOf(nodes, tag), offset: 0 }),
    extractAnimatedNodeOffset: (tag) => change(tag, { value: 0, offset: valueOf(nodes, tag) }),
    startAnimatingNode(id, tag, config, done) {
      const { value, durationMs } = courseOf(config, nodes.get(tag)?.value ?? 0);
      const { iterations = 1 } = config;
      const timer = iterations === -1 ? 0 : startTimer(() => end(id, true), durationMs * iterations);
      running.set(id, { tag, timer, done });
      change(tag, { value });
    },
    stopAnimation: (id) => end(id, false),
    addAnimatedEventToView(viewTag, event, mapping) {
      const key = driverKey(viewTag, event);
      drivers.set(key, [...(drivers.get(key) ?? []), mapping]);
    },
    removeAnimatedEventFromView(viewTag, event, tag) {
      const key = driverKey(viewTag, event);
      const rest = (drivers.get(key) ?? []).filter((mapping) => mapping.animatedValueTag !== tag);
      if (rest.length > 0) drivers.set(key, rest);
      else drivers.delete(key);
    },
  };
  // Without the batched entry point, Android makes the same calls as iOS.
  const module = { ...animated, queueAndExecuteBatchedOperations: undefined };
  return { modules: { NativeAnimatedModule: module, NativeAnimatedTurboModule: module } };
};
