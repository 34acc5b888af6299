'use strict';

// Previews of any value, in the form that rnmcp_cli/screen/values.py describes and prints.
// Breadth first, so that a budget is spent on the outline before the detail.

const { isList, kindOf, memberOf, membersOf } = require('./members');
const { refusal } = require('./refusal');
const { noteNamed } = require('./secrets');
const { GETTER } = require('./state/peeking');

/**
 * @typedef {object} Budget
 * @property {number} [members]
 * @property {number} [each]
 * @property {number} [chars]
 * @property {number} [depth]
 * @property {boolean} [passive] for what nobody asked for by name: no getter is called, and below the top
 *   a library's methods and private parts are only counted
 */
/** @typedef {string | [start: number, end: number | null]} PathStep */

const DEFAULTS = { members: 120, each: 30, chars: 200, depth: 6, passive: false };
const MAX_KEYS_IN_AN_INSTANCE = 20;
const PRIVATE = /^_|_$/;

/** @param {string} text */
const literal = (text) => ({ literal: text.slice(0, 500) });

/** @param {any} error */
const thrown = (error) => literal(`<throws ${error?.message}>`);

/**
 * @param {any} value
 * @param {number} chars
 * @returns {unknown} undefined for a value that has members
 */
function scalar(value, chars) {
  if (value === GETTER) return literal('<getter>');
  switch (typeof value) {
    case 'string':
      return value.length > chars ? { text: value.slice(0, chars), size: value.length } : value;
    case 'number':
      return Number.isFinite(value) ? value : literal(String(value));
    case 'boolean':
      return value;
    case 'bigint':
      return literal(`${value}n`);
    case 'function':
      return literal(`ƒ ${typeof value.name === 'string' ? value.name : ''}`.trim());
    case 'object':
      return value === null ? null : wholeObject(value);
    default:
      return literal(String(value));
  }
}

/** @param {any} value */
function wholeObject(value) {
  if (value instanceof Date)
    return literal(`Date(${Number.isNaN(+value) ? 'invalid' : value.toISOString()})`);
  if (value instanceof RegExp) return literal(String(value));
  if (value instanceof Error) return literal(`${value.name}(${JSON.stringify(value.message)})`);
  if (value instanceof ArrayBuffer) return literal(`ArrayBuffer(${value.byteLength} bytes)`);
  if (value instanceof Promise) return literal('Promise');
  if (value instanceof WeakMap || value instanceof WeakSet) return literal(value.constructor.name);
  if (typeof value.$$typeof === 'symbol') {
    const type = value.type ?? value;
    return literal(`<${typeof type === 'string' ? type : type.displayName || type.name || 'Element'} />`);
  }
  // These lead into all of React's or Animated's own structures.
  if (typeof value.__nativeTag === 'number') return literal('<native view>');
  if (typeof value.__getValue === 'function')
    return literal(`Animated(${JSON.stringify(value.__getValue())})`);
  return undefined;
}

/** @typedef {{value: any, key: string, shown: any, level: number, holder: Opened | null}} Opened */

/** @param {Opened | null} opened */
const isInstance = (opened) => opened !== null && !/^(Object|Map|Set|\w*Array)$/.test(opened.shown.kind);

/**
 * A private part, or an instance or a large table inside a class's instance: the way into all of a library.
 * @param {Opened} opened
 */
function isMachinery(opened) {
  if (opened.level < 2) return false;
  if (PRIVATE.test(opened.key)) return true;
  let above = opened.holder;
  while (above && !isInstance(above)) above = above.holder;
  if (above === null) return false;
  return opened.shown.kind === 'Object'
    ? Object.keys(opened.value).length > MAX_KEYS_IN_AN_INSTANCE
    : isInstance(opened);
}

/**
 * @param {unknown} root
 * @param {Budget} [budget]
 * @param {[start: number, end: number | null]} [part] of a list, an object's keys or a string
 * @param {string} [name] what the root goes by
 * @returns {any}
 */
function preview(root, budget, part, name = '') {
  const { members, each, chars, depth, passive } = { ...DEFAULTS, ...budget };
  /** @type {Opened[]} */
  const queue = [];

  /**
   * @param {() => unknown} read
   * @param {Opened | null} holder
   * @param {string} key
   */
  function visit(read, holder, key) {
    try {
      const value = read();
      noteNamed(key, value, holder?.key);
      const simple = scalar(value, holder ? chars : chars * 10);
      if (simple !== undefined) return simple;
      for (let above = holder; above; above = above.holder)
        if (above.value === value) return literal('<cycle>');
      const shown = { kind: kindOf(value) };
      queue.push({ value, key, shown, level: holder ? holder.level + 1 : 0, holder });
      return shown;
    } catch (error) {
      return thrown(error);
    }
  }

  const [from, end] = part ?? [0, null];
  const result = visit(
    () => (typeof root === 'string' ? root.slice(from, end ?? undefined) : root),
    null,
    name,
  );
  let left = members;
  for (let i = 0; i < queue.length; i++) {
    const opened = queue[i];
    const { value, shown, level } = opened;
    try {
      // A long list shows a few whole rows rather than the husks of many.
      const isRows = level > 0 && isList(value) && typeof value[0] === 'object';
      const asked = i === 0 && end !== null ? Math.max(0, end - from) : isRows ? Math.ceil(each / 10) : each;
      const count = level >= depth || (passive && isMachinery(opened)) ? 0 : Math.min(left, asked);
      const found = membersOf(value, i === 0 ? from : 0, count, { passive, isInner: i > 0 });
      left -= found.members.length;
      shown.size = found.size;
      if (i === 0 && from > 0) shown.from = from;
      if (found.listed) shown.items = found.members.map((member) => visit(member[1], opened, ''));
      else shown.entries = found.members.map((member) => [member[0], visit(member[1], opened, member[0])]);
    } catch (error) {
      delete shown.kind;
      Object.assign(shown, thrown(error));
    }
  }
  return result;
}

/**
 * @param {unknown} root
 * @param {PathStep[]} path
 * @returns {{value: unknown} | {missing: number, keys: string[], size?: number}} `missing` is a step's index
 */
function follow(root, path) {
  /** @type {any} */
  let value = root;
  for (let index = 0; index < path.length; index++) {
    const step = path[index];
    if (typeof step !== 'string') break;
    let member;
    try {
      member = memberOf(value, step);
    } catch (error) {
      throw refusal(`Reading ${JSON.stringify(step)} throws ${/** @type {any} */ (error)?.name}.`);
    }
    if (!member) {
      const found = typeof value === 'object' && value !== null ? membersOf(value, 0, 200) : null;
      if (found?.listed) return { missing: index, keys: [], size: found.size };
      return { missing: index, keys: found?.members.map((each) => each[0]) ?? [] };
    }
    value = member.value;
    noteNamed(step, value, String(path[index - 1] ?? ''));
  }
  return { value };
}

/**
 * @param {unknown} root
 * @param {PathStep[]} path its last step may choose a part
 * @param {Budget} [budget]
 */
function previewAt(root, path, budget) {
  const found = follow(root, path);
  const last = path[path.length - 1];
  if (!('value' in found)) return found;
  if (Array.isArray(last)) return { value: preview(found.value, budget, last) };
  // `follow` has noted a string, and knew what holds it.
  return { value: preview(found.value, budget, undefined, typeof found.value === 'object' ? last : '') };
}

module.exports = { follow, preview, previewAt };
