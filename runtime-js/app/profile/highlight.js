'use strict';

// Frames around what renders, drawn by React Native's own debugging overlay.

const { processColor } = require('react-native');
const { after } = require('../clock');
const { named } = require('../react/catalog');
const { hostsOf, isHost, shadowNodeOf, viewTagOf } = require('../react/fiber');
const { isEmpty, measure } = require('../screen/geometry');

const MAX_FRAMES = 200;
const PAUSE_MS = 100;
/** From one render between two drawings to four or more. */
const COLOURS = ['#1fb6a6', '#e0b400', '#f07800', '#e6194b'];

/** @type {Map<number, {host: Fiber, renders: number}>} */
const pending = new Map();

const overlay = () => Array.from(named('DebuggingOverlay')).find(isHost);

function draw() {
  const marked = Array.from(pending);
  pending.clear();
  const canvas = overlay();
  if (!canvas) return;
  const origin = measure(canvas);
  const updates = marked.flatMap(([id, { host, renders }]) => {
    // React takes the native view from a fiber that has been unmounted.
    const box = host.stateNode ? measure(host) : null;
    if (!box || isEmpty(box)) return [];
    const rectangle = { ...box, x: box.x - origin.x, y: box.y - origin.y };
    return { id, rectangle, color: processColor(COLOURS[Math.min(renders, COLOURS.length) - 1]) };
  });
  nativeFabricUIManager.dispatchCommand(shadowNodeOf(canvas), 'highlightTraceUpdates', [updates]);
}

/** @param {Fiber} fiber a component that has just rendered */
function highlight(fiber) {
  if (pending.size >= MAX_FRAMES) return;
  for (const host of hostsOf(fiber, 4)) {
    if (pending.size === 0) after(draw, PAUSE_MS);
    const id = viewTagOf(host);
    pending.set(id, { host, renders: (pending.get(id)?.renders ?? 0) + 1 });
  }
}

const canHighlight = () => overlay() !== undefined;

module.exports = { canHighlight, highlight };
