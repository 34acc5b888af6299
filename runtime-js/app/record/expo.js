'use strict';

// Expo's fetch, which has a native module of its own. babel/inject.cjs sends each call here.
// A body can be read only once, so it is recorded as the app reads it.

const work = require('../act/work');
const { beginReading, bodyOf, isText } = require('./bodies');
const { isToolTraffic } = require('./metro');
const requests = require('./requests');
const rules = require('./rules');
const { forgetUnread, keepUnread } = require('./unread');

/** @typedef {import('./requests').Exchange} Exchange */
/** @typedef {(input: any, init: any) => Promise<any>} Fetch */

/** @type {WeakMap<object, Exchange>} */
const exchanges = new WeakMap();
/** @type {WeakSet<object>} */
const beingRead = new WeakSet();
/** @type {WeakSet<object>} */
const watchedClasses = new WeakSet();

/** @param {any} headers a Headers, a list of pairs or an object */
function plainHeaders(headers) {
  /** @type {Record<string, string>} */
  const plain = {};
  const add = (/** @type {unknown} */ value, /** @type {string} */ name) =>
    void (plain[name] = String(value));
  if (Array.isArray(headers)) headers.forEach((pair) => add(pair[1], pair[0]));
  else if (typeof headers?.forEach === 'function') headers.forEach(add);
  else Object.keys(headers ?? {}).forEach((name) => add(headers[name], name));
  return plain;
}

/** @param {Exchange} exchange */
const typeOf = (exchange) => requests.headerOf(exchange.response.headers, 'content-type');

/**
 * @param {Exchange} exchange
 * @returns {(part: string | ArrayBuffer | Uint8Array) => void}
 */
function collector(exchange) {
  const decoder = isText(typeOf(exchange)) && typeof TextDecoder === 'function' ? new TextDecoder() : null;
  return (part) => {
    if (typeof part === 'string') return requests.appendText(exchange, part);
    const { size = 0, isCut } = exchange.response.body ?? {};
    if (decoder)
      return requests.appendText(
        exchange,
        isCut ? '' : decoder.decode(part, { stream: true }),
        part.byteLength,
      );
    requests.keepBody(exchange, 'response', { none: 'binary', size: size + part.byteLength });
  };
}

/**
 * @param {Exchange} exchange
 * @param {any} response
 * @param {string} name `text`, `arrayBuffer` or `startStreaming`, in which all other ways of reading end
 * @param {Promise<any>} reading
 */
function followReading(exchange, response, name, reading) {
  const collect = collector(exchange);
  const isStream = name === 'startStreaming';
  const job = beginReading();
  /** @param {unknown} [error] */
  function finish(error) {
    if (exchange.summary.state !== 'aborted')
      requests.end(exchange, error ? 'failed' : 'done', error ? String(error) : undefined);
    work.end(job);
  }
  if (isStream) {
    response.addListener('didReceiveResponseData', collect);
    response.addListener('didComplete', () => finish());
    response.addListener('didFailWithError', finish);
  }
  return reading.then(
    (whole) => {
      if (whole != null) collect(whole);
      if (whole != null || !isStream) finish();
      else if (exchange.summary.state === 'open' || !/json/.test(typeOf(exchange) ?? '')) {
        requests.markOpen(exchange);
        work.end(job);
      }
      return whole;
    },
    (error) => {
      finish(error);
      throw error;
    },
  );
}

/** @param {Exchange} exchange */
function abandon(exchange) {
  if (exchange.summary.state === 'pending' || exchange.summary.state === 'open')
    requests.end(exchange, 'aborted');
}

/** @param {any} prototype of Expo's FetchResponse */
function watchReading(prototype) {
  if (watchedClasses.has(prototype)) return;
  watchedClasses.add(prototype);
  for (const name of ['text', 'arrayBuffer', 'startStreaming', 'cancelStreaming']) {
    const original = prototype[name];
    if (typeof original !== 'function') continue;
    /**
     * @this {any}
     * @param {unknown[]} args
     */
    function value(...args) {
      const exchange = exchanges.get(this);
      if (exchange && name === 'cancelStreaming') abandon(exchange);
      // A cloned response reads its text through the stream.
      const isFirstRead = exchange && name !== 'cancelStreaming' && !beingRead.has(this);
      beingRead.add(this);
      if (exchange) forgetUnread(exchange);
      const result = original.apply(this, args);
      return isFirstRead ? followReading(exchange, this, name, result) : result;
    }
    Object.defineProperty(prototype, name, { value, configurable: true, writable: true });
  }
}

