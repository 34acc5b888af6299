'use strict';

// An action's span: what the screen was before it, and the wait for the work that it started.

const { FRAME_MS, after, cancel, delay } = require('../clock');
const { isBehind, whileInFront } = require('../device/foreground');
const { hasPendingRender, observe } = require('../react/commits');
const journal = require('../record/journal');
const { awaitEvent } = require('../record/waiting');
const { refusal } = require('../refusal');
const { readScreen } = require('../screen/outline');
const { subscribeToProvidedStores } = require('../state/stores');
const { watchAnimations } = require('./animations');
const { takeLongTimers } = require('./timers');
const work = require('./work');

// Layout events and answers of native modules take a frame or so to come back.
const QUIET_MS = 2 * FRAME_MS;
// Renders that go on with no work to explain them are an animation or a clock.
const MAX_RESTLESS_TURNS = 8;
const MAX_PENDING_RENDER_MS = 2000;
const MAX_NATIVE_MOTION_MS = 1500;
// Input from the system may reach JavaScript only after the program that sent it has ended.
const NATIVE_LAG_MS = 500;
// An action whose caller has died must not stay open.
const ABANDONED_MS = 90_000;

/** @typedef {{since: number, before: object, missingNative: Set<string>, close: () => void}} Span */

/** @type {Map<number, Span>} */
const spans = new Map();
let count = 0;
let activity = 0;
let lastBegun = 0;

function start() {
  const host = globalThis.__rnmcpHeadless;
  if (host) host.onMissingNative = (name) => spans.forEach((span) => span.missingNative.add(name));
  observe({
    committed() {
      journal.note('commit');
      work.noteCommit();
    },
  });
  journal.watch((kind) => {
    const isBackground =
      kind === 'commit' || kind === 'state' ? work.isBackgroundRender() : work.isBackground();
    if (kind !== 'log' && kind !== 'frame' && !isBackground) activity++;
  });
}

/** @returns {number} pass it to `settle` */
function beginAction() {
  watchAnimations();
  subscribeToProvidedStores();
  takeLongTimers();
  const id = ++count;
  const before = readScreen();
  const closeWork = work.openAction();
  const abandonment = after(close, ABANDONED_MS);
  function close() {
    closeWork();
    cancel(abandonment);
    spans.delete(id);
  }
  lastBegun = journal.now();
  spans.set(id, { since: lastBegun, before, missingNative: new Set(), close });
  return id;
}

const lastActionMoment = () => lastBegun;

/** @param {number} action one that came to nothing */
const abandonAction = (action) => spans.get(action)?.close();

/**
 * @param {number} ms
 * @returns {Promise<boolean>} false where the time ran out first
 */
async function quiet(ms) {
  const deadline = Date.now() + ms;
  let restlessTurns = 0;
  let idleSince = Date.now();
  while (Date.now() < deadline) {
    if (work.unfinished().length > 0) {
      await awaitEvent({ kinds: ['work'], ms: deadline - Date.now() });
      restlessTurns = 0;
      idleSince = Date.now();
      continue;
    }
    const seen = activity;
    // Two timers, because on a starved thread one may fall due before the work that was queued behind it.
    await delay(QUIET_MS / 2);
    if (activity === seen) await delay(QUIET_MS / 2);
    if (work.unfinished().length > 0) continue;
    if (hasPendingRender() && Date.now() - idleSince < MAX_PENDING_RENDER_MS) continue;
    if (globalThis.__rnmcpHeadless?.isMoving() && Date.now() - idleSince < MAX_NATIVE_MOTION_MS) continue;
    if (activity === seen || ++restlessTurns >= MAX_RESTLESS_TURNS) return true;
  }
  return work.unfinished().length === 0;
}

/** @param {import('./work').Job[]} jobs */
const namesOf = (jobs) => jobs.slice(0, 20).map(({ kind, label }) => ({ kind, label }));

/** @param {{action: number, ms: number, native?: boolean}} params */
async function settle({ action, ms, native }) {
  const span = spans.get(action);
  if (!span)
    throw refusal(
      'The action took so long that its effects are no longer known. `describe_ui` shows the screen.',
    );
  try {
    if (native)
      await whileInFront(Promise.resolve(awaitEvent({ since: span.since, ms: NATIVE_LAG_MS })), null);
    const isSettled = await whileInFront(quiet(ms), true);
    return {
      since: span.since,
      until: journal.now(),
      kinds: journal.kindsAfter(span.since),
      before: span.before,
      after: readScreen(),
      isBehind: isBehind(),
      running: isSettled ? [] : namesOf(work.unfinished()),
      repeating: namesOf(work.repeating()),
      longTimers: takeLongTimers().slice(0, 20),
      missingNative: Array.from(span.missingNative),
    };
  } finally {
    span.close();
  }
}

module.exports = { abandonAction, beginAction, lastActionMoment, quiet, settle, start };
