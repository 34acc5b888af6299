'use strict';

// The record of requests and sockets, whichever transport carried them.

const work = require('../act/work');
const { beforeEachReply } = require('../secrets');
const { previewAt } = require('../values');
const { parsed, searchExchange } = require('./contents');
const journal = require('./journal');
const { editCount } = require('./metro');
const { framesOf } = require('./stacks');

/**
 * What is kept of a body: its start as `text` or `base64`, its `fields`, or why there is `none`.
 * @typedef {object} Body
 * @property {string} [text]
 * @property {string} [base64]
 * @property {[name: string, value: string][]} [fields]
 * @property {'binary' | 'unread' | 'forgotten'} [none]
 * @property {number} [size] in bytes
 * @property {boolean} [isCut]
 */
/** @typedef {Record<string, string>} HeaderValues */
/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} method
 * @property {string} url
 * @property {'pending' | 'open' | 'done' | 'failed' | 'timeout' | 'aborted'} state
 * @property {number} at
 * @property {number} changedAt
 * @property {number} time
 * @property {boolean} background
 * @property {number} [status]
 * @property {number} [waitMs] until the headers came
 * @property {number} [ms]
 * @property {number} [size] of the response
 * @property {string} [error]
 * @property {string} [mock] what a rule did to it
 * @property {number} [frames]
 */
/**
 * @typedef {object} Exchange
 * @property {Summary} summary
 * @property {{headers: HeaderValues, body?: Body}} request
 * @property {{headers: HeaderValues, body?: Body, url?: string}} response
 * @property {string} stack of the call that sent it
 * @property {import('../act/work').Job} [job]
 * @property {boolean} [isDropped]
 */

const MAX_REQUESTS = 500;
const MAX_URL_CHARS = 4000;
const MAX_STACK_CHARS = 8000;
const STACK_FRAMES = 40;
const MAX_BODY_CHARS = 2 ** 20;
const MAX_KEPT_CHARS = 8 * 2 ** 20;
const STREAM_TYPE = /event-stream|ndjson|jsonl|json-seq|x-mixed-replace/i;
const BUDGET = { members: 150, each: 40, chars: 200 };

/** @type {ReturnType<typeof journal.createRing<Exchange>>} */
const ring = journal.createRing(MAX_REQUESTS);
/** @type {Map<{body?: Body}, number>} the sides that hold a body, oldest first, and its length */
const holders = new Map();
/** @type {Set<Exchange>} */
const unsearched = new Set();
let keptChars = 0;
let count = 0;

/**
 * @param {string} text
 * @param {number} most
 */
// On V8 a plain slice keeps the whole string alive.
const startOf = (text, most) => (text.length > most ? ` ${text.slice(0, most)}`.slice(1) : text);

/** @param {string} text */
const byteLength = (text) =>
  /[\u0080-\uffff]/.test(text) && typeof TextEncoder === 'function'
    ? new TextEncoder().encode(text).length
    : text.length;

/**
 * @param {string} text
 * @returns {Body}
 */
const textBody = (text, most = MAX_BODY_CHARS) => ({
  text: startOf(text, most),
  size: byteLength(text),
  isCut: text.length > most,
});

/** @param {{body?: Body}} side */
function forget(side) {
  if (!holders.has(side)) return;
  keptChars -= holders.get(side) ?? 0;
  holders.delete(side);
  side.body = { none: 'forgotten', size: side.body?.size };
}

/**
 * @param {Exchange} exchange
 * @param {'request' | 'response'} name
 * @param {Body | undefined} body
 */
function keepBody(exchange, name, body) {
  const side = exchange[name];
  forget(side);
  side.body = body;
  if (name === 'response') exchange.summary.size = body?.size;
  const length = (body?.text ?? body?.base64 ?? '').length;
  if (length === 0 || exchange.isDropped) return;
  holders.set(side, length);
  unsearched.add(exchange);
  keptChars += length;
  while (keptChars > MAX_KEPT_CHARS) forget(/** @type {{}} */ (holders.keys().next().value));
}

/**
 * @param {Exchange} exchange
 * @param {string} text the next part of a response
 * @param {number} [bytes]
 */
function appendText(exchange, text, bytes = byteLength(text)) {
  const { text: before = '', size = 0, isCut } = exchange.response.body ?? {};
  const room = MAX_BODY_CHARS - before.length;
  const body = { text: before + startOf(text, room), size: size + bytes, isCut: isCut || text.length > room };
  keepBody(exchange, 'response', body);
}

