'use strict';

// What each component's hooks returned. The Babel preset reports the calls in the app's own files,
// which gives the very values that the variables hold, whatever a library's hook does inside.

const { noteIfDefaultExport } = require('./authorship');
const { allRenderers, currentFiber, observe } = require('./commits');
const { didRender, forget, isClass, lookUp } = require('./fiber');

/** @type {WeakMap<Fiber, HookCall[]>} renders that React has not committed, and may never */
const drafts = new WeakMap();
/** @type {Map<Fiber, HookCall[]>} */
const committed = new Map();
/** @type {{fiber: Fiber, place: number, calls: HookCall[]} | null} */
let rendering = null;
/** @type {{fiber: Fiber, calls: HookCall[] | undefined} | null} */
let replaced = null;

/** @param {number} place where the component is defined */
function enter(place) {
  const fiber = currentFiber();
  // A component that another calls as a plain function adds to its caller's hooks.
  if (!fiber || (rendering?.fiber === fiber && rendering.place !== place)) return;
  if (fiber.alternate === null) noteIfDefaultExport(fiber.type, place);
  rendering = { fiber, place, calls: [] };
  drafts.set(fiber, rendering.calls);
}

const mark = () => rendering?.calls.length ?? 0;

/**
 * @param {number} firstInner the mark from before the call: later entries were made inside it
 * @param {unknown} value
 * @param {HookSite} site
 */
function noteCall(firstInner, value, site) {
  if (rendering !== null && rendering.fiber === currentFiber())
    rendering.calls.push({ site, value, firstInner });
}

/** @param {(fiber: Fiber, before: StateSource | null, after: StateSource) => void} onRender `before` is null at a mount */
function start(onRender) {
  /** @param {Fiber} fiber */
  function adopt(fiber) {
    const calls = didRender(fiber) ? drafts.get(fiber) : undefined;
    if (!calls) return;
    const before = lookUp(committed, fiber);
    drafts.delete(fiber);
    forget(committed, fiber);
    committed.set(fiber, calls);
    replaced = { fiber, calls: before };
    onRender(fiber, before ? { calls: before } : null, { calls });
  }
  observe({
    mounted: adopt,
    updated(fiber, before) {
      if (!isClass(fiber)) adopt(fiber);
      else if (fiber.memoizedState !== before.memoizedState) {
        onRender(fiber, { fields: before.memoizedState }, { fields: fiber.memoizedState });
      }
    },
    unmounted: (fiber) => forget(committed, fiber),
    committed: () => void (rendering = replaced = null),
  });
}

/**
 * @param {Fiber} fiber
 * @returns {StateSource}
 */
function stateSourceOf(fiber) {
  if (isClass(fiber)) return { fields: fiber.memoizedState };
  return { calls: lookUp(committed, fiber) ?? callsFromSlots(fiber) };
}

/**
 * The calls of its render before this one. It answers only a later observer of the same update.
 * @param {Fiber} fiber
 */
const callsBefore = (fiber) => (replaced?.fiber === fiber ? replaced.calls : undefined);

/**
 * Its render called a hook in the app's own files, whatever it is wrapped in.
 * @param {Fiber} fiber
 */
const hasOwnHooks = (fiber) => Boolean(lookUp(committed, fiber)?.length);

/**
 * It has no hook, no class state and no context.
 * @param {Fiber} fiber
 */
const isStateless = (fiber) => fiber.memoizedState === null && !fiber.dependencies;

/**
 * A library's component has no names to give, only React's own slots.
 * @param {Fiber} fiber
 */
function callsFromSlots(fiber) {
  /** @type {HookCall[]} */
  const calls = [];
  for (let slot = fiber.memoizedState; slot && 'next' in slot; slot = slot.next) {
    const { queue, memoizedState } = slot;
    if (!queue) continue;
    const name = `hook${calls.length + 1}`;
    const firstInner = calls.length;
    if (queue.dispatch) {
      calls.push({ site: ['useReducer', [[name, [0]]]], value: [memoizedState, queue.dispatch], firstInner });
    } else {
      calls.push({ site: ['useSyncExternalStore', [[name, []]]], value: memoizedState, firstInner });
    }
  }
  return calls;
}

/**
 * @param {Fiber} fiber
 * @returns {{context: {displayName?: string}, value: unknown}[]}
 */
function contextsOf(fiber) {
  const read = new Map();
  for (let item = fiber.dependencies?.firstContext; item; item = item.next) {
    read.set(item.context, { context: item.context, value: item.memoizedValue });
  }
  return Array.from(read.values());
}

/**
 * Replaces a reducer's state without an action, as React DevTools does.
 * @param {Fiber} fiber
 * @param {unknown} dispatch identifies the hook
 * @param {unknown} value
 */
function overrideReducer(fiber, dispatch, value) {
  let index = 0;
  for (let slot = fiber.memoizedState; slot.queue?.dispatch !== dispatch; slot = slot.next) index++;
  const renderer = allRenderers().find((each) => each.rendererPackageName === 'react-native-renderer');
  if (!renderer?.overrideHookState) throw new Error("this React renderer cannot replace a reducer's state.");
  renderer.overrideHookState(fiber, index, [], value);
}

module.exports = {
  callsBefore,
  contextsOf,
  enter,
  hasOwnHooks,
  isStateless,
  mark,
  noteCall,
  overrideReducer,
  start,
  stateSourceOf,
};
