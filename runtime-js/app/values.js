'use strict';

// Previews of any value, in the form that rnmcp_cli/screen/values.py describes and prints.
// Breadth first, so that a budget is spent on the outline before the detail.

const { refusal } = require('./refusal');
const { noteNamed } = require('./secrets');

/** @typedef {{members?: number, each?: number, chars?: number, depth?: number}} Budget */
/** @typedef {string | [start: number, end: number | null]} PathStep */

const DEFAULTS = { members: 120, each: 30, chars: 200, depth: 6 };

/** @param {string} text */
const literal = (text) => ({ literal: text.slice(0, 500) });

/** @param {any} error */
const thrown = (error) => literal(`<throws ${error?.message}>`);

/** @type {(value: any) => boolean} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/**
 * @param {any} value
 * @param {number} chars
 * @returns {unknown} undefined for a value that has members
 */
function scalar(value, chars) {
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

/** @param {any} value */
function kindOf(value) {
  const name = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === 'string' && name ? name : 'Object';
}

/** @param {unknown} key */
function keyText(key) {
  if (typeof key !== 'object' || key === null) return String(key).slice(0, 200);
  return `[${kindOf(key)}]`;
}

/**
 * @param {Iterable<any>} iterable
 * @param {number} from
 * @param {number} count
 */
function take(iterable, from, count) {
  const taken = [];
  const iterator = iterable[Symbol.iterator]();
  for (let index = 0; index < from + count; index++) {
    const step = iterator.next();
    if (step.done) break;
    if (index >= from) taken.push(step.value);
  }
  return taken;
}

/**
 * @param {any} value
 * @param {number} from
 * @param {number} count
 * @returns {{size: number, listed: boolean, members: [key: string, read: () => unknown][]}}
 */
function membersOf(value, from, count) {
  if (value instanceof Map) {
    const pairs = take(value, from, count);
    return {
      size: value.size,
      listed: false,
      members: pairs.map((pair) => [keyText(pair[0]), () => pair[1]]),
    };
  }
  if (value instanceof Set || isList(value)) {
    const items =
      value instanceof Set ? take(value, from, count) : Array.from(value.slice(from, from + count));
    return {
      size: /** @type {any} */ (value).size ?? value.length,
      listed: true,
      members: items.map((item) => ['', () => item]),
    };
  }
  const keys = Object.keys(value);
  const shown = keys.slice(from, from + count);
  return { size: keys.length, listed: false, members: shown.map((key) => [keyText(key), () => value[key]]) };
}

/**
 * @param {unknown} root
 * @param {Budget} [budget]
 * @param {[start: number, end: number | null]} [part] of a list, an object's keys or a string
 * @returns {any}
 */
function preview(root, budget, part) {
  const { members, each, chars, depth } = { ...DEFAULTS, ...budget };
  /** @typedef {{value: any, shown: any, level: number, holder: Opened | null}} Opened */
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
      noteNamed(key, value);
      const simple = scalar(value, holder ? chars : chars * 10);
      if (simple !== undefined) return simple;
      for (let above = holder; above; above = above.holder)
        if (above.value === value) return literal('<cycle>');
      const shown = { kind: kindOf(value) };
      queue.push({ value, shown, level: holder ? holder.level + 1 : 0, holder });
      return shown;
    } catch (error) {
      return thrown(error);
    }
  }

  const [from, end] = part ?? [0, null];
  const result = visit(
    () => (typeof root === 'string' ? root.slice(from, end ?? undefined) : root),
    null,
    '',
  );
  let left = members;
  for (let i = 0; i < queue.length; i++) {
    const opened = queue[i];
    const { value, shown, level } = opened;
    try {
      // A long list shows a few whole rows rather than the husks of many.
      const isRows = level > 0 && isList(value) && typeof value[0] === 'object';
      const asked = i === 0 && end !== null ? Math.max(0, end - from) : isRows ? Math.ceil(each / 10) : each;
      const found = membersOf(value, i === 0 ? from : 0, level >= depth ? 0 : Math.min(left, asked));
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
 * @param {any} holder
 * @param {string} key
 * @returns {{value: unknown} | null}
 */
function memberOf(holder, key) {
  if (holder instanceof Map || holder instanceof Set) {
    if (key === 'size') return { value: holder.size };
    if (holder instanceof Set) return +key < holder.size ? { value: take(holder, +key, 1)[0] } : null;
    const held = [key, Number(key)].find((each) => holder.has(each));
    return held === undefined ? null : { value: holder.get(held) };
  }
  if (typeof holder === 'string' && key !== 'length') return null;
  return holder != null && key in Object(holder) ? { value: holder[key] } : null;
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
    noteNamed(step, value);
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
  return 'value' in found
    ? { value: preview(found.value, budget, Array.isArray(last) ? last : undefined) }
    : found;
}

module.exports = { follow, preview, previewAt };
