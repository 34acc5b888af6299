'use strict';

const { HOST, PERFORMED_WORK, descend } = require('./fiber');

// Every lane but the idle, offscreen and deferred ones.
const VISIBLE_WORK_LANES = 0x7ffffff;

/** @typedef {(fiber?: any, before?: any) => void} Listener */

/** @type {Record<keyof CommitObserver, Listener[]>} by event, since these run for each fiber of a commit */
const listeners = { mounted: [], updated: [], changedBelow: [], unmounted: [], committed: [] };
const { mounted, updated, changedBelow, unmounted, committed } = listeners;
/** @type {Set<FiberRoot>} */
const roots = new Set();
/** @type {string | null} */
let failure = null;

const devTools = () => globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__;

/**
 * @param {Listener[]} whom
 * @param {Fiber} [fiber]
 * @param {Fiber} [before]
 */
function tell(whom, fiber, before) {
  for (let i = 0; i < whom.length; i++) whom[i](fiber, before);
}

/** @param {Fiber} fiber */
function announceMount(fiber) {
  tell(mounted, fiber);
  return true;
}

/**
 * Goes only where React went: a subtree that it skipped still has the same child fibers.
 * @param {FiberRoot} root
 */
function walkChanges(root) {
  /** @type {Fiber[]} */
  const later = [];
  /** @type {Fiber | null | undefined} */
  let fiber = root.current.child;
  // Most fibers here only lie on the way, a hundred in a navigator, so passing one makes no call.
  while (fiber) {
    /** @type {Fiber | null} */
    const before = fiber.alternate;
    /** @type {Fiber | null} */
    let next = fiber.sibling;
    if (before === null) {
      announceMount(fiber);
      descend(fiber, announceMount);
    } else {
      const hasNewChildren = fiber.child !== before.child;
      if (fiber.memoizedProps !== before.memoizedProps || fiber.flags & PERFORMED_WORK)
        tell(updated, fiber, before);
      else if (hasNewChildren && fiber.tag === HOST && fiber.type !== 'RCTView') tell(changedBelow, fiber);
      if (hasNewChildren && fiber.child !== null) {
        if (next !== null) later.push(next);
        next = fiber.child;
      }
    }
    fiber = next ?? later.pop();
  }
}

/** @param {FiberRoot} root */
function onCommit(root) {
  const { current } = root;
  if (current.child === null) roots.delete(root);
  else roots.add(root);
  if (current.child !== current.alternate?.child) walkChanges(root);
  tell(committed);
}

/**
 * Joins a callback of React's DevTools hook, which DevTools and Fast Refresh also use.
 * @param {'onCommitFiberRoot' | 'onCommitFiberUnmount'} name
 * @param {(subject: any) => void} listener
 */
function join(name, listener) {
  const hook = devTools();
  const original = hook[name];
  hook[name] = function (_renderer, subject) {
    try {
      listener(subject);
    } catch (error) {
      failure = String(error);
    }
    return original?.apply(this, /** @type {any} */ (arguments));
  };
}

function start() {
  join('onCommitFiberRoot', onCommit);
  join('onCommitFiberUnmount', (fiber) => tell(unmounted, fiber));
}

/**
 * @param {CommitObserver} observer
 * @returns {() => void} ends the observation
 */
function observe(observer) {
  const own = /** @type {[keyof CommitObserver, Listener][]} */ (Object.entries(observer));
  for (const [event, listener] of own) listeners[event].push(listener);
  return () =>
    own.forEach(([event, listener]) => listeners[event].splice(listeners[event].indexOf(listener) >>> 0, 1));
}

/** The top fiber of every root of every renderer. */
function rootFibers() {
  // What was noted of that commit is incomplete, and an answer built on it could be wrong.
  if (failure) throw new Error(`it could not follow a commit (${failure}). Reload the app.`);
  return Array.from(roots, (root) => root.current);
}

/** @type {Renderer[]} */
let renderers = [];

function allRenderers() {
  const known = devTools().renderers;
  if (known.size !== renderers.length) renderers = Array.from(known.values());
  return renderers;
}

/** The fiber that is rendering now. */
function currentFiber() {
  const known = allRenderers();
  for (let i = 0; i < known.length; i++) {
    const fiber = known[i].getCurrentFiber?.();
    if (fiber) return fiber;
  }
  return null;
}

function hasPendingRender() {
  return Array.from(roots).some((root) => root.pendingLanes & ~root.suspendedLanes & VISIBLE_WORK_LANES);
}

module.exports = { allRenderers, currentFiber, hasPendingRender, observe, rootFibers, start };
