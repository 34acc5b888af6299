'use strict';

// What an action has started and not yet finished, told apart from what the app does all the time.
// A job is background if background code started it, or if it keeps starting again once it has ended.

const { hasPendingRender } = require('../react/commits');
const journal = require('../record/journal');

/**
 * @typedef {object} Job
 * @property {string} kind such as "request" or "timer"
 * @property {string} label names it in a reply that gave up waiting
 * @property {Series} series
 * @property {boolean} background
 * @property {number} startedAt a moment of the journal
 */
/** @typedef {{running: number, turns: number, action: number, endedAt: number, loops: boolean}} Series */

// A series that rests for longer than this has stopped looping.
const LOOP_GAP_MS = 3000;
// One URL may serve a whole app, as with GraphQL. A poll that rests does so on a timer, which gives it away.
const REQUEST_LOOP_GAP_MS = 100;
const REQUESTS_IN_A_ROW = 10;
// A timer that is put off again and again is a loop too, but it takes more to show it.
const CANCELLED_TURN = 0.25;
const MAX_SERIES = 300;
const MAX_JOBS = 5000;
// How many promise hops after a background callback still count as that callback's doing.
const PROMISE_HOPS = 12;

/** @type {Set<Job>} */
const jobs = new Set();
/** @type {Map<unknown, Series>} */
const seriesByKey = new Map();
/** @type {Map<Series, Job>} what the open action started, and then stopped waiting for */
const loops = new Map();
let actions = 0;
let openActions = 0;
let backgroundTurn = 0;
let isInBackground = false;
let isBackgroundRenderDue = false;

/** @param {unknown} key */
function seriesOf(key) {
  let series = seriesByKey.get(key);
  if (!series) {
    if (seriesByKey.size >= MAX_SERIES) seriesByKey.delete(seriesByKey.keys().next().value);
    seriesByKey.set(key, (series = { running: 0, turns: 0, action: 0, endedAt: 0, loops: false }));
  }
  return series;
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {unknown} key the same for each turn of a loop: a request's method and URL without its query
 * @param {number} [turns] how many turns, one after another, are still no loop
 * @returns {Job}
 */
function begin(kind, label, key, turns = kind === 'request' ? REQUESTS_IN_A_ROW : 2) {
  const series = seriesOf(key);
  const action = openActions > 0 ? actions : 0;
  const isNextTurn = series.running === 0;
  const wasLooping = series.loops;
  if (isNextTurn) {
    const hasRested = Date.now() - series.endedAt > (kind === 'request' ? REQUEST_LOOP_GAP_MS : LOOP_GAP_MS);
    if (hasRested) series.loops = false;
    if ((hasRested && !action) || series.action !== action) series.turns = 0;
    series.action = action;
    if (series.turns >= turns) series.loops = true;
  }
  series.running++;
  const background = isInBackground || (isNextTurn && series.loops && !isDispatching);
  const job = { kind, label, series, background, startedAt: journal.now() };
  if (action && !background && jobs.size < MAX_JOBS) jobs.add(job);
  if (action && background && !isInBackground && !wasLooping) loops.set(series, job);
  return job;
}

/**
 * Call it just before the app hears of the end, so that what the app does next counts as this job's.
 * A job that is not waited for any longer, such as a stream, may be ended early and again later.
 * @param {Job} job
 * @param {boolean} [wasCancelled]
 */
function end(job, wasCancelled = false) {
  if (job.startedAt >= 0) {
    job.startedAt = -1;
    job.series.running--;
    job.series.turns += wasCancelled ? CANCELLED_TURN : 1;
    job.series.endedAt = Date.now();
  }
  const wasAwaited = jobs.delete(job);
  if (!wasCancelled) continueAs(!wasAwaited && job.background);
  if (wasAwaited) journal.note('work');
}

/** @param {boolean} background of the code that runs next, and of the promises that it settles */
function continueAs(background) {
  const turn = ++backgroundTurn;
  isInBackground = background && openActions > 0;
  if (!isInBackground) return void (isBackgroundRenderDue = false);
  const wasRenderDue = hasPendingRender();
  let hops = Promise.resolve();
  for (let i = 0; i < PROMISE_HOPS; i++) hops = hops.then();
  hops.then(() => {
    if (turn !== backgroundTurn) return;
    isInBackground = false;
    if (!wasRenderDue) isBackgroundRenderDue = hasPendingRender();
  });
}

/** React renders in a later task than the one that asked for it. */
const noteCommit = () => void (isBackgroundRenderDue = false);

let isDispatching = false;

/**
 * Runs a handler of the app on an action's behalf. What it starts is no loop, whatever it looks like.
 * @template T
 * @param {() => T} handler
 */
function dispatching(handler) {
  continueAs(false);
  isDispatching = true;
  try {
    return handler();
  } finally {
    isDispatching = false;
  }
}

/** @returns {() => void} closes the action */
function openAction() {
  if (openActions++ === 0) {
    actions++;
    jobs.clear();
    loops.clear();
  }
  let isOpen = true;
  return () => {
    if (isOpen) openActions--;
    isOpen = false;
  };
}

const isActionOpen = () => openActions > 0;
const isBackground = () => isInBackground;
const isBackgroundRender = () => isInBackground || isBackgroundRenderDue;
const unfinished = () => Array.from(jobs);
const repeating = () => Array.from(loops.values());

module.exports = {
  begin,
  continueAs,
  dispatching,
  end,
  isActionOpen,
  isBackground,
  isBackgroundRender,
  noteCommit,
  openAction,
  repeating,
  unfinished,
};
