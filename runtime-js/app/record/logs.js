'use strict';

// What the app logged and threw. Errors, warnings and the rest are kept apart, so that a flood of
// one pushes none of the others out. This is loaded before React Native, and may not require it.

const work = require('../act/work');
const { noteNamed } = require('../secrets');
const { preview } = require('../values');
const journal = require('./journal');
const { framesOf } = require('./stacks');

/**
 * @typedef {object} Draft
 * @property {string} level the console's method
 * @property {'console' | 'uncaught' | 'render' | 'rejection'} origin
 * @property {unknown[]} args previews
 * @property {unknown} [thrown] the stack of an error among the arguments
 * @property {unknown[]} stacks other stacks that may lead to the app's code
 * @property {number} at
 * @property {boolean} background
 */
/**
 * @typedef {object} Repeats
 * @property {string} key
 * @property {number} count
 * @property {number} time of the latest
 * @property {number[]} moments the latest few
 * @property {number} foregroundAt
 * @property {import('./stacks').Frame[]} [frames]
 */
/** @typedef {Draft & Repeats} Entry */

const MAX_LINES = 1000;
const MAX_PROBLEMS = 200;
const MAX_MOMENTS = 100;
const MAX_ARGS = 12;
const MAX_CAUSES = 3;
const MAX_STACK_CHARS = 20000;
// A text argument gets ten times `chars`.
const BUDGET = { members: 40, each: 20, chars: 200, depth: 4 };
const LAST_WORD = /([\w-]+(?: key)?)[\s:=]*$/i;

/** @type {ReturnType<typeof journal.createRing<Entry>>} */
const lines = journal.createRing(MAX_LINES);
/** @type {Record<string, Map<string, Entry>>} in the order of their latest repeats */
const problems = { warn: new Map(), error: new Map() };
/** @type {Record<string, number>} */
const dropped = {};
/** @type {((entry: Entry) => void)[]} */
const errorWatchers = [];
/** @type {Entry | undefined} */
let latest;

/** @param {any} error */
function errorText(error) {
  const chain = [];
  for (let link = error; link instanceof Error && chain.length <= MAX_CAUSES; link = link.cause)
    chain.push(link.name ? `${link.name}: ${link.message}` : link.message);
  return chain.join('\ncaused by ');
}

/**
 * As in `console.log('token', token)`. A plain word after such a label is part of a sentence.
 * @param {unknown} label
 * @param {unknown} value
 */
function noteLabelled(label, value) {
  if (typeof label !== 'string' || typeof value !== 'string' || /\s|^[a-z]*$/i.test(value)) return;
  noteNamed(LAST_WORD.exec(label.slice(-40))?.[1] ?? '', value);
}

/** @param {unknown} arg */
function shown(arg) {
  const seen = preview(arg instanceof Error ? errorText(arg) : arg, BUDGET);
  // On V8 a slice keeps the whole string alive.
  return typeof seen?.text === 'string' ? JSON.parse(JSON.stringify(seen)) : seen;
}

/**
 * Previews the arguments now, before the app changes them.
 * @param {string} level
 * @param {Draft['origin']} origin
 * @param {unknown[]} args
 * @param {unknown[]} stacks
 * @returns {Draft}
 */
function draft(level, origin, args, stacks) {
  const kept = args.slice(0, MAX_ARGS);
  for (let i = 1; i < kept.length; i++) noteLabelled(kept[i - 1], kept[i]);
  if (args.length > MAX_ARGS) kept.push(`… ${args.length - MAX_ARGS} more`);
  /** @type {any} */
  const error = kept.find((arg) => arg instanceof Error);
  return {
    level,
    origin,
    args: kept.map(shown),
    thrown: error?.stack,
    stacks: error ? [error.componentStack].concat(stacks) : stacks,
    background: work.isBackground(),
    at: journal.note(level in problems ? 'problem' : 'log'),
  };
}

/** @param {unknown} stack without a message that may be huge */
const framesText = (stack) =>
  typeof stack === 'string' && stack.length > MAX_STACK_CHARS
    ? stack.substr(Math.max(0, stack.search(/\n +at /)), MAX_STACK_CHARS)
    : stack;

/**
 * A warning or error joins any earlier one like it; other lines, only the one just before.
 * @param {Draft} drafted
 */
function add(drafted) {
  const { level, at } = drafted;
  const key = `${level} ${drafted.origin} ${JSON.stringify(drafted.args)}`;
  const kept = problems[level];
  const earlier = kept ? kept.get(key) : latest?.key === key ? latest : undefined;
  const entry = earlier ?? { ...drafted, key, count: 0, time: 0, moments: [], foregroundAt: 0 };
  entry.count++;
  entry.at = at;
  entry.time = Date.now();
  entry.thrown = framesText(drafted.thrown);
  entry.stacks = drafted.stacks.map(framesText);
  entry.frames = undefined;
  if (!drafted.background) entry.foregroundAt = at;
  if (entry.moments.push(at) > MAX_MOMENTS) entry.moments.shift();
  latest = entry;

  let pushedOut;
  if (kept) {
    kept.delete(key);
    if (kept.set(key, entry).size > MAX_PROBLEMS) pushedOut = kept.values().next().value;
    if (pushedOut) kept.delete(pushedOut.key);
  } else if (!earlier) {
    pushedOut = lines.add(entry);
  }
  if (pushedOut) dropped[pushedOut.level] = (dropped[pushedOut.level] ?? 0) + pushedOut.count;
  if (level === 'error') for (const watcher of errorWatchers) watcher(entry);
}

/**
 * @param {Entry} entry
 * @param {number} since
 * @param {number} until
 */
function describe(entry, since = 0, until = Infinity) {
  const { level, origin, args, at, time, moments } = entry;
  entry.frames = entry.frames ?? framesOf(entry.thrown, entry.stacks, at);
  const between = moments.filter((moment) => moment > since && moment <= until).length;
  const count = between === moments.length ? entry.count : between;
  return {
    level,
    origin,
    args,
    at,
    time,
    count,
    frames: entry.frames,
    background: entry.foregroundAt <= since,
  };
}

const errors = () => Array.from(problems.error.values());

/** @param {{since?: number, until?: number, levels?: string[], limit?: number}} query */
function read({ since = 0, until = Infinity, levels, limit = Infinity }) {
  const found = lines
    .all()
    .concat(Array.from(problems.warn.values()), errors())
    .filter((entry) => entry.at > since && (!levels || levels.includes(entry.level)))
    .filter((entry) => entry.moments.some((moment) => moment > since && moment <= until))
    .sort((one, other) => one.at - other.at);
  const isHidden = (/** @type {Entry} */ entry, /** @type {number} */ index) =>
    entry.level === 'error' && index < found.length - limit;
  return {
    entries: found.slice(-limit).map((entry) => describe(entry, since, until)),
    total: found.length,
    earlierErrors: found.filter(isHidden).length,
    dropped,
  };
}

/** @param {(entry: Entry) => void} watcher */
const onError = (watcher) => void errorWatchers.push(watcher);

module.exports = { add, describe, draft, errorText, errors, onError, read, shown };
