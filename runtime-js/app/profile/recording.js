'use strict';

// Counts committed renders. It hears only of the fibers that a commit changed, and keeps only totals.

const { definedAt, isOwnComponent, nameOf, usedAt } = require('../react/authorship');
const { observe, rootFibers } = require('../react/commits');
const { didRender, isComponent, isInsideMemo, isMemoised, renderingFiber } = require('../react/fiber');
const { ownTimeOf, placeOfUnnamed } = require('../react/renders');
const { refusal } = require('../refusal');
const { causesOf } = require('./causes');
const { canHighlight, highlight } = require('./highlight');

const MAX_REASONS = 60;

/**
 * @typedef {object} Tally
 * @property {string} name
 * @property {string | undefined} source
 * @property {boolean} isMemo
 * @property {number} mounts
 * @property {number} updates
 * @property {number} remounts mounts of a type that was made anew, in the commit that unmounted the old one
 * @property {number} ms
 * @property {number} unmountedIn the last commit that unmounted one
 * @property {Map<string, {count: number, usedAt?: string}>} reasons
 */

/** @param {{library: boolean, highlights: boolean}} options */
function record({ library, highlights }) {
  /** @type {Map<string, Tally>} by name and place, which outlast a Fast Refresh */
  const tallies = new Map();
  /** @type {WeakMap<object, Tally>} */
  const byType = new WeakMap();
  const began = Date.now();
  const id = `${began}-${Math.random().toString(36).slice(2)}`;
  let commits = 0;

  /** @param {Fiber} fiber */
  function tallyOf(fiber) {
    if (!isComponent(fiber) || renderingFiber(fiber) !== fiber) return undefined;
    const known = byType.get(fiber.type);
    if (known) return known;
    const source = isOwnComponent(fiber) ? definedAt(fiber) : placeOfUnnamed(fiber);
    if (!source && !library) return undefined;
    const name = nameOf(fiber);
    const key = `${name} ${source}`;
    const counts = { mounts: 0, updates: 0, remounts: 0, ms: 0, unmountedIn: -1 };
    const tally = tallies.get(key) ?? {
      name,
      source,
      isMemo: isMemoised(fiber),
      ...counts,
      reasons: new Map(),
    };
    tallies.set(key, tally);
    if (source) byType.set(fiber.type, tally);
    return tally;
  }

  const stop = observe({
    mounted(fiber) {
      const isNewType = isComponent(fiber) && !byType.has(fiber.type);
      const tally = tallyOf(fiber);
      if (!tally) return;
      tally.mounts++;
      tally.ms += ownTimeOf(fiber);
      if (isNewType && tally.source && tally.unmountedIn === commits && !isOwnComponent(fiber))
        tally.remounts++;
      if (highlights) highlight(fiber);
    },
    updated(fiber, before) {
      const tally = didRender(fiber) ? tallyOf(fiber) : undefined;
      if (!tally) return;
      tally.updates++;
      tally.ms += ownTimeOf(fiber);
      const why = JSON.stringify(causesOf(fiber, before));
      const reason = tally.reasons.get(why);
      const element = isInsideMemo(fiber) ? (fiber.return ?? fiber) : fiber;
      if (reason) reason.count++;
      else if (tally.reasons.size < MAX_REASONS)
        tally.reasons.set(why, { count: 1, usedAt: usedAt(element) });
      if (highlights) highlight(fiber);
    },
    unmounted(fiber) {
      const tally = isOwnComponent(fiber) ? undefined : tallyOf(fiber);
      if (tally) tally.unmountedIn = commits;
    },
    committed: () => void commits++,
  });

  function read() {
    // It throws where a commit could not be followed.
    rootFibers();
    const components = Array.from(tallies.values())
      .filter((tally) => tally.mounts + tally.updates > 0)
      .map((tally) => ({
        ...tally,
        reasons: Array.from(tally.reasons, ([why, reason]) => ({ ...JSON.parse(why), ...reason })),
      }));
    return { id, library, commits, ms: Date.now() - began, components };
  }
  return { read, stop };
}

/** @type {ReturnType<typeof record> | null} */
let running = null;

/**
 * @param {{stop: boolean}} params
 * @returns null while nothing is being recorded
 */
function readProfile({ stop }) {
  const recording = running;
  if (stop) {
    running = null;
    recording?.stop();
  }
  return recording?.read() ?? null;
}

/**
 * @param {{library: boolean, highlights: boolean}} options
 * @returns the recording that this one ends
 */
function startProfile(options) {
  if (options.highlights && !canHighlight())
    throw refusal("This app has not mounted React Native's debugging overlay. Start without `highlight`.");
  const ended = readProfile({ stop: true });
  running = record(options);
  return ended;
}

module.exports = { readProfile, startProfile };
