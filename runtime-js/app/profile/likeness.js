'use strict';

// How two values that are not the same object differ. It runs inside a commit, so its work is bounded.

const MAX_COMPARED = 300;

/** @param {any} value */
const isData = (value) =>
  Array.isArray(value) ||
  (typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype);

/**
 * A getter is the app's code, and a library may note that it was read. But React Native itself turns
 * the fields of a style into getters, when it freezes one.
 * @param {object} holder
 * @param {string} key
 */
function isPlainField(holder, key) {
  const field = Object.getOwnPropertyDescriptor(holder, key);
  return field !== undefined && (!field.get || !Object.isExtensible(holder));
}

/**
 * @param {unknown} from
 * @param {unknown} to
 * @returns {'changed' | 'equal' | 'function' | 'functions'} `functions`: equal but for functions inside
 */
function compare(from, to) {
  /** @type {any[]} */
  const pairs = [from, to];
  let hasFunctions = false;
  for (let i = 0; i < pairs.length; i += 2) {
    const old = pairs[i];
    const now = pairs[i + 1];
    if (Object.is(old, now) || (old instanceof Date && now instanceof Date && +old === +now)) continue;
    if (typeof old === 'function' && typeof now === 'function' && old.name === now.name) {
      if (i === 0) return 'function';
      hasFunctions = true;
      continue;
    }
    if (!isData(old) || !isData(now) || old.length !== now.length || now.length > MAX_COMPARED)
      return 'changed';
    if (now.$$typeof && 'props' in now) {
      if (old.type !== now.type || old.key !== now.key) return 'changed';
      pairs.push(old.props, now.props);
      continue;
    }
    const keys = Object.keys(now);
    if (keys.length !== Object.keys(old).length || keys.length + pairs.length / 2 > MAX_COMPARED)
      return 'changed';
    for (let k = 0; k < keys.length; k++) {
      if (!isPlainField(old, keys[k]) || !isPlainField(now, keys[k])) return 'changed';
      pairs.push(old[keys[k]], now[keys[k]]);
    }
  }
  return hasFunctions ? 'functions' : 'equal';
}

/** @type {typeof compare} */
function likeness(from, to) {
  try {
    return compare(from, to);
  } catch {
    return 'changed';
  }
}

module.exports = { likeness };
