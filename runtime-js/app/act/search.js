'use strict';

// Scrolling until something is in view, also a row that is not mounted yet.

const { namesOf } = require('../react/authorship');
const { hostsBelow, isHost } = require('../react/fiber');
const { elementOf, nearest } = require('../react/tree');
const { factsOf, matchesOf, whyUnseen } = require('../screen/elements');
const { measure } = require('../screen/geometry');
const { unseenFacts } = require('../screen/reading');
const { readScene } = require('../screen/scene');
const { scrollStateOf } = require('../screen/scrollers');
const { PAGE, bringIntoView, canScroll, renewed, scrollBy } = require('./scrolling');
const { quiet } = require('./settle');

const LOADING_MS = 5000;
const MAX_JUDGED = 500;

/**
 * A virtualised list has mounted screens of rows ahead, and none of them matched: skip past them.
 * @param {TreeNode} scroller
 * @param {number} sign
 */
function searchStep(scroller, sign) {
  const { frame, start, size, contentView } = scrollStateOf(scroller);
  const page = frame[size] * PAGE;
  const list = nearest(
    scroller.parent,
    ({ fiber }) => canScroll({ ...scroller, fiber }) || namesOf(fiber).includes('VirtualizedList'),
  );
  if (!contentView || !list || isHost(list.fiber)) return sign * page;
  const middle = frame[start] + frame[size] / 2;
  // The views that stand for rows that are not mounted are empty.
  const gaps = hostsBelow(contentView)
    .filter((host) => host.child === null)
    .map(measure);
  const edges = gaps
    .filter((gap) => gap[size] > 0)
    .map((gap) => sign * (gap[start] + (sign > 0 ? 0 : gap[size]) - middle));
  const content = measure(contentView);
  const end = sign * (content[start] + (sign > 0 ? content[size] : 0) - middle);
  return sign * Math.max(page, Math.min(end, ...edges.filter((edge) => edge > 0)));
}

/**
 * @param {TreeNode} first the scroller
 * @param {{until: Target, sign?: number, ms: number}} params
 * @returns {Promise<{match?: TreeNode, gaveUp?: boolean}>}
 */
async function search(first, { until, sign: firstSign = scrollStateOf(first).flipped ? -1 : 1, ms }) {
  const deadline = Date.now() + ms;
  for (const sign of [firstSign, -firstSign]) {
    for (let scroller = renewed(first), stalls = 0; scroller && stalls < 2; scroller = renewed(scroller)) {
      const [match] = matchesOf(until, false);
      if (match) return { match };
      if (Date.now() > deadline) return { gaveUp: true };
      stalls = (await scrollBy(scroller, searchStep(scroller, sign))) > 0 ? 0 : stalls + 1;
      // The list mounts its next rows, or loads its next page.
      await quiet(LOADING_MS);
    }
  }
  return { match: matchesOf(until, false)[0] };
}

/**
 * @param {TreeNode | null | undefined} scroller
 * @param {{until: Target, sign?: number, ms: number}} params `sign` is the way to look first
 * @param {() => void} begin
 */
async function scrollUntil(scroller, params, begin) {
  const scene = readScene();
  const mounted = matchesOf(params.until, false);
  const known = mounted.slice(0, MAX_JUDGED).find((match) => whyUnseen(scene, match) === null) ?? mounted[0];
  if (!known && params.until.ref !== undefined) return { obstacle: 'until gone' };
  if (!known && !scroller) return { obstacle: 'nothing scrolls' };
  const element = scroller ? factsOf(elementOf(scroller)) : undefined;
  begin();
  const { match, gaveUp } =
    known || !scroller ? { match: known, gaveUp: false } : await search(scroller, params);
  if (match) await bringIntoView(match);
  const found = match && renewed(match);
  return {
    element,
    found: found && factsOf(found),
    unseen: found && unseenFacts(readScene(), found),
    gaveUp,
  };
}

module.exports = { scrollUntil };
