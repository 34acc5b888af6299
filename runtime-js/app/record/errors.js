'use strict';

// Errors that never reach the console as such, and the copy of each error that the hub keeps for
// when the app has reloaded or died.

const { LogBox, Platform } = require('react-native');
const { after } = require('../clock');
const connection = require('../connection');
const { identity } = require('../identity');
const { secretsAfter } = require('../secrets');
const { noteException, noteThrown, reportUncaught } = require('./console');
const logs = require('./logs');

// As many as the hub keeps.
const MAX_UNSENT = 20;
const MAX_SENT_A_SECOND = 10;
const RESEND_MS = 5000;
const REJECTION_HEADING = /^Possible unhandled promise rejection \(id: \d+\):\n/i;

/** @type {import('./logs').Entry[]} */
let unsent = [];
/** @type {WeakMap<import('./logs').Entry, number>} */
const queuedAt = new WeakMap();
let allowance = MAX_SENT_A_SECOND;
let hasHub = false;

/** @param {import('./logs').Entry} entry */
function send(entry) {
  const text = JSON.stringify(entry.args);
  // Any word of a secret, since it may appear encoded, or without its "Bearer".
  const mayAppear = (/** @type {string} */ value) =>
    value.match(/\w{4,}/g)?.some((word) => text.includes(word.slice(0, 4))) ?? true;
  const secrets = (secretsAfter(0) ?? []).filter((secret) => mayAppear(secret[2]));
  const copy = { ...logs.describe(entry), run: identity().run, platform: Platform.OS, secrets };
  connection.send({ type: 'error' }, JSON.stringify(copy));
}

function sendUnsent() {
  while (hasHub && allowance > 0 && unsent.length > 0) {
    if (allowance-- === MAX_SENT_A_SECOND) after(renewAllowance, 1000);
    try {
      send(/** @type {import('./logs').Entry} */ (unsent.shift()));
    } catch {
      // An exception here would be one more error to send.
    }
  }
}

function renewAllowance() {
  allowance = MAX_SENT_A_SECOND;
  sendUnsent();
}

/** @param {import('./logs').Entry} entry */
function queue(entry) {
  if (!hasHub || entry.time - (queuedAt.get(entry) ?? 0) < RESEND_MS) return;
  queuedAt.set(entry, entry.time);
  if (unsent.push(entry) > MAX_UNSENT) unsent.shift();
  sendUnsent();
}

function hookReporters() {
  // Not the global handler, which a crash reporter may replace with one that logs nothing.
  for (const name of ['reportError', 'reportFatalError']) {
    const report = ErrorUtils[name];
    ErrorUtils[name] = (/** @type {unknown} */ error) =>
      reportUncaught(error, () => report.call(ErrorUtils, error));
  }
  const { addException, addLog } = LogBox;
  LogBox.addException = (/** @type {unknown} */ exception) => {
    noteException(exception);
    addException.call(LogBox, exception);
  };
  // Up to 0.81, this is all that hears of an unhandled rejection.
  LogBox.addLog = (/** @type {any} */ log) => {
    if (log?.category === 'possible_unhandled_promise_rejection')
      noteThrown('rejection', String(log.message?.content).replace(REJECTION_HEADING, ''), log.stack);
    addLog.call(LogBox, log);
  };
}

function start() {
  hookReporters();
  logs.onError(queue);
  connection.listen({
    joined() {
      hasHub = true;
      unsent = logs.errors().slice(-MAX_UNSENT);
      sendUnsent();
    },
    alone: () => void (hasHub = false),
  });
}

module.exports = { start };
