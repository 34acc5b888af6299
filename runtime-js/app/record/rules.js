'use strict';

// The hub's mock rules, and what they do to a request. rnmcp_cli/commands/traffic/mocks.py writes them.

const { after, cancel } = require('../clock');
const connection = require('../connection');
const { headerOf } = require('./requests');

/**
 * @typedef {object} Rule
 * @property {number} id
 * @property {string} regex
 * @property {'mocked' | 'patched' | 'failed' | 'delayed'} effect
 * @property {number} hits
 * @property {string} [method]
 * @property {number} [times]
 * @property {number} [delay_ms]
 * @property {number} [status]
 * @property {Record<string, string>} [headers]
 * @property {string} [body]
 * @property {object} [patch]
 */
/** @typedef {{status: number, headers: Record<string, string>, text: string}} Answer */

// Counted in steps, so that a first render which blocks the thread does not use the time up.
const HOLD_STEP_MS = 100;
const HOLD_STEPS = 10;
const ON_THE_DEVICE = /^(data|file|blob|content|asset):/i;
const MAY_BE_JSON = /^$|[/+]json\s*(;|$)|^text\/(plain|html|javascript)/i;
const OF_THE_OLD_BODY = /^(content-(length|encoding)|etag)$/i;

/** @type {{rule: Rule, pattern: RegExp}[]} newest first */
let rules = [];
/** @type {(() => void)[] | null} start-up requests; null once it is known whether there are rules */
let held = [];

function release() {
  const waiting = held ?? [];
  held = null;
  for (const resume of waiting) resume();
}

/** @param {number} steps */
const releaseWithin = (steps) =>
  void after(() => (held && steps > 1 ? releaseWithin(steps - 1) : release()), HOLD_STEP_MS);

/** @param {{regex: string}} rule */
function faultOfPattern({ regex }) {
  try {
    RegExp(regex);
    return null;
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/** @param {Rule[]} sent */
function adopt(sent) {
  // The hub may not have heard of the latest hits yet.
  const hits = new Map(rules.map(({ rule }) => [rule.id, rule.hits]));
  rules = sent
    .filter((rule) => !faultOfPattern(rule))
    .map((rule) => ({
      rule: { ...rule, hits: Math.max(rule.hits, hits.get(rule.id) ?? 0) },
      pattern: RegExp(rule.regex),
    }))
    .reverse();
  release();
}

/** @param {string} url */
function decoded(url) {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/**
 * @param {string} method
 * @param {string} url
 */
function claim(method, url) {
  if (ON_THE_DEVICE.test(url)) return undefined;
  const rule = rules.find(
    ({ rule: { method: wanted = method, times = Infinity, hits }, pattern }) =>
      wanted === method && hits < times && (pattern.test(url) || pattern.test(decoded(url))),
  )?.rule;
  if (!rule) return undefined;
  rule.hits++;
  connection.send({ type: 'rule used', rule: rule.id });
  return rule;
}

/**
 * Finds a request's rule, and waits out the hold at start-up and the rule's delay.
 * @param {import('./requests').Summary} request
 * @param {(rule?: Rule) => void} proceed runs at once where there is nothing to wait for
 * @returns {(() => void) | null} cancels the wait, if there is one
 */
function decide(request, proceed) {
  /** @type {number | undefined} */
  let timer;
  let isCancelled = false;
  function choose() {
    if (isCancelled) return;
    const rule = claim(request.method, request.url);
    request.mock = rule?.effect;
    if (rule) timer = after(() => proceed(rule), rule.delay_ms ?? 0);
    else proceed();
  }
  if (!held) choose();
  else if (held.push(choose) === 1) releaseWithin(HOLD_STEPS);
  if (!held && timer === undefined) return null;
  return () => {
    isCancelled = true;
    if (timer !== undefined) cancel(timer);
  };
}

/**
 * @param {Rule} rule
 * @returns {Answer}
 */
const answerOf = ({ status = 200, headers = {}, body = '' }) => ({ status, headers, text: body });

/**
 * Objects merge, and a number as a key reaches into a list. Anything else replaces.
 * @param {any} target
 * @param {any} patch
 */
function merged(target, patch) {
  if (Object(patch) !== patch || Array.isArray(patch) || Object(target) !== target) return patch;
  for (const key of Object.keys(patch)) {
    if (Array.isArray(target) && !(/^\d+$/.test(key) && +key <= target.length)) throw new RangeError(key);
    if (key !== '__proto__') target[key] = merged(target[key], patch[key]);
  }
  return target;
}

/**
 * @param {Record<string, string>} headers of the real response
 * @param {import('./requests').Summary} request is labelled where its body cannot be JSON
 */
function canPatch(headers, request) {
  if (MAY_BE_JSON.test(headerOf(headers, 'content-type') ?? '')) return true;
  request.mock = 'unpatched';
  return false;
}

/**
 * @param {Rule} rule
 * @param {Answer} real
 * @param {import('./requests').Summary} request is labelled where the patch does not fit
 * @returns {Answer}
 */
function patched(rule, real, request) {
  let text;
  try {
    text = JSON.stringify(merged(JSON.parse(real.text), rule.patch));
  } catch {
    request.mock = 'unpatched';
    return real;
  }
  const added = rule.headers ?? {};
  const kept = Object.entries(real.headers).filter(
    ([name]) => !OF_THE_OLD_BODY.test(name) && headerOf(added, name.toLowerCase()) === undefined,
  );
  return { status: rule.status ?? real.status, headers: { ...Object.fromEntries(kept), ...added }, text };
}

function start() {
  connection.listen({
    received: (head, body) => void (head.type === 'rules' && adopt(body)),
    alone: () => adopt([]),
  });
}

const FAILURE = 'The network connection failed (mocked by rnmcp).';

module.exports = { FAILURE, answerOf, canPatch, decide, faultOfPattern, patched, start };
