'use strict';

// React's work tags, the same from 18.3 to 19.3.
const FUNCTION = 0;
const CLASS = 1;
const HOST = 5;
const RAW_TEXT = 6;
const PROVIDER = 10;
const FORWARD_REF = 11;
const MEMO = 14;
const SIMPLE_MEMO = 15;
const OFFSCREEN = 22;
const PERFORMED_WORK = 1;

/** @param {Fiber} fiber */
const isHost = (fiber) => fiber.tag === HOST;

/** @param {Fiber} fiber */
const isClass = (fiber) => fiber.tag === CLASS;

/** @param {Fiber} fiber */
const isRawText = (fiber) => fiber.tag === RAW_TEXT;

/** @param {Fiber} fiber */
function isComponent({ tag }) {
  return tag === FUNCTION || tag === CLASS || tag === FORWARD_REF || tag === MEMO || tag === SIMPLE_MEMO;
}

/**
 * Components and host views. Providers, fragments and boundaries only lie between them.
 * @param {Fiber} fiber
 */
const isElement = (fiber) => fiber.tag === HOST || isComponent(fiber);

/**
 * A memo with a comparer, or around a class or forwardRef, is two fibers. The inner one renders.
 * @param {Fiber} fiber
 */
const renderingFiber = (fiber) => (fiber.tag === MEMO && fiber.child ? fiber.child : fiber);

/** @param {Fiber} fiber */
const isInsideMemo = (fiber) => fiber.return?.tag === MEMO;

/** @param {Fiber} fiber one that renders */
const isMemoised = (fiber) => fiber.tag === SIMPLE_MEMO || isInsideMemo(fiber);

/**
 * Hidden by Suspense or Activity, which React does on a clone of the view, so props do not show it.
 * @param {Fiber} fiber
 */
const isSuspendedAway = (fiber) => fiber.tag === OFFSCREEN && fiber.memoizedState !== null;

/**
 * True only of a fiber that the commit walk reached: the flag stays set in skipped subtrees.
 * @param {Fiber} fiber
 */
const didRender = (fiber) => (fiber.flags & PERFORMED_WORK) !== 0;

/**
 * An element is two fibers that take turns. A map is keyed by whichever was seen first.
 * @template T
 * @param {Map<Fiber, T>} map
 * @param {Fiber} fiber
 */
function lookUp(map, fiber) {
  return map.get(fiber) ?? (fiber.alternate === null ? undefined : map.get(fiber.alternate));
}

/**
 * @param {Map<Fiber, unknown> | Set<Fiber>} collection
 * @param {Fiber} fiber
 */
function forget(collection, fiber) {
  if (!collection.delete(fiber) && fiber.alternate !== null) collection.delete(fiber.alternate);
}

/**
 * Visits the descendants of `top` in order, entering those for which `visit` answers true.
 * @param {Fiber} top
 * @param {(fiber: Fiber) => boolean} visit
 */
function descend(top, visit) {
  /** @type {Fiber[]} */
  const later = [];
  /** @type {Fiber | null | undefined} */
  let fiber = top.child;
  while (fiber) {
    if (visit(fiber) && fiber.child !== null) {
      if (fiber.sibling !== null) later.push(fiber.sibling);
      fiber = fiber.child;
    } else {
      fiber = fiber.sibling ?? later.pop();
    }
  }
}

/**
 * The outermost host views that a fiber draws: itself, if it is one.
 * @param {Fiber} fiber
 */
function hostsOf(fiber, limit = Infinity) {
  return isHost(fiber) ? [fiber] : hostsBelow(fiber, limit);
}

/** @param {Fiber} fiber */
function hostsBelow(fiber, limit = Infinity) {
  /** @type {Fiber[]} */
  const hosts = [];
  descend(fiber, (below) => {
    if (hosts.length >= limit) return false;
    if (isHost(below)) hosts.push(below);
    return !isHost(below) && !isSuspendedAway(below);
  });
  return hosts;
}

/**
 * The host view that a component is nothing but a wrapper of, or null.
 * @param {Fiber} fiber
 */
function wrappedHost(fiber) {
  let inner = fiber;
  while (!isHost(inner)) {
    if (inner.child === null || inner.child.sibling !== null) return null;
    inner = inner.child;
  }
  return inner;
}

/**
 * The shadow node, which Fabric measures and sends commands to.
 * @param {Fiber} host
 * @returns {object}
 */
const shadowNodeOf = (host) => host.stateNode.node;

/**
 * What a ref to this view holds. React makes it only once a ref or an event needs it.
 * @param {Fiber} host
 * @returns {HostInstance | null}
 */
const instanceOf = (host) => host.stateNode?.canonical?.publicInstance ?? null;

/**
 * @param {Fiber} host
 * @returns {number}
 */
const viewTagOf = (host) => host.stateNode.canonical.nativeTag;

/**
 * The props that React itself would take a handler from, even when `host` is the stale fiber.
 * @param {Fiber} host
 * @returns {Props | null} null once the view is gone
 */
const livePropsOf = (host) => host.stateNode?.canonical.currentProps ?? null;

/**
 * The outermost value of this kind that a context provides to a fiber. Either fiber of a pair will do,
 * as long as the value is one that its provider keeps.
 * @param {Fiber} fiber
 * @param {(value: any) => boolean} isWanted
 * @returns {any}
 */
function providedAbove(fiber, isWanted) {
  let found;
  for (let above = fiber.return; above !== null; above = above.return) {
    const value = above.tag === PROVIDER ? above.memoizedProps.value : null;
    if (value && isWanted(value)) found = value;
  }
  return found;
}

/**
 * From the innermost.
 * @param {TreeNode} node
 * @returns {{context: any, value: unknown}[]}
 */
function providersAbove(node) {
  const providers = [];
  for (let above = node.parent; above !== null; above = above.parent) {
    const { tag, type, memoizedProps } = above.fiber;
    // Since React 19 a context is its own provider.
    if (tag === PROVIDER) providers.push({ context: type._context ?? type, value: memoizedProps.value });
  }
  return providers;
}

module.exports = {
  HOST,
  PERFORMED_WORK,
  descend,
  didRender,
  forget,
  hostsBelow,
  hostsOf,
  instanceOf,
  isClass,
  isComponent,
  isElement,
  isHost,
  isInsideMemo,
  isMemoised,
  isRawText,
  isSuspendedAway,
  livePropsOf,
  lookUp,
  providedAbove,
  providersAbove,
  renderingFiber,
  shadowNodeOf,
  viewTagOf,
  wrappedHost,
};
