'use strict';

// The socket to the hub. rnmcp_cli/link/protocol.py is the other half.

const { AppState } = require('react-native');
const { hubHosts } = require('./addresses');
const { after } = require('./clock');
const { identity } = require('./identity');
const pairing = require('./pairing.json');
const { countFrom } = require('./react/refs');
const { sha256 } = require('./sha256');

const PROTOCOL_VERSION = '1';
const REDIAL_MS = 1000;
const WELCOME_MS = 5000;
const OPEN = 1;

/**
 * @typedef {object} Listener
 * @property {() => void} [joined] the hub has proved itself; its mock rules come next
 * @property {(head: any, body: any) => void} [received]
 * @property {() => void} [alone] the hub has gone, or the first try found none
 */

/** @type {Listener[]} */
const listeners = [];
/** @type {Map<string, any>} host -> a socket that is connecting or waiting for the hub's proof */
const dialling = new Map();
/** @type {WeakSet<object>} */
const ownSockets = new WeakSet();
/** @type {any} */
let hub = null;
let isAlone = false;
let isRedialDue = false;

/** @param {Listener} listener */
const listen = (listener) => void listeners.push(listener);

/**
 * @param {object} head
 * @param {string} [body] JSON
 * @returns {boolean} false, with nothing sent, where there is no hub
 */
function send(head, body = 'null') {
  if (hub?.readyState !== OPEN) return false;
  // Half an emoji is not UTF-8, and older engines leave it unescaped.
  const whole = body.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
  hub.send(`${JSON.stringify({ ...head, refs: countFrom(0) })}\n${whole}`);
  return true;
}

/** @param {(listener: Listener) => void} tell */
function announce(tell) {
  for (const listener of listeners) {
    try {
      tell(listener);
    } catch {
      // An exception here would open LogBox over the app.
    }
  }
}

/**
 * @param {any} socket
 * @param {string} frame
 */
function receive(socket, frame) {
  const end = frame.indexOf('\n');
  const head = JSON.parse(frame.slice(0, end));
  if (socket === hub) {
    countFrom(head.refs ?? 0);
    const body = JSON.parse(frame.slice(end + 1));
    announce((listener) => listener.received?.(head, body));
  } else if (hub === null && sha256(String(head.proof).slice(0, 128)) === pairing.hubProofHash) {
    hub = socket;
    isAlone = false;
    send(identity());
    announce((listener) => listener.joined?.());
  } else {
    socket.close();
  }
}

/** @param {string} host */
function dial(host) {
  const port = globalThis.__rnmcpHeadless?.port ?? pairing.port;
  const socket = new WebSocket(`ws://${host}:${port}/app`, undefined, {
    headers: {
      'X-Rnmcp-Protocol': PROTOCOL_VERSION,
      'X-Rnmcp-Project': pairing.project,
      'X-Rnmcp-Token': pairing.token,
    },
  });
  ownSockets.add(socket);
  dialling.set(host, socket);
  socket.onopen = () => after(() => socket === hub || socket.close(), WELCOME_MS);
  socket.onmessage = (/** @type {{data: string}} */ { data }) => {
    try {
      receive(socket, data);
    } catch {
      socket.close();
    }
  };
  socket.onerror = socket.onclose = () => {
    if (dialling.get(host) !== socket) return;
    dialling.delete(host);
    if (socket === hub) hub = null;
    if (hub !== null) return;
    if (!isAlone && dialling.size === 0) {
      isAlone = true;
      announce((listener) => listener.alone?.());
    }
    redialLater();
  };
}

/** All at once: Android takes ten seconds to give up on an address. */
function dialAll() {
  if (hub !== null) return;
  for (const host of hubHosts()) if (!dialling.has(host)) dial(host);
}

function redialLater() {
  if (isRedialDue) return;
  isRedialDue = true;
  after(() => {
    isRedialDue = false;
    dialAll();
  }, REDIAL_MS);
}

function start() {
  dialAll();
  // Android stops timers in the background.
  AppState.addEventListener('change', (/** @type {string} */ state) => state === 'active' && dialAll());
}

/** @param {object} socket */
const isOwnSocket = (socket) => ownSockets.has(socket);

module.exports = { isOwnSocket, listen, send, start };
