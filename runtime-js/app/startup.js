'use strict';

// An app connects before it has drawn anything. An answer from that moment would be true, and useless.

const { quiet } = require('./act/settle');
const { FRAME_MS } = require('./clock');
const { awaitEvent } = require('./record/waiting');
const { readScreen } = require('./screen/outline');

const FIRST_SCREEN_MS = 8000;
const QUIET_MS = 500;

/** @type {Promise<void> | null} */
let waiting = null;
const startedAt = Date.now();
let hasStarted = false;

async function awaitFirstScreen() {
  const isYoung = () => Date.now() - startedAt < FIRST_SCREEN_MS;
  try {
    while (isYoung() && readScreen().items.length === 0)
      await awaitEvent({ kinds: ['commit'], ms: 5 * FRAME_MS });
    await quiet(QUIET_MS);
  } finally {
    hasStarted = true;
  }
}

/**
 * @param {(params: any) => any} method
 * @returns {(params: any) => any}
 */
const onceStarted = (method) => (params) => {
  if (hasStarted || Date.now() - startedAt >= FIRST_SCREEN_MS) return method(params);
  waiting = waiting ?? awaitFirstScreen();
  return waiting.then(() => method(params));
};

module.exports = { onceStarted };
