'use strict';

// Values that may be secrets, sent along with replies so that they are masked wherever else they
// turn up. rnmcp_cli/screen/secrets.py decides; this only has to miss none.

const MAY_NAME_A_SECRET =
  /pass|pw|token|secret|cookie|credential|jwt|bearer|auth|otp|pin|cv[vc]|ssn|srf|signature|mnemonic|card|session|sid|key/i;
const MAX_KEPT = 300;
const MAX_LENGTH = 8192;
const MAX_SEARCHED_MEMBERS = 500;

/** @type {Map<string, [number: number, name: string, value: string]>} */
const kept = new Map();
/** @type {(() => void)[]} */
const gatherers = [];
let count = 0;

/**
 * @param {string} name
 * @param {unknown} value
 */
function keep(name, value) {
  if (typeof value !== 'string' || value.length < 4 || value.length > MAX_LENGTH) return;
  const key = `${name}\n${value}`;
  if (kept.has(key)) return;
  kept.set(key, [++count, name, value]);
  if (kept.size > MAX_KEPT) kept.delete(/** @type {string} */ (kept.keys().next().value));
}

/** @param {string} name */
const mayNameASecret = (name) =>
  name !== 'key' && MAY_NAME_A_SECRET.test(name) && !/author($|[^i])/i.test(name);

/**
 * @param {string} name of a header, a parameter, a variable or a field
 * @param {unknown} value
 */
function noteNamed(name, value) {
  if (typeof value === 'string' && mayNameASecret(name)) keep(name, value);
}

/** @param {unknown} value what a secureTextEntry field holds */
const noteSecure = (value) => keep('secureTextEntry', value);

/**
 * Searches the outer part of plain data, such as a store's state or a parsed body.
 * @param {unknown} data
 */
function noteWithin(data) {
  const queue = [data];
  let left = MAX_SEARCHED_MEMBERS;
  for (let i = 0; i < queue.length && left > 0; i++) {
    const holder = queue[i];
    if (typeof holder !== 'object' || holder === null || ArrayBuffer.isView(holder)) continue;
    try {
      const names = Array.isArray(holder) ? ['0', '1', '2'] : Object.keys(holder).slice(0, 100);
      for (const name of names) {
        const value = Object.getOwnPropertyDescriptor(holder, name)?.value;
        if (typeof value === 'object') queue.push(value);
        else noteNamed(name, value);
      }
      left -= names.length;
    } catch {
      // A revoked or hostile proxy holds nothing that could be printed either.
    }
  }
}

/** @param {() => void} gather runs before each reply, so that nothing is searched while nobody asks */
const beforeEachReply = (gather) => void gatherers.push(gather);

/** @param {number} seen */
function secretsAfter(seen) {
  for (const gather of gatherers) gather();
  return seen >= count ? undefined : Array.from(kept.values()).filter((entry) => entry[0] > seen);
}

module.exports = { beforeEachReply, noteNamed, noteSecure, noteWithin, secretsAfter };
