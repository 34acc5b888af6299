'use strict';

// XMLHttpRequest, React Native's fetch and axios all end in Networking.sendRequest, once each.
// A request that a rule touches gets a negative id, under which we send the native side's events.

const { DeviceEventEmitter, Networking } = require('react-native');
const { after, cancel } = require('../clock');
const { asNativeData, bodyOf, isText, readBlob, takeText } = require('./bodies');
const { isToolTraffic } = require('./metro');
const requests = require('./requests');
const rules = require('./rules');

/**
 * @typedef {object} Flight
 * @property {import('./requests').Exchange} exchange
 * @property {any[]} args of sendRequest
 * @property {number} ownId
 * @property {number} [nativeId]
 * @property {(() => void) | null} [stopWaiting]
 * @property {number} [timeoutTimer]
 * @property {boolean} [isOver]
 * @property {{rule: import('./rules').Rule, status: number, headers: Record<string, string>, data: any}} [patching]
 */

const [URL, RESPONSE_TYPE, TIMEOUT, CALLBACK] = [2, 5, 7, 8];
const RESPONSE = 'didReceiveNetworkResponse';
const DATA = 'didReceiveNetworkData';
const COMPLETE = 'didCompleteNetworkResponse';

/** @type {Map<number, Flight>} by its own id and by its native one */
const flights = new Map();
let lastOwnId = 0;
/** @type {{sendRequest: Function, abortRequest: Function}} */
let native;

/** @param {Flight} flight */
function land(flight) {
  flight.isOver = true;
  flight.stopWaiting?.();
  if (flight.timeoutTimer !== undefined) cancel(flight.timeoutTimer);
  flights.delete(flight.ownId);
  flights.delete(flight.nativeId ?? 0);
}

/**
 * @param {Flight} flight
 * @param {unknown} error
 */
const fail = (flight, error, isTimeout = false) =>
  DeviceEventEmitter.emit(COMPLETE, [flight.ownId, String(error), isTimeout]);

/**
 * @param {Flight} flight
 * @param {import('./rules').Answer} answer
 */
function deliver(flight, { status, headers, text }) {
  const { exchange, args, ownId } = flight;
  let data;
  try {
    data = asNativeData(text, args[RESPONSE_TYPE], requests.headerOf(headers, 'content-type'));
  } catch (error) {
    return fail(flight, error);
  }
  requests.keepBody(exchange, 'response', requests.textBody(text));
  try {
    DeviceEventEmitter.emit(RESPONSE, [ownId, status, { ...headers }, args[URL]]);
    DeviceEventEmitter.emit(DATA, [ownId, data]);
  } finally {
    // Also where a handler of the app has thrown.
    DeviceEventEmitter.emit(COMPLETE, [ownId, null, false]);
  }
}

/**
 * @param {Flight} flight
 * @param {import('./rules').Rule} [rule]
 */
function proceed(flight, rule) {
  if (rule?.effect === 'failed') return fail(flight, rules.FAILURE);
  if (rule?.effect === 'mocked') return deliver(flight, rules.answerOf(rule));
  const args = flight.args.slice();
  if (rule?.effect === 'patched') flight.patching = { rule, status: 0, headers: {}, data: '' };
  if (flight.timeoutTimer !== undefined) {
    cancel(flight.timeoutTimer);
    args[TIMEOUT] = Math.max(1, args[TIMEOUT] - (Date.now() - flight.exchange.summary.time));
  }
  // At once on Android, and later on iOS.
  args[CALLBACK] = (/** @type {number} */ nativeId) => {
    if (flight.isOver) return native.abortRequest.call(Networking, nativeId);
    flights.set((flight.nativeId = nativeId), flight);
    if (!flight.patching) flight.args[CALLBACK](nativeId);
  };
  try {
    native.sendRequest.apply(Networking, args);
  } catch (error) {
    if (flight.stopWaiting) return fail(flight, error);
    land(flight);
    requests.end(flight.exchange, 'failed', String(error));
    throw error;
  }
}

/** @param {any[]} args */
function sendRequest(...args) {
  const [method, , url, headers, data] = args;
  if (isToolTraffic(String(url))) return native.sendRequest.apply(Networking, args);
  const exchange = requests.begin(method, String(url), headers, bodyOf(data));
  /** @type {Flight} */
  const flight = { exchange, args, ownId: --lastOwnId };
  flight.stopWaiting = rules.decide(exchange.summary, (rule) => proceed(flight, rule));
  if (!flight.stopWaiting) return;
  flights.set(flight.ownId, flight);
  args[CALLBACK](flight.ownId);
  if (args[TIMEOUT] > 0)
    flight.timeoutTimer = after(() => fail(flight, 'The request timed out.', true), args[TIMEOUT]);
}

