// The Networking module: real requests, reported in the events that XMLHttpRequest expects.

/** @import { Props, Run, Service } from '../../types' */

const { respond, whyFailed } = require('../requests');
const { storeBlob, cookieJar } = require('../storage');

/** @param {Run} run @param {Props} query @param {Response} response */
async function deliver(run, { id, url, responseType, incrementalUpdates }, response) {
  const headers = Object.fromEntries(
    [...response.headers.keys()].map((name) => [name, response.headers.get(name)]),
  );
  run.emit('didReceiveNetworkResponse', [id, response.status, headers, response.url || url]);
  const total = Number(headers['content-length'] ?? -1);
  const streamsText = incrementalUpdates && responseType === 'text';
  const decoder = new TextDecoder();
  const chunks = [];
  let loaded = 0;
  for await (const chunk of response.body ?? []) {
    loaded += chunk.length;
    if (streamsText) {
      run.emit('didReceiveNetworkIncrementalData', [
        id,
        decoder.decode(chunk, { stream: true }),
        loaded,
        total,
      ]);
      continue;
    }
    chunks.push(chunk);
    if (incrementalUpdates) run.emit('didReceiveNetworkDataProgress', [id, loaded, total]);
  }
  if (streamsText) return;
  const bytes = Buffer.concat(chunks);
  const data =
    responseType === 'blob'
      ? storeBlob(run, bytes)
      : bytes.toString(responseType === 'base64' ? 'base64' : 'utf8');
  run.emit('didReceiveNetworkData', [id, data]);
}

/** @type {Service} */
module.exports = (run) => {
  /** @type {Map<number, AbortController>} */
  const inFlight = new Map();
  run.signal.addEventListener('abort', () => inFlight.forEach((request) => request.abort()));

  /** @param {Props} query */
  async function perform(query) {
    const request = new AbortController();
    inFlight.set(query.id, request);
    let timedOut = false;
    const giveUp = () => {
      timedOut = true;
      request.abort();
    };
    const timer = query.timeout > 0 ? setTimeout(giveUp, query.timeout) : undefined;
    try {
      await deliver(run, query, await respond(run, query, request.signal));
      run.emit('didCompleteNetworkResponse', [query.id, null, false]);
    } catch (error) {
      if (request.signal.aborted && !timedOut) return;
      const why = timedOut ? 'The request timed out.' : whyFailed(error);
      run.emit('didCompleteNetworkResponse', [query.id, why, timedOut]);
    } finally {
      clearTimeout(timer);
      inFlight.delete(query.id);
    }
  }

  return {
    methods: {
      sendRequest: (query) => void perform(query),
      abortRequest: (id) => inFlight.get(id)?.abort(),
      clearCookies: () =>
        cookieJar()
          .removeAllCookies()
          .then(() => true),
    },
  };
};
