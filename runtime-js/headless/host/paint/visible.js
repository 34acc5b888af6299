// Which views of a window show in the picture, in the order of painting.

/** @import { Painting } from '../../drawing' */
/** @import { HostView, Rect } from '../../types' */
/**
 * A view is entered, its children follow, and it is left. Matrices and boxes are in the picture's pixels.
 * @typedef {object} Visit
 * @property {HostView} view
 * @property {number[]} matrix
 * @property {Rect} clip
 * @property {Visit | null} parent
 * @property {Rect | null} own What the view itself covers.
 * @property {Rect | null} whole What it covers with its children.
 * @property {boolean} isEntered
 */

const { backToFront, multiply, transformOf, transformRect } = require('../../guest/transform');
const { shadowsOf, reachOf } = require('./shadows');

// Room for what leans out of a box unasked, such as italics and a switch's thumb.
const OVERHANG = 12;

/** @param {Rect} one @param {Rect} other */
function overlap(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** @param {Rect | null} one @param {Rect} other */
function union(one, other) {
  if (!one) return other;
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const width = Math.max(one.x + one.width, other.x + other.width) - x;
  return { x, y, width, height: Math.max(one.y + one.height, other.y + other.height) - y };
}

/** @param {HostView} view */
const clipsChildren = ({ props, state }) =>
  props.overflow === 'hidden' ||
  props.overflow === 'scroll' ||
  (state.scroll && props.overflow !== 'visible');

/** @param {HostView} view @param {Visit} parent @returns {number[] | null} Null where nothing of it can show. */
function matrixOf({ props, style, frame }, parent) {
  if (style.display === 'none' || props.opacity <= 0) return null;
  // A span has no box, but the views among its text have.
  if (!frame) return parent.matrix;
  const scroll = parent.view.state.scroll;
  const moved = multiply(parent.matrix, [1, 0, 0, 1, frame.x - (scroll?.x ?? 0), frame.y - (scroll?.y ?? 0)]);
  const own = transformOf(props, frame);
  if (!own) return moved;
  const facing = own[0] * own[3] - own[1] * own[2];
  return Math.abs(facing) > 1e-9 && (facing > 0 || props.backfaceVisibility !== 'hidden')
    ? multiply(moved, own)
    : null;
}

/** @param {Visit} visit @param {Painting} painting */
function coverOf({ view, matrix, clip }, { run, scene }) {
  if (!view.frame) return null;
  const shapes = scene.drawings[view.tag]?.flat() ?? [];
  // A path may lie anywhere.
  if (shapes.some((shape) => shape.path)) return clip;
  const { props, frame } = view;
  const ring = (props.outlineWidth ?? 0) + (props.outlineOffset ?? 0);
  const margin = Math.max(OVERHANG, ring, ...shadowsOf(props, run.device.platform).map(reachOf));
  const box = { x: -margin, y: -margin, width: frame.width + 2 * margin, height: frame.height + 2 * margin };
  const covered = shapes.reduce((all, shape) => (shape.box ? union(all, shape.box) : all), box);
  return overlap(transformRect(matrix, covered), clip);
}

/** Each visit is listed twice: on the way in and on the way out. @param {HostView} window @param {Rect} picture @param {Painting} painting */
function visibleViews(window, picture, painting) {
  const { scale } = painting.scene;
  const hidden = new Set(painting.scene.hidden);
  /** @type {Visit[]} */
  const listed = [];
  /** @type {Visit[]} */
  const pending = [
    {
      view: window,
      matrix: [scale, 0, 0, scale, 0, 0],
      clip: picture,
      parent: null,
      own: null,
      whole: null,
      isEntered: false,
    },
  ];
  for (let visit; (visit = pending.pop());) {
    const { view, parent } = visit;
    if (visit.isEntered) {
      // With nothing to show, none of its children is listed either.
      if (!visit.whole) listed.pop();
      else listed.push(visit);
      if (parent && visit.whole) parent.whole = union(parent.whole, visit.whole);
      continue;
    }
    visit.isEntered = true;
    visit.own = visit.whole = coverOf(visit, painting);
    listed.push(visit);
    pending.push(visit);
    const box = view.frame && clipsChildren(view) && { ...view.frame, x: 0, y: 0 };
    const clip = box ? overlap(transformRect(visit.matrix, box), visit.clip) : visit.clip;
    if (!clip) continue;
    for (const child of backToFront(view.children).reverse()) {
      const matrix =
        !child.isWindow && child.name !== 'RCTRawText' && !hidden.has(child.tag) && matrixOf(child, visit);
      if (matrix)
        pending.push({ view: child, matrix, clip, parent: visit, own: null, whole: null, isEntered: false });
    }
  }
  return listed;
}

module.exports = { visibleViews, clipsChildren };
