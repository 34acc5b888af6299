'use strict';

// The methods that read state.

const { isAuthored, isOwnComponent, nameOf, ownerOf } = require('../react/authorship');
const { allWhere } = require('../react/catalog');
const { isComponent, isHost, renderingFiber } = require('../react/fiber');
const { hasOwnHooks, isStateless } = require('../react/hooks');
const { refOf } = require('../react/refs');
const { nearest } = require('../react/tree');
const { factsOf, theOne } = require('../screen/elements');
const { nodesOf } = require('../screen/hidden');
const { noteWithin } = require('../secrets');
const { previewAt } = require('../values');
const { readChanges } = require('./changes');
const { allStores, contentOf } = require('./stores');
const { stateOf } = require('./variables');

/** @typedef {{target: Target, name: string}} Subject `name` is the target as typed, which may be a store's */

/** @param {Fiber} fiber */
const isOwn = (fiber) => isOwnComponent(fiber) || hasOwnHooks(fiber);

/**
 * In `const Profile = withTheme(function Profile() {…})` the state is the inner function's.
 * @param {TreeNode} outer
 */
function unwrapped(outer) {
  const names = [nameOf(outer.fiber), 'Anonymous'];
  for (let node = outer; node.fiber.child && !node.fiber.child.sibling && !isHost(node.fiber);) {
    node = { fiber: node.fiber.child, parent: node, hidden: node.hidden };
    if (hasOwnHooks(node.fiber) && !isOwnComponent(node.fiber) && names.includes(nameOf(node.fiber)))
      return node;
  }
  return outer;
}

/**
 * The component whose state a target means. For a view or a library's element, that is the one that made it.
 * @param {Subject} subject
 * @returns {{store: import('./stores').Store} | {node: TreeNode, via?: object} | Obstacle}
 */
function holderOf({ target, name }) {
  const stores = allStores();
  const store = stores.find((each) => each.name === name);
  if (store) return { store };
  const isNamedByType = target.selector?.[0].slice(-1)[0].names.length;
  // A library may have a component of the same name, as the tab bar has a Badge.
  const prefer = isNamedByType ? (/** @type {TreeNode} */ { fiber }) => isAuthored(fiber) : undefined;
  const node = theOne(target, { withHidden: true, prefer });
  if ('obstacle' in node) return { ...node, stores: stores.map((each) => each.name) };
  const inner = unwrapped(node);
  if (isOwn(inner.fiber)) return { node: inner };
  if (isNamedByType && isComponent(node.fiber) && stateOf(renderingFiber(node.fiber)).length > 0)
    return { node };
  const owner = ownerOf(node.fiber);
  const maker =
    nearest(node.parent, ({ fiber }) => isOwn(fiber) && (fiber === owner || fiber.alternate === owner)) ??
    nearest(node.parent, ({ fiber }) => isOwnComponent(fiber));
  return maker ? { node: maker, via: factsOf(node) } : { node };
}

/**
 * @param {TreeNode} node
 * @returns {{content: Props, hooks: Record<string, string>}}
 */
function contentOfComponent(node) {
  /** @type {Props} */
  const content = {};
  /** @type {Record<string, string>} */
  const hooks = {};
  for (const { name, hook, value } of stateOf(renderingFiber(node.fiber))) {
    const [first, inner] = name.split('.');
    const shown = hook === 'useRef' ? /** @type {any} */ (value)?.current : value;
    content[first] = inner ? { ...content[first], [inner]: shown } : shown;
    if (!inner) hooks[first] = hook;
  }
  return { content, hooks };
}

/** @param {Subject & {path: import('../values').PathStep[], budget?: import('../values').Budget}} params */
function readState({ path, budget, ...subject }) {
  const holder = holderOf(subject);
  if ('obstacle' in holder) return holder;
  /** @param {unknown} content */
  function read(content) {
    noteWithin(content);
    return previewAt(content, path, { passive: true, ...budget });
  }
  if ('store' in holder) {
    const { name, kind } = holder.store;
    return contentOf(holder.store).then((content) => ({ name, kind, ...read(content) }));
  }
  const { node, via } = holder;
  const { content, hooks } = contentOfComponent(node);
  return {
    name: nameOf(node.fiber),
    ref: refOf(node.fiber),
    hidden: node.hidden,
    via,
    hooks,
    ...read(content),
  };
}

/** The stores, and the components of the active screen that have state. */
async function surveyState() {
  /** @type {Map<string, {name: string, count: number, ref: number, keys: string[]}>} */
  const components = new Map();
  const stateful = allWhere((fiber) => !isStateless(fiber) && isOwn(fiber));
  const holders = new Map(
    nodesOf(stateful, false)
      .map(unwrapped)
      .map((node) => [node.fiber, node]),
  );
  for (const node of holders.values()) {
    const name = nameOf(node.fiber);
    const known = components.get(name);
    const keys = known ? [] : Object.keys(contentOfComponent(node).content);
    if (known) known.count++;
    else if (keys.length > 0) components.set(name, { name, count: 1, ref: refOf(node.fiber), keys });
  }
  const stores = await Promise.all(
    allStores().map(async (store) => ({
      name: store.name,
      kind: store.kind,
      keys: Object.keys((await contentOf(store)) ?? {}).slice(0, 200),
    })),
  );
  return { components: Array.from(components.values()), stores };
}

/** @param {Partial<Subject> & {since?: number, until?: number, limit: number}} params */
function stateChanges({ target, name, ...range }) {
  if (!target || name === undefined) return readChanges(range, () => true);
  const holder = holderOf({ target, name });
  if ('obstacle' in holder) {
    // A component that has several instances, or has gone, still has a history.
    const byName = readChanges(range, (change) => change.owner === name);
    return byName.changes.length > 0 || holder.obstacle === 'several' ? byName : holder;
  }
  if ('store' in holder) {
    const isWatched = holder.store.unsubscribe !== undefined;
    return isWatched
      ? readChanges(range, (change) => change.owner === name)
      : { obstacle: 'no history of store', name };
  }
  const fiber = renderingFiber(holder.node.fiber);
  return readChanges(range, (change) => change.fiber === fiber || change.fiber?.alternate === fiber);
}

module.exports = { holderOf, readState, stateChanges, surveyState };
