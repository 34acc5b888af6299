// The native half of Expo's fetch, and expo-asset's downloads.

/** @import { Props, StandIn } from '../../types' */

const { toBinary, toBytes, fromUtf8 } = require('../bytes');
const { SharedObject } = require('../expo-objects').classes;

/** @typedef {{ id: number, head: Props, pieces: string[], isStreaming: boolean, hasEnded: boolean, body: Promise<void> }} Transfer */

/** @type {StandIn} */
module.exports = ({ realm, post, request }) => {
  /** @type {WeakMap<object, Transfer>} */
  const transfers = new WeakMap();
  const transferOf = (/** @type {object} */ response) => /** @type {Transfer} */ (transfers.get(response));
  let lastId = 0;

  const toBase64 = (/** @type {Uint8Array} */ bytes) => realm.btoa(toBinary(bytes));
  const take = (/** @type {Transfer} */ transfer) => transfer.pieces.splice(0).join('');
  const takeBytes = (/** @type {Transfer} */ transfer) => toBytes(take(transfer));

  /** @param {NativeResponse} response */
  async function receive(response) {
    const transfer = transferOf(response);
    try {
      for (let piece; (piece = await request('readResponse', transfer.id)) !== null;) {
        if (transfer.isStreaming) response.emit('didReceiveResponseData', toBytes(piece));
        else transfer.pieces.push(piece);
      }
      transfer.hasEnded = true;
      if (transfer.isStreaming) response.emit('didComplete');
    } finally {
      post('closeResponse', transfer.id);
    }
  }

  class NativeResponse extends SharedObject {
    constructor() {
      super();
      const head = { status: -1, statusText: '', url: '', redirected: false, headers: [] };
      transfers.set(this, {
        id: ++lastId,
        head,
        pieces: [],
        isStreaming: false,
        hasEnded: false,
        body: Promise.resolve(),
      });
    }

    async startStreaming() {
      const transfer = transferOf(this);
      if (transfer.hasEnded) return takeBytes(transfer);
      transfer.isStreaming = true;
      if (transfer.pieces.length > 0) this.emit('didReceiveResponseData', takeBytes(transfer));
      transfer.body.catch((error) => this.emit('didFailWithError', error.message));
      return null;
    }

    cancelStreaming() {
      transferOf(this).isStreaming = false;
      post('closeResponse', transferOf(this).id);
    }

    arrayBuffer() {
      return transferOf(this).body.then(() => takeBytes(transferOf(this)).buffer);
    }

    text() {
      return transferOf(this).body.then(() => fromUtf8(take(transferOf(this))).replace(/^\ufeff/, ''));
    }
  }
  const properties = {
    status: 'status',
    statusText: 'statusText',
    url: 'url',
    redirected: 'redirected',
    _rawHeaders: 'headers',
  };
  for (const [property, field] of Object.entries(properties)) {
    Object.defineProperty(NativeResponse.prototype, property, {
      get() {
        return transferOf(this).head[field];
      },
    });
  }

  class NativeRequest extends SharedObject {
    /** @param {NativeResponse} response */
    constructor(response) {
      super();
      this.response = response;
    }

    /** @param {string} url @param {Props} init @param {Uint8Array | null} bytes */
    async start(url, { method, headers, credentials, redirect }, bytes) {
      const transfer = transferOf(this.response);
      const data = bytes && { base64: toBase64(bytes) };
      const query = { url, method, headers, redirect, data, withCredentials: credentials !== 'omit' };
      try {
        transfer.head = await request('openResponse', transfer.id, query);
      } catch (error) {
        this.cancel();
        throw error;
      }
      transfer.body = receive(this.response);
      // A body that nobody reads fails unseen.
      transfer.body.catch(() => {});
    }

    cancel() {
      post('closeResponse', transferOf(this.response).id);
    }
  }

  /** There is no file system, so the address stands for the file. @param {string} url */
  async function downloadAsync(url) {
    const id = ++lastId;
    try {
      const { status } = await request('openResponse', id, { url, method: 'GET', headers: [] });
      if (status >= 400) throw new Error(`Unable to download asset from url: ${url}`);
      return url;
    } finally {
      post('closeResponse', id);
    }
  }

  const unstable_createBlobData = (/** @type {Uint8Array} */ bytes) => request('keepAsBlob', toBase64(bytes));
  return {
    modules: {
      ExpoFetchModule: { NativeRequest, NativeResponse, unstable_createBlobData },
      ExpoAsset: { downloadAsync },
    },
  };
};
