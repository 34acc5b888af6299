'use strict';

// An action that may have to scroll or close the keyboard first, and may then still be refused.

const { readScreen } = require('../screen/outline');
const { abandonAction, beginAction } = require('./settle');

/**
 * @typedef {object} Attempt
 * @property {(kind: string) => void} prepare call it before each preparation, since the app reacts to those too
 * @property {() => void} begin call it before the touch itself
 */

/**
 * @param {(attempt: Attempt) => Promise<Props>} act answers with an obstacle, or with what it did
 * @returns {Promise<Props>}
 */
async function attempt(act) {
  /** @type {number | undefined} */
  let action;
  /** @type {object | undefined} */
  let prepared;
  /** @type {Set<string>} */
  const preparations = new Set();
  let hasActed = false;
  try {
    const answer = await act({
      prepare(kind) {
        action ??= beginAction();
        preparations.add(kind);
      },
      begin() {
        if (action === undefined) action = beginAction();
        else prepared = readScreen();
      },
    });
    hasActed = !('obstacle' in answer);
    return hasActed ? { ...answer, action, preparations: Array.from(preparations), prepared } : answer;
  } finally {
    if (!hasActed && action !== undefined) abandonAction(action);
  }
}

module.exports = { attempt };