/** @param {any} response */
function textOfClone(response) {
  const clone = response.clone();
  // The clone draws on this one's stream, which is then no reading of the app's.
  beingRead.add(response);
  return clone.text();
}

/**
 * React Native's Response, with what Expo's has beyond it.
 * @param {import('./rules').Answer} answer
 * @param {string} url
 * @returns {any}
 */
function responseOf(answer, url) {
  const response = new Response(answer.text, { status: answer.status, headers: answer.headers });
  const bytes = () => new TextEncoder().encode(answer.text);
  /** @type {unknown} */
  let stream;
  /** @param {any} controller */
  function start(controller) {
    controller.enqueue(bytes());
    controller.close();
  }
  return Object.defineProperties(response, {
    url: { value: url },
    redirected: { value: false },
    body: { get: () => (stream = stream ?? new ReadableStream({ start })) },
    bytes: { value: () => Promise.resolve(bytes()) },
    arrayBuffer: { value: () => Promise.resolve(bytes().buffer) },
    clone: { value: () => responseOf(answer, url) },
  });
}

/**
 * @param {Exchange} exchange
 * @param {import('./rules').Answer} answer
 */
function deliver(exchange, answer) {
  requests.respond(exchange, answer.status, answer.headers);
  requests.keepBody(exchange, 'response', requests.textBody(answer.text));
  requests.end(exchange, 'done');
  return responseOf(answer, exchange.summary.url);
}

/**
 * @param {Exchange} exchange
 * @param {import('./rules').Rule | undefined} rule
 * @param {() => Promise<any>} send
 */
function proceed(exchange, rule, send) {
  if (rule?.effect === 'failed') return Promise.reject(new Error(`fetch failed: ${rules.FAILURE}`));
  if (rule?.effect === 'mocked') return Promise.resolve(deliver(exchange, rules.answerOf(rule)));
  return send().then((response) => {
    const head = { status: response.status, headers: plainHeaders(response.headers) };
    if (rule?.effect === 'patched' && rules.canPatch(head.headers, exchange.summary)) {
      const patch = (/** @type {string} */ text) => rules.patched(rule, { ...head, text }, exchange.summary);
      return response.text().then((/** @type {string} */ text) => deliver(exchange, patch(text)));
    }
    watchReading(Object.getPrototypeOf(response));
    exchanges.set(response, exchange);
    requests.keepBody(exchange, 'response', { none: 'unread' });
    requests.respond(exchange, head.status, head.headers, response.url);
    if (exchange.summary.state === 'open') return response;
    requests.end(exchange, 'done');
    if (head.status >= 400 && isText(typeOf(exchange))) keepUnread(exchange, () => textOfClone(response));
    return response;
  });
}

/**
 * @param {Fetch} send
 * @param {any} input
 * @param {any} init
 */
function expoFetch(send, input, init) {
  const url = String(input?.url ?? input);
  if (isToolTraffic(url)) return send(input, init);
  const option = (/** @type {string} */ name) => init?.[name] ?? input?.[name];
  const method = String(option('method') ?? 'GET').toUpperCase();
  const signal = option('signal');
  const exchange = requests.begin(
    method,
    url,
    plainHeaders(option('headers')),
    bodyOf(option('_bodyInit') ?? option('body')),
  );
  return new Promise((resolve, reject) => {
    let isSent = false;
    /** @param {any} error */
    function fail(error) {
      if (exchange.summary.state === 'pending') requests.end(exchange, 'failed', String(error?.message));
      reject(error);
    }
    const stopWaiting = rules.decide(exchange.summary, (rule) => {
      isSent = true;
      new Promise((begin) => begin(proceed(exchange, rule, () => send(input, init)))).then(resolve, fail);
    });
    function abort() {
      abandon(exchange);
      if (isSent) return;
      stopWaiting?.();
      reject(Object.assign(new Error('fetch failed: The operation was aborted.'), { cause: signal.reason }));
    }
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

module.exports = { expoFetch };
