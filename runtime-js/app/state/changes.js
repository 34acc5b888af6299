'use strict';

// The ring of state changes. It keeps the old and new values themselves, and compares them when asked.

const work = require('../act/work');
const journal = require('../record/journal');
const { preview } = require('../values');
const { peek } = require('./peeking');

const KEPT = 1000;
const MAX_DEPTH = 4;
const MAX_PARTS = 6;
const MAX_COMPARED = 200;
const SHORT_LIST = 3;

/** @typedef {{path: string[], from: unknown, to: unknown}} Difference */
/** @typedef {{owner: string, fiber?: Fiber, read: () => Difference[], moment: number, time: number, background: boolean}} Change */

/** @type {ReturnType<typeof journal.createRing<Change>>} */
const ring = journal.createRing(KEPT);

/**
 * @param {string} owner
 * @param {() => Difference[]} read is called only if someone asks, so that a commit does not pay for it
 * @param {Fiber} [fiber]
 */
function noteChange(owner, read, fiber) {
  const background = fiber ? work.isBackgroundRender() : work.isBackground();
  ring.add({ owner, fiber, read, moment: journal.note('state'), time: Date.now(), background });
}

/** @param {any} value */
const isPlain = (value) =>
  Array.isArray(value) ||
  (typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype);

/**
 * A list that has gained or lost its last items, and whose start would crowd them out of a line.
 * @param {any} from
 * @param {any} to
 */
function differsOnlyAtEnd(from, to) {
  if (!Array.isArray(from) || !Array.isArray(to)) return false;
  const common = Array.from({ length: Math.min(from.length, to.length) }, (_, index) => peek(from, index));
  const isLong = common.length > SHORT_LIST || common.some(isPlain);
  return isLong && common.every((item, index) => Object.is(item, peek(to, index)));
}

/**
 * The smallest parts that differ, or the whole where those would be many.
 * @param {string[]} path
 * @param {any} from
 * @param {any} to
 * @returns {Difference[]}
 */
function differences(path, from, to, depth = 0) {
  if (Object.is(from, to) || (typeof from === 'function' && typeof to === 'function')) return [];
  const whole = [{ path, from, to }];
  if (
    depth >= MAX_DEPTH ||
    !isPlain(from) ||
    !isPlain(to) ||
    Array.isArray(from) !== Array.isArray(to) ||
    (Array.isArray(to) &&
      (to.length > MAX_COMPARED * 50 || (from.length !== to.length && !differsOnlyAtEnd(from, to))))
  )
    return whole;
  const keys = Array.from(new Set([...Object.keys(from), ...Object.keys(to)]));
  const parts = [];
  let differing = 0;
  for (const key of keys) {
    const inner = differences([...path, key], peek(from, key), peek(to, key), depth + 1);
    parts.push(...inner);
    if (inner.length > 0) differing++;
    // A store's own keys are always named. A list's rows tend to differ all in one way.
    const count = Array.isArray(to) ? parts.length : differing;
    if (count > (path.length === 0 ? MAX_COMPARED : MAX_PARTS)) return whole;
  }
  return parts;
}

/** @param {Difference} difference */
function partsOf({ path, from, to }) {
  try {
    return differences(path, from, to);
  } catch {
    return [{ path, from, to }];
  }
}

/**
 * @param {{since?: number, until?: number, limit: number}} params
 * @param {(change: Change) => boolean} isWanted
 */
function readChanges({ since = 0, until = Infinity, limit }, isWanted) {
  const wanted = ring
    .all()
    .filter((change) => change.moment > since && change.moment <= until && isWanted(change));
  const budget = { members: 12, each: 8, chars: 200, depth: 3, passive: true };
  /** @type {Map<unknown, number>} */
  const instances = new Map();
  /** @param {Change} change */
  function instanceOf({ fiber }) {
    const known = instances.get(fiber) ?? instances.get(fiber?.alternate ?? fiber) ?? instances.size;
    instances.set(fiber, known);
    return known;
  }
  /** @type {[Change, Difference[]][]} */
  const newest = [];
  for (let found = 0; found < limit && wanted.length > 0;) {
    const change = /** @type {Change} */ (wanted.pop());
    const parts = change.read().flatMap(partsOf);
    if (parts.length > 0) found = newest.push([change, parts]);
  }
  const changes = newest.reverse().flatMap(([change, parts]) =>
    parts.map(({ path, from, to }) => ({
      owner: change.owner,
      instance: instanceOf(change),
      ago: Date.now() - change.time,
      background: change.background,
      path,
      // Under its own name, so that a secret is noted as one.
      values: [from, to].map(
        (value) =>
          preview({ [path[path.length - 1] ?? '']: value }, budget, undefined, path[path.length - 2])
            .entries?.[0]?.[1] ?? null,
      ),
    })),
  );
  const dropped = since === 0 || (ring.all()[0]?.moment ?? 0) > since + 1 ? ring.dropped() : 0;
  return { changes, omitted: wanted.length, dropped };
}

module.exports = { noteChange, readChanges };
