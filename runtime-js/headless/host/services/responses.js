// Requests whose body the guest reads piece by piece, as Expo's fetch does.

/** @import { Service } from '../../types' */

const { respond, failWithCause } = require('../requests');

/** @type {Service} */
module.exports = (run) => {
  /** @type {Map<number, { stop: AbortController, reader?: ReadableStreamDefaultReader<Uint8Array> }>} */
  const open = new Map();
  run.signal.addEventListener('abort', () => open.forEach(({ stop }) => stop.abort()));
  return {
    methods: {
      async openResponse(id, query) {
        const stop = new AbortController();
        open.set(id, { stop });
        const response = await respond(run, query, stop.signal).catch(failWithCause);
        if (open.has(id)) open.set(id, { stop, reader: response.body?.getReader() });
        const { status, statusText, url, headers } = response;
        const redirected = url !== '' && url !== new URL(query.url).href.replace(/#.*/, '');
        return { status, statusText, url: url || query.url, redirected, headers: [...headers] };
      },
      /** One character a byte, or null at the end. */
      async readResponse(id) {
        const piece = await open.get(id)?.reader?.read().catch(failWithCause);
        return piece?.value ? Buffer.from(piece.value).toString('latin1') : null;
      },
      closeResponse(id) {
        open.get(id)?.stop.abort();
        open.delete(id);
      },
    },
  };
};
