'use strict';

const { after, cancel } = require('../clock');
const journal = require('./journal');

/**
 * Waits until something of these kinds has happened after the moment `since`, or for `ms`.
 * @param {{since?: number, kinds?: string[], ms: number}} params
 * @returns {Promise<{now: number}> | {now: number}}
 */
function awaitEvent({ since = journal.now(), kinds, ms }) {
  /** @param {string} kind */
  const isWanted = (kind) => !kinds || kinds.includes(kind);
  if (ms <= 0 || journal.kindsAfter(since).some(isWanted)) return { now: journal.now() };
  return new Promise((resolve) => {
    function finish() {
      stop();
      cancel(timer);
      resolve(undefined);
    }
    const timer = after(finish, ms);
    const stop = journal.watch((kind) => isWanted(kind) && finish());
  }).then(() => ({ now: journal.now() }));
}

module.exports = { awaitEvent };
