'use strict';

// What React knows of one committed render: what it read anew, and what came of it.

const { isOwnComponent, ownerOf, usedAt } = require('./authorship');
const { isClass, isHost, isRawText } = require('./fiber');

const CLONED = 8;
const CHILD_DELETION = 16;
const RENDER_PROP = /^(render|children$)/;

/**
 * @typedef {object} Input something that a component read, and that is another value now
 * @property {'prop' | 'state' | 'store' | 'context'} kind
 * @property {any} key a name, a state hook's setter, or a context
 * @property {unknown} from
 * @property {unknown} to
 */

/**
 * @param {Input['kind']} kind
 * @param {Props | null} old
 * @param {Props | null} now
 * @param {Input[]} inputs
 */
function addFields(kind, old, now, inputs) {
  if (old === now) return;
  for (const key in now)
    if (!Object.is(old?.[key], now[key])) inputs.push({ kind, key, from: old?.[key], to: now[key] });
  for (const key in old)
    if (old[key] !== undefined && !(now && key in now))
      inputs.push({ kind, key, from: old[key], to: undefined });
}

/**
 * @param {Fiber} fiber
 * @param {Fiber} before
 */
function changedInputs(fiber, before) {
  /** @type {Input[]} */
  const inputs = [];
  addFields('prop', before.memoizedProps, fiber.memoizedProps, inputs);
  if (isClass(fiber)) {
    addFields('state', before.memoizedState, fiber.memoizedState, inputs);
  } else {
    let old = before.memoizedState;
    for (let slot = fiber.memoizedState; slot && old; slot = slot.next, old = old.next) {
      if (!slot.queue || Object.is(old.memoizedState, slot.memoizedState)) continue;
      const kind = slot.queue.getSnapshot ? 'store' : 'state';
      inputs.push({ kind, key: slot.queue.dispatch, from: old.memoizedState, to: slot.memoizedState });
    }
  }
  let old = before.dependencies?.firstContext;
  for (let read = fiber.dependencies?.firstContext; read && old; read = read.next, old = old.next) {
    if (read.context === old.context && !Object.is(old.memoizedValue, read.memoizedValue))
      inputs.push({ kind: 'context', key: read.context, from: old.memoizedValue, to: read.memoizedValue });
  }
  return inputs;
}

/**
 * Whether the commit changed a view at or below the component. Fabric clones a view, and every
 * view around it, only where something native differs.
 * @param {Fiber} fiber
 */
function changedViews(fiber) {
  const reached = [fiber];
  for (let parent = reached.pop(); parent; parent = reached.pop()) {
    if (parent.flags & CHILD_DELETION) return true;
    if (parent.child === parent.alternate?.child) continue;
    for (let child = parent.child; child !== null; child = child.sibling) {
      if (child.alternate === null || child.index !== child.alternate.index) return true;
      if (!isHost(child) && !isRawText(child)) reached.push(child);
      // Newer Reacts flag the clone, and give it to both fibers.
      else if (child.flags & CLONED || child.stateNode !== child.alternate.stateNode) return true;
    }
  }
  return false;
}

/**
 * Where the app's own code has a component that is no top-level variable, such as one defined
 * inside another: the place of the JSX that it returns.
 * @param {Fiber} fiber
 */
function placeOfUnnamed(fiber) {
  const { child } = fiber;
  const owner = child && ownerOf(child);
  const isItsOwn = owner && (owner === fiber || owner === fiber.alternate);
  const place = child && isItsOwn && !isOwnComponent(fiber) ? usedAt(child) : undefined;
  return place && !hasRenderProp(fiber) ? place : undefined;
}

/**
 * A library's component owns the elements that the app's `renderItem` or child function makes.
 * @param {Fiber} fiber
 */
const hasRenderProp = ({ memoizedProps: props }) =>
  Object.keys(props).some((name) => RENDER_PROP.test(name) && typeof props[name] === 'function');

/**
 * The milliseconds of its last render, without its children's.
 * @param {Fiber} fiber
 */
const ownTimeOf = (fiber) => fiber.selfBaseDuration ?? 0;

module.exports = { changedInputs, changedViews, ownTimeOf, placeOfUnnamed };
