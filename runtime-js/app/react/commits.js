'use strict';

const { descend, didRender, isHost } = require('./fiber');

// Every lane but the idle, offscreen and deferred ones.
const VISIBLE_WORK_LANES = 0x7ffffff;

/** @type {CommitObserver[]} */
const observers = [];
/** @type {Set<FiberRoot>} */
const roots = new Set();
/** @type {string | null} */
let failure = null;

const devTools = () => globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__;

/** @param {Fiber} fiber */
function announceMount(fiber) {
  for (let i = 0; i < observers.length; i++) observers[i].mounted?.(fiber);
  return true;
}

/**
 * Goes only where React went: a subtree that it skipped still has the same child fibers.
 * @param {FiberRoot} root
 */
function walkChanges(root) {
  const changed = [root.current];
  for (let parent = changed.pop(); parent; parent = changed.pop()) {
    for (let fiber = parent.child; fiber !== null; fiber = fiber.sibling) {
      const before = fiber.alternate;
      if (before === null) {
        announceMount(fiber);
        descend(fiber, announceMount);
        continue;
      }
      const hasNewChildren = fiber.child !== before.child;
      if (hasNewChildren) changed.push(fiber);
      // Most are only on the way to a change. Of those, a view may be a text whose words lie below it.
      if (
        fiber.memoizedProps !== before.memoizedProps ||
        didRender(fiber) ||
        (hasNewChildren && isHost(fiber))
      ) {
        for (let i = 0; i < observers.length; i++) observers[i].updated?.(fiber, before);
      }
    }
  }
}

/** @param {FiberRoot} root */
function onCommit(root) {
  const { current } = root;
  if (current.child === null) roots.delete(root);
  else roots.add(root);
  if (current.child !== current.alternate?.child) walkChanges(root);
  for (let i = 0; i < observers.length; i++) observers[i].committed?.();
}

/** @param {Fiber} fiber */
function onUnmount(fiber) {
  for (let i = 0; i < observers.length; i++) observers[i].unmounted?.(fiber);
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
  join('onCommitFiberUnmount', onUnmount);
}

/**
 * @param {CommitObserver} observer
 * @returns {() => void} ends the observation
 */
function observe(observer) {
  observers.push(observer);
  return () => void observers.splice(observers.indexOf(observer) >>> 0, 1);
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
