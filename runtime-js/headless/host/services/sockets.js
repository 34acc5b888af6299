// WebSocketModule: real sockets.

/** @import { Service } from '../../types' */

const { checkAddress } = require('../addresses');
const { requirePackage } = require('../options');
const { storeBlob, readBlob, cookiesFor } = require('../storage');

/** @type {typeof import('ws')} */
const { WebSocket } = requirePackage('ws');

const ABNORMAL_CLOSURE = 1006;

/** @type {Service} */
module.exports = (run) => {
  /** @type {Map<number, import('ws').WebSocket>} */
  const sockets = new Map();
  /** @type {Set<number>} */
  const wantsBlobs = new Set();
  run.signal.addEventListener('abort', () => sockets.forEach((socket) => socket.terminate()));

  /** @param {number} id @param {string} address @param {string[]} protocols @param {Record<string, string>} given */
  function open(id, address, protocols, given) {
    const url = new URL(address);
    checkAddress(url);
    const cookie = cookiesFor(url);
    // Both platforms make the Origin from the target's address.
    const headers = { origin: url.origin.replace(/^ws/, 'http'), ...(cookie && { cookie }), ...given };
    const socket = new WebSocket(url, protocols, { headers, perMessageDeflate: false });
    sockets.set(id, socket);

    /** A socket ends once, in one of two events. @param {string} event @param {object} details */
    function end(event, details) {
      wantsBlobs.delete(id);
      if (sockets.delete(id)) run.emit(event, { id, ...details });
    }
    socket.on('open', () => run.emit('websocketOpen', { id, protocol: socket.protocol }));
    socket.on('message', (/** @type {Buffer} */ bytes, isBinary) => {
      const type = !isBinary ? 'text' : wantsBlobs.has(id) ? 'blob' : 'binary';
      const data = type === 'blob' ? storeBlob(run, bytes) : bytes.toString(isBinary ? 'base64' : 'utf8');
      run.emit('websocketMessage', { id, type, data });
    });
    socket.on('error', (/** @type {any} */ error) =>
      end('websocketFailed', { message: error.message || error.code }),
    );
    socket.on('close', (code, reason) =>
      code === ABNORMAL_CLOSURE
        ? end('websocketFailed', { message: 'The connection was lost.' })
        : end('websocketClosed', { code, reason: String(reason) }),
    );
  }

  return {
    methods: {
      openSocket(address, protocols, options, id) {
        try {
          open(id, address, protocols ?? [], options?.headers ?? {});
        } catch (/** @type {any} */ error) {
          run.emit('websocketFailed', { id, message: error.message });
        }
      },
      sendText: (text, id) => sockets.get(id)?.send(text),
      sendBinary: (base64, id) => sockets.get(id)?.send(Buffer.from(base64, 'base64')),
      sendBlob: (blob, id) => sockets.get(id)?.send(readBlob(run, blob)),
      pingSocket: (id) => sockets.get(id)?.ping(),
      closeSocket: (code, reason, id) => sockets.get(id)?.close(code, reason),
      receiveBlobs: (id, wanted) => void (wanted ? wantsBlobs.add(id) : wantsBlobs.delete(id)),
    },
  };
};
