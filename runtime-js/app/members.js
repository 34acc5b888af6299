'use strict';

// The members of a list, an object, a Map or a Set, read alike.

const { GETTER, peek } = require('./state/peeking');

const MAX_METHODS = 3;

/** @type {(value: any) => boolean} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/**
 * By its tag, which the observable Maps and Sets of libraries have too.
 * @type {(value: any, tag: 'Map' | 'Set') => boolean}
 */
const isA = (value, tag) => value?.[Symbol.toStringTag] === tag;

/** @param {any} value */
function kindOf(value) {
  if (isA(value, 'Map')) return 'Map';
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
 * An object that has only hidden keys is not empty.
 * @param {object} value
 */
function keysOf(value) {
  const keys = Object.keys(value);
  return keys.length > 0 ? keys : Object.getOwnPropertyNames(value);
}

/**
 * @param {any} value
 * @param {string[]} keys
 */
function withoutManyMethods(value, keys) {
  const rest = keys.filter((key) => typeof Object.getOwnPropertyDescriptor(value, key)?.value !== 'function');
  return keys.length - rest.length > MAX_METHODS ? rest : keys;
}

/**
 * @param {any} value
 * @param {number} from
 * @param {number} count
 * @param {{passive?: boolean, isInner?: boolean}} [manner]
 * @returns {{size: number, listed: boolean, members: [key: string, read: () => unknown][]}}
 */
function membersOf(value, from, count, { passive, isInner } = {}) {
  if (isA(value, 'Map')) {
    const pairs = take(value, from, count);
    return {
      size: value.size,
      listed: false,
      members: pairs.map((pair) => [keyText(pair[0]), () => pair[1]]),
    };
  }
  if (isA(value, 'Set'))
    return {
      size: value.size,
      listed: true,
      members: take(value, from, count).map((item) => ['', () => item]),
    };
  /** @param {string | number} key */
  const reader = (key) => () => (passive ? peek(value, key) : value[key]);
  if (isList(value)) {
    const length = Math.max(0, Math.min(count, value.length - from));
    return {
      size: value.length,
      listed: true,
      members: Array.from({ length }, (_, i) => ['', reader(from + i)]),
    };
  }
  const keys = passive ? keysOf(value) : Object.keys(value);
  const wanted =
    passive && isInner && count > 0 && keys.length < 200 ? withoutManyMethods(value, keys) : keys;
  const shown = wanted.slice(from, from + count);
  return { size: keys.length, listed: false, members: shown.map((key) => [keyText(key), reader(key)]) };
}

/**
 * @param {any} holder
 * @param {string} key
 * @returns {{value: unknown} | null}
 */
function memberOf(holder, key) {
  if (isA(holder, 'Map') || isA(holder, 'Set')) {
    if (key === 'size') return { value: holder.size };
    if (isA(holder, 'Set')) return +key < holder.size ? { value: take(holder, +key, 1)[0] } : null;
    const held = [key, Number(key)].find((each) => holder.has(each));
    return held === undefined ? null : { value: holder.get(held) };
  }
  if (typeof holder === 'string' && key !== 'length') return null;
  if (holder == null || !(key in Object(holder))) return null;
  const value = peek(holder, key);
  return { value: value === GETTER ? holder[key] : value };
}

module.exports = { isList, kindOf, memberOf, membersOf };
