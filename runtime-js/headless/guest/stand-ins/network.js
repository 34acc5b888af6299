// HTTP, WebSockets and blobs. The host holds the connections and the bytes.

/** @import { Functions, StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, post, request, defer, inert, emitter }) => {
  /** Passes a call on to the host's method of this name. @param {string} method @returns {Functions[string]} */
  const forward =
    (method) =>
    (...args) =>
      void post(method, ...args);
  let lastRequest = 0;

  /** @type {Record<string, Functions[string]>} */
  const senders = {
    ios(query, identified) {
      const id = ++lastRequest;
      defer(() => identified(id));
      post('sendRequest', { ...query, id, headers: Object.entries(query.headers ?? {}) });
    },
    android(method, url, id, headers, data, responseType, incrementalUpdates, timeout, withCredentials) {
      const query = {
        method,
        url,
        id,
        headers,
        data,
        responseType,
        incrementalUpdates,
        timeout,
        withCredentials,
      };
      post('sendRequest', query);
    },
  };

  // React Native frees a blob's bytes when the object that it got from the collector provider is collected.
  const collected =
    typeof FinalizationRegistry === 'function' ? new FinalizationRegistry(forward('releaseBlob')) : null;

  /** @type {Record<string, Functions>} */
  const modules = {
    Networking: {
      ...emitter,
      sendRequest: senders[device.platform],
      abortRequest: forward('abortRequest'),
      clearCookies: (done) => void request('clearCookies').then(done),
    },
    WebSocketModule: {
      ...emitter,
      connect: forward('openSocket'),
      send: forward('sendText'),
      sendBinary: forward('sendBinary'),
      ping: forward('pingSocket'),
      close: forward('closeSocket'),
    },
    BlobModule: {
      getConstants: () => ({ BLOB_URI_SCHEME: 'blob', BLOB_URI_HOST: null }),
      ...inert('addNetworkingHandler'),
      addWebSocketHandler: (id) => void post('receiveBlobs', id, true),
      removeWebSocketHandler: (id) => void post('receiveBlobs', id, false),
      sendOverSocket: forward('sendBlob'),
      createFromParts: forward('createBlob'),
      release: forward('releaseBlob'),
    },
    FileReaderModule: {
      readAsText: (blob, encoding) => request('readBlobAsText', blob, encoding),
      readAsDataURL: (blob) => request('readBlobAsDataUrl', blob),
    },
  };
  return {
    modules,
    globals: {
      __blobCollectorProvider(/** @type {string} */ blobId) {
        const token = {};
        collected?.register(token, blobId);
        return token;
      },
    },
  };
};