/** As text, since on V8 an Error keeps alive whatever its callers held. */
function stackHere() {
  const engine = /** @type {{stackTraceLimit?: number}} */ (Error);
  // V8's ten frames end inside fetch or axios. Hermes has no limit.
  const limit = engine.stackTraceLimit;
  if (limit !== undefined) engine.stackTraceLimit = STACK_FRAMES;
  const { stack } = new Error();
  if (limit !== undefined) engine.stackTraceLimit = limit;
  return startOf(String(stack), MAX_STACK_CHARS);
}

/**
 * @param {string} method
 * @param {string} url
 * @param {HeaderValues} headers
 * @param {Body} [body]
 */
function begin(method, url, headers, body) {
  const place = url.slice(0, 300).replace(/[?#].*/, '');
  const label = `${method} ${place.replace(/^\w+:\/\/[^/]*/, '') || '/'}`;
  const job = method === 'WS' ? undefined : work.begin('request', label, `${method} ${place}`);
  const at = journal.note('request');
  /** @type {Exchange} */
  const exchange = {
    summary: {
      id: ++count,
      method,
      url: startOf(url, MAX_URL_CHARS),
      state: 'pending',
      at,
      changedAt: 0,
      time: Date.now(),
      background: job?.background ?? work.isBackground(),
    },
    request: { headers: { ...headers } },
    response: { headers: {} },
    stack: stackHere(),
    job,
  };
  const oldest = ring.add(exchange);
  if (oldest) {
    oldest.isDropped = true;
    forget(oldest.request);
    forget(oldest.response);
    unsearched.delete(oldest);
  }
  unsearched.add(exchange);
  keepBody(exchange, 'request', body);
  return exchange;
}

/**
 * @param {HeaderValues} headers
 * @param {string} name in lower case
 */
const headerOf = (headers, name) =>
  headers[Object.keys(headers).find((each) => each.toLowerCase() === name) ?? ''];

/**
 * A stream or socket, which no action waits for.
 * @param {Exchange} exchange
 */
function markOpen(exchange) {
  if (exchange.summary.state === 'open') return;
  exchange.summary.state = 'open';
  exchange.summary.changedAt = journal.note('request');
  if (exchange.job) work.end(exchange.job);
}

/**
 * @param {Exchange} exchange
 * @param {number} status
 * @param {HeaderValues | null} headers
 * @param {string} [url] after redirects
 */
function respond(exchange, status, headers, url) {
  const { summary, response } = exchange;
  summary.status = status;
  summary.waitMs = Date.now() - summary.time;
  response.headers = { ...headers };
  if (url && url !== summary.url) response.url = startOf(url, MAX_URL_CHARS);
  if (!exchange.isDropped) unsearched.add(exchange);
  if (STREAM_TYPE.test(headerOf(response.headers, 'content-type') ?? '')) markOpen(exchange);
}

/**
 * Call it just before the app hears of the end.
 * @param {Exchange} exchange
 * @param {'done' | 'failed' | 'timeout' | 'aborted'} state
 * @param {string} [error]
 */
function end({ summary, job }, state, error) {
  summary.state = state;
  summary.error = error?.slice(0, 500);
  summary.ms = Date.now() - summary.time;
  summary.changedAt = journal.note('request');
  if (job) work.end(job, state === 'aborted');
}

/** @param {{since?: number}} query those that began or changed after it */
function listRequests({ since = 0 }) {
  const summaries = ring.all().map((exchange) => exchange.summary);
  return {
    requests: summaries.filter((each) => Math.max(each.at, each.changedAt) > since),
    dropped: ring.dropped(),
  };
}

/**
 * @param {{id: number, path?: import('../values').PathStep[]}} query without a path, the bodies come whole, and no stack
 */
function openRequest({ id, path }) {
  const exchange = ring.all().find(({ summary }) => summary.id === id);
  if (!exchange) return { count, dropped: ring.dropped() };
  /**
   * @param {Exchange['response']} side
   * @param {import('../values').PathStep[] | undefined} steps
   */
  function outline(side, steps) {
    const { body } = side;
    if (!steps || body?.text === undefined) return side;
    const data = parsed(body);
    const preview = previewAt(data ? data.json : body.text, steps, BUDGET);
    return { ...side, body: { size: body.size, isCut: body.isCut, isJson: data !== null, preview } };
  }
  const { summary, request, response } = exchange;
  const sides = { summary, request: outline(request, path && []), response: outline(response, path) };
  if (!path) return sides;
  return { ...sides, frames: framesOf(null, [exchange.stack], summary.at), edits: editCount() };
}

function start() {
  beforeEachReply(() => {
    unsearched.forEach(searchExchange);
    unsearched.clear();
  });
}

module.exports = {
  MAX_BODY_CHARS,
  appendText,
  begin,
  end,
  headerOf,
  keepBody,
  listRequests,
  markOpen,
  openRequest,
  respond,
  start,
  textBody,
};
