'use strict';

// Values that may be secrets, sent along with replies so that they are masked wherever else they
// turn up. rnmcp_cli/screen/secrets.py decides; this only has to miss none.

const MAY_NAME_A_SECRET =
  /pass|pw|token|secret|cookie|credential|jwt|bearer|auth|otp|pin|cv[vc]|ssn|srf|signature|mnemonic|card|session|sid|key/i;
// Its members are named after fields, and say something about them: `errors.password`.
const HOLDS_WORDING = /(errors?|labels|placeholders|translations?)$/i;
const SECURE_FIELD = 'secureTextEntry';
const MAX_NAMES = 300;
// Each name has its own room, so that a list of page tokens or addresses pushes no password out.
const MAX_UNDER_A_NAME = 50;
const MIN_LENGTH = 3;
const MAX_LENGTH = 8192;
const MAX_SEARCHED_MEMBERS = 500;

/** @type {Map<string, Map<string, number>>} each name's values, with the count at which they came */
const kept = new Map();
/** @type {(() => void)[]} */
const gatherers = [];
let count = 0;

/**
 * @param {string} name
 * @param {unknown} value
 */
function keep(name, value) {
  if (typeof value !== 'string' || value.length < MIN_LENGTH || value.length > MAX_LENGTH) return;
  const values = kept.get(name) ?? new Map();
  if (values.has(value)) return;
  kept.set(name, values.set(value, ++count));
  if (values.size > MAX_UNDER_A_NAME) values.delete(values.keys().next().value);
  if (kept.size > MAX_NAMES) {
    const [oldest, next] = kept.keys();
    kept.delete(oldest === SECURE_FIELD ? next : oldest);
  }
}

/** @param {string} name */
const mayNameASecret = (name) =>
  name !== 'key' && MAY_NAME_A_SECRET.test(name) && !/author($|[^i])/i.test(name);

/**
 * @param {string} name of a header, a parameter, a variable or a field
 * @param {unknown} value
 * @param {string} [holder] the name of the object that it is a member of
 */
function noteNamed(name, value, holder = '') {
  if (typeof value === 'string' && mayNameASecret(name) && !HOLDS_WORDING.test(holder)) keep(name, value);
}

/** @param {unknown} value what a field for a secret holds */
const noteSecure = (value) => keep(SECURE_FIELD, value);

/**
 * Searches the outer part of plain data, such as a store's state or a parsed body.
 * @param {unknown} data
 */
function noteWithin(data) {
  /** @type {[name: string, value: unknown][]} */
  const queue = [['', data]];
  let left = MAX_SEARCHED_MEMBERS;
  for (let i = 0; i < queue.length && left > 0; i++) {
    const [holderName, holder] = queue[i];
    if (typeof holder !== 'object' || holder === null || ArrayBuffer.isView(holder)) continue;
    try {
      const names = Array.isArray(holder) ? ['0', '1', '2'] : Object.keys(holder).slice(0, 100);
      for (const name of names) {
        const value = Object.getOwnPropertyDescriptor(holder, name)?.value;
        if (typeof value === 'object') queue.push([name, value]);
        else noteNamed(name, value, holderName);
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
  return keptAfter(seen);
}

/** @param {number} seen */
function keptAfter(seen) {
  if (seen >= count) return undefined;
  /** @type {[number: number, name: string, value: string][]} */
  const fresh = [];
  kept.forEach((values, name) =>
    values.forEach((number, value) => number > seen && fresh.push([number, name, value])),
  );
  return fresh;
}

/** The headless host prints the console, and asks before each line what must be masked in it. */
function offerToHost() {
  const host = globalThis.__rnmcpHeadless;
  if (!host) return;
  let told = 0;
  let isGathering = false;
  host.newSecrets = () => {
    // The search may run a getter that logs.
    if (isGathering) return [];
    isGathering = true;
    for (const gather of gatherers) {
      try {
        gather();
      } catch {
        // A line may be logged at any moment, and Redux refuses to be read inside a reducer.
      }
    }
    isGathering = false;
    const fresh = keptAfter(told) ?? [];
    told = count;
    return fresh;
  };
}

module.exports = { beforeEachReply, noteNamed, noteSecure, noteWithin, offerToHost, secretsAfter };
