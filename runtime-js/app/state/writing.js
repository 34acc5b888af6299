'use strict';

// Changing state the way its owner would: through the setter, never in place.

const { runHandler } = require('../act/events');
const { beginAction } = require('../act/settle');
const { nameOf } = require('../react/authorship');
const { renderingFiber } = require('../react/fiber');
const { overrideReducer, stateSourceOf } = require('../react/hooks');
const { refusal } = require('../refusal');
const { noteNamed } = require('../secrets');
const { follow } = require('../values');
const { holderOf } = require('./reading');
const { contentOf, queriesOf } = require('./stores');
const { isOwnState, variablesOf } = require('./variables');

/** @typedef {{current: unknown, path: string[], write: (value: any) => unknown}} Slot */

/**
 * @param {any} holder
 * @param {string[]} path
 * @param {unknown} value
 * @returns {unknown} a copy
 */
function withValueAt(holder, path, value) {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  if (holder instanceof Map) {
    const held = holder.has(Number(key)) ? Number(key) : key;
    return new Map(holder).set(held, withValueAt(holder.get(held), rest, value));
  }
  if (!Array.isArray(holder) && holder?.constructor !== Object) {
    throw refusal(
      `Cannot set ${JSON.stringify(key)}: what holds it is not a plain object, an array or a Map. Set the whole value.`,
    );
  }
  return Object.assign(Array.isArray(holder) ? holder.slice() : { ...holder }, {
    [key]: withValueAt(holder[key], rest, value),
  });
}

/**
 * @param {Fiber} fiber
 * @param {string[]} path
 * @returns {Slot | Obstacle}
 */
function slotInComponent(fiber, path) {
  const variables = variablesOf(stateSourceOf(fiber));
  const settable = variables.filter(({ hook, call }) => !call || isOwnState(hook));
  const [first, second] = path;
  const inner = settable.find(({ name }) => name === `${first}.${second}`);
  const variable =
    inner ??
    settable.find(({ name }) => name === first) ??
    settable.find(({ name }) => name.endsWith(`.${first}`));
  if (!variable) {
    const hook = variables.find(({ name }) => name === first)?.hook;
    return {
      obstacle: 'not settable',
      owner: nameOf(fiber),
      name: first,
      hook,
      names: settable.map(({ name }) => name),
    };
  }
  const setter = variable.call?.value[1];
  /** @param {unknown} value */
  function write(value) {
    if (!setter) fiber.stateNode.setState({ [first]: value });
    else if (variable?.hook === 'useState') setter(value);
    else overrideReducer(fiber, setter, value);
  }
  return { current: variable.value, path: path.slice(inner ? 2 : 1), write };
}

/**
 * @param {import('./stores').Store} store
 * @param {string[]} path
 * @returns {Promise<Slot | Obstacle>}
 */
async function slotInStore(store, [first, ...path]) {
  const { name: owner, kind, api } = store;
  if (kind === 'redux') {
    return first === 'dispatch'
      ? { current: {}, path: [], write: api.dispatch }
      : { obstacle: 'redux', owner };
  }
  const content = await contentOf(store);
  if (kind === 'storage') {
    /** @param {unknown} value */
    const write = (value) =>
      value === null
        ? api.removeItem(first)
        : api.setItem(first, typeof value === 'string' ? value : JSON.stringify(value));
    return { current: content[first] ?? '', path, write };
  }
  if (!(first in content))
    return { obstacle: 'not settable', owner, name: first, names: Object.keys(content) };
  if (kind === 'zustand')
    return { current: content[first], path, write: (value) => api.setState({ [first]: value }) };
  const { queryKey } = /** @type {any} */ (queriesOf(api).get(first));
  return {
    current: content[first].data,
    path: path.slice(path[0] === 'data' ? 1 : 0),
    write: (value) => api.setQueryData(queryKey, value),
  };
}

/**
 * @param {import('./reading').Subject & {path: string[], value?: unknown, text?: string}} params
 *   `text` is what was typed, which is what is meant where the state holds a string
 */
async function setState({ path, value = null, text, ...subject }) {
  const holder = holderOf(subject);
  if ('obstacle' in holder) return holder;
  const slot =
    'store' in holder
      ? await slotInStore(holder.store, path)
      : slotInComponent(renderingFiber(holder.node.fiber), path);
  if ('obstacle' in slot) return slot;
  const found = follow(slot.current, slot.path);
  if ('missing' in found && found.missing < slot.path.length - 1)
    return { obstacle: 'no such path', ...found, missing: path.length - slot.path.length + found.missing };
  const meant = text !== undefined && 'value' in found && typeof found.value === 'string' ? text : value;
  noteNamed(path[path.length - 1], meant, path[path.length - 2]);
  const whole = withValueAt(slot.current, slot.path, meant);
  const action = beginAction();
  await runHandler(() => slot.write(whole));
  return {
    action,
    preparations: [],
    owner: 'store' in holder ? holder.store.name : nameOf(holder.node.fiber),
  };
}

module.exports = { setState };