/** @param {number} id */
function abortRequest(id) {
  const flight = flights.get(id);
  if (flight) {
    land(flight);
    requests.end(flight.exchange, 'aborted');
  }
  const nativeId = id < 0 ? flight?.nativeId : id;
  if (nativeId !== undefined) native.abortRequest.call(Networking, nativeId);
}

/**
 * @param {Flight} flight
 * @param {any} data
 */
function keepData({ exchange, args }, data) {
  const keep = (/** @type {import('./requests').Body} */ body) =>
    requests.keepBody(exchange, 'response', body);
  const isReadable = isText(requests.headerOf(exchange.response.headers, 'content-type'));
  if (typeof data !== 'string') {
    keep({ none: 'binary', size: data?.size });
    // Now, since the app may never read it, and its bytes go when its Blob does.
    if (isReadable && data?.size > 0) readBlob(data).then(keep);
  } else if (args[RESPONSE_TYPE] === 'base64') {
    const { text: base64, isCut } = requests.textBody(data);
    const size = (data.length * 3) / 4 - (data.endsWith('==') ? 2 : +data.endsWith('='));
    keep(isReadable ? { base64, isCut, size } : { none: 'binary', size });
  } else {
    keep(requests.textBody(data));
  }
}

/** @type {Record<string, (flight: Flight, event: any[]) => void>} */
const RECORDERS = {
  [RESPONSE]: ({ exchange }, event) => requests.respond(exchange, event[1], event[2], event[3]),
  [DATA]: (flight, event) => void (event[0] >= 0 && keepData(flight, event[1])),
  didReceiveNetworkIncrementalData({ exchange }, event) {
    requests.appendText(exchange, event[1]);
    // A document that merely comes in parts is still waited for.
    const header = (/** @type {string} */ name) => requests.headerOf(exchange.response.headers, name);
    if (!header('content-length') && !/json|html|xml/.test(header('content-type') ?? ''))
      requests.markOpen(exchange);
  },
  [COMPLETE](flight, [, error, isTimeout]) {
    land(flight);
    requests.end(flight.exchange, error ? (isTimeout ? 'timeout' : 'failed') : 'done', error || undefined);
  },
};

/**
 * Gathers a real response that the app is not to see as it is.
 * @param {Flight} flight
 * @param {NonNullable<Flight['patching']>} patching
 * @param {string} name
 * @param {any[]} event
 */
function gather(flight, patching, name, event) {
  if (name === RESPONSE) return void Object.assign(patching, { status: event[1], headers: event[2] ?? {} });
  if (name !== COMPLETE) return void (patching.data = name === DATA ? event[1] : patching.data + event[1]);
  if (event[1]) return fail(flight, event[1], event[2]);
  const { rule, status, headers, data } = patching;
  // In a timer, where what the app's handlers throw is an uncaught error and not our rejection.
  takeText(data, flight.args[RESPONSE_TYPE]).then(
    (text) =>
      after(
        () =>
          flight.isOver ||
          deliver(flight, rules.patched(rule, { status, headers, text }, flight.exchange.summary)),
        0,
      ),
    (error) => after(() => fail(flight, error), 0),
  );
}

function start() {
  native = { sendRequest: Networking.sendRequest, abortRequest: Networking.abortRequest };
  Object.assign(Networking, { sendRequest, abortRequest });
  // Before any request's own listeners, so each event is recorded before the app hears it.
  for (const name of Object.keys(RECORDERS)) {
    DeviceEventEmitter.addListener(name, (/** @type {any[]} */ event) => {
      const flight = flights.get(event[0]);
      if (
        flight?.patching &&
        name === RESPONSE &&
        event[0] >= 0 &&
        !rules.canPatch(event[2] ?? {}, flight.exchange.summary)
      ) {
        // The app takes the native id in time for this very event.
        flight.patching = undefined;
        flight.args[CALLBACK](event[0]);
      }
      if (flight?.patching && event[0] >= 0) return gather(flight, flight.patching, name, event);
      try {
        if (flight) RECORDERS[name](flight, event);
      } catch {
        // The app's listeners come next, and must still run.
      }
    });
  }
}

module.exports = { start };
