'use strict';

// The timers as they were before act/timers.js wrapped them, so that our own waits are no app's work.

const { setTimeout: after, clearTimeout: cancel } = globalThis;

/** @param {number} ms */
const delay = (ms) => new Promise((resolve) => after(resolve, ms));

const FRAME_MS = 17;

module.exports = { FRAME_MS, after, cancel, delay };
