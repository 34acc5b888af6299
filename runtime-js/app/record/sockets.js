'use strict';

// The app's WebSockets: each is a request in the record, and all share one ring of frames.

const connection = require('../connection');
const { beforeEachReply } = require('../secrets');
const { bodyOf } = require('./bodies');
const { searchBody } = require('./contents');
const journal = require('./journal');
const { isToolTraffic, listenIfHot } = require('./metro');
const requests = require('./requests');

/** @typedef {{id: number, at: number, time: number, isSent: boolean, body?: import('./requests').Body}} Frame */

const MAX_FRAMES = 1000;
const MAX_FRAME_CHARS = 2000;
const OPEN = 1;
const SWITCHING_PROTOCOLS = 101;

/** @type {ReturnType<typeof journal.createRing<Frame>>} */
const frames = journal.createRing(MAX_FRAMES);
/** @type {WeakMap<object, import('./requests').Exchange>} */
const exchanges = new WeakMap();
let searchedAt = 0;

/**
 * @param {object} socket
 * @param {boolean} isSent
 * @param {unknown} data
 */
function noteFrame(socket, isSent, data) {
  const summary = exchanges.get(socket)?.summary;
  if (!summary) return;
  summary.frames = (summary.frames ?? 0) + 1;
  const body = bodyOf(data, MAX_FRAME_CHARS);
  frames.add({ id: summary.id, at: journal.note('frame'), time: Date.now(), isSent, body });
}

/** @param {any} socket still in its constructor, so these listeners run before the app's */
function watch(socket) {
  const url = String(socket.url);
  if (isToolTraffic(url)) return listenIfHot(socket);
  // Our own socket is known as such only once it is made.
  Promise.resolve().then(() => {
    if (!connection.isOwnSocket(socket)) exchanges.set(socket, requests.begin('WS', url, {}));
  });
  socket.addEventListener('message', (/** @type {any} */ event) => noteFrame(socket, false, event.data));
  socket.addEventListener('open', () => {
    const exchange = exchanges.get(socket);
    if (!exchange) return;
    requests.respond(exchange, SWITCHING_PROTOCOLS, null);
    requests.markOpen(exchange);
  });
  socket.addEventListener('close', (/** @type {any} */ { code, reason }) => {
    const exchange = exchanges.get(socket);
    if (!exchange) return;
    const why = `${code ?? ''} ${reason ?? ''}`.trim();
    requests.end(exchange, exchange.summary.state === 'open' ? 'done' : 'failed', why);
  });
}

/** @param {{id?: number, since?: number}} query */
const listFrames = ({ id, since = 0 }) =>
  frames.all().filter((frame) => frame.at > since && (id === undefined || frame.id === id));

function searchForSecrets() {
  if ((frames.last()?.at ?? 0) <= searchedAt) return;
  for (const frame of listFrames({ since: searchedAt })) searchBody(frame.body);
  searchedAt = journal.now();
}

function start() {
  const { _registerEvents: register, send } = WebSocket.prototype;
  // The constructor calls it, and replacing the class itself would show.
  WebSocket.prototype._registerEvents = function () {
    watch(this);
    return register.call(this);
  };
  WebSocket.prototype.send = function (/** @type {unknown} */ data) {
    send.call(this, data);
    if (this.readyState === OPEN) noteFrame(this, true, data);
  };
  beforeEachReply(searchForSecrets);
}

module.exports = { listFrames, start };
