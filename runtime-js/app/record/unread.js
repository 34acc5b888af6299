'use strict';

// Error responses of Expo's fetch that the app has not read, as after `if (!reply.ok) throw …`. A body can be
// read only once, so a clone is read, and only when someone opens the request.

const { delay } = require('../clock');
const requests = require('./requests');

const MAX_KEPT = 20;
const READ_MS = 2000;

/** @type {Map<number, {exchange: import('./requests').Exchange, read: () => Promise<string>}>} by request */
const unread = new Map();

/**
 * @param {import('./requests').Exchange} exchange
 * @param {() => Promise<string>} read leaves the app's own body as it is
 */
function keepUnread(exchange, read) {
  unread.set(exchange.summary.id, { exchange, read });
  if (unread.size > MAX_KEPT) unread.delete(/** @type {number} */ (unread.keys().next().value));
}

/** @param {import('./requests').Exchange} exchange */
const forgetUnread = (exchange) => void unread.delete(exchange.summary.id);

/** @param {Parameters<typeof requests.openRequest>[0]} query */
function openWithBody(query) {
  const kept = unread.get(query.id);
  if (!kept) return requests.openRequest(query);
  unread.delete(query.id);
  const reading = new Promise((resolve) => resolve(kept.read())).then(
    (text) => requests.keepBody(kept.exchange, 'response', requests.textBody(text)),
    // Older SDKs cannot clone a response, so its body stays marked as unread.
    () => {},
  );
  return Promise.race([reading, delay(READ_MS)]).then(() => requests.openRequest(query));
}

module.exports = { forgetUnread, keepUnread, openWithBody };
