// The host's copy of the view tree, and its layout by Yoga.

/** @import { Changes, Device, HostView, Point, ViewRecord } from '../types' */

const { nodeFactory, applyStyle } = require('./style');
const { holdsText, isInput, isTextPiece, measureText, inlinePlaces, baselinePlaces } = require('./text');

/** @param {number} room Yoga's. */
const limit = (room) => (Number.isNaN(room) ? Infinity : room);

/** The paragraph whose size depends on a view's text. @param {HostView | null} view */
function paragraphOf(view) {
  while (view && (!view.yoga || (view.name === 'RCTText' && view.parent && isInput(view.parent.name))))
    view = view.parent;
  return view && holdsText(view.name) ? view : null;
}

/** @param {Device} device */
function createTree(device) {
  const createNode = nodeFactory(device.scale);
  /** In the order of mounting. @type {Map<number, HostView>} */
  const views = new Map();
  /** Views inside a paragraph. Each is laid out by itself, and placed by the paragraph. @type {Set<HostView>} */
  const inline = new Set();
  const known = (/** @type {number} */ tag) => /** @type {HostView} */ (views.get(tag));
  /** @returns {HostView | undefined} */
  const root = () => views.values().next().value;

  /** @param {number} tag @param {string} name @param {boolean} isWindow */
  function create(tag, name, isWindow) {
    const yoga = isTextPiece(name) ? null : createNode();
    /** @type {HostView} */
    const view = {
      tag,
      name,
      isWindow,
      props: {},
      state: {},
      style: {},
      parent: null,
      children: [],
      frame: null,
      yoga,
    };
    if (holdsText(name)) {
      yoga.setMeasureFunc(
        (/** @type {number} */ width, /** @type {number} */ _mode, /** @type {number} */ height) =>
          measureText(view, { width: limit(width), height: limit(height) }, device),
      );
    }
    views.set(tag, view);
    return view;
  }

  /** @param {HostView | null} changed */
  const remeasure = (changed) => void paragraphOf(changed)?.yoga.markDirty();

  /** @param {ViewRecord} record */
  function update([tag, name, props, imposed, state, isWindow]) {
    const view = views.get(tag) ?? create(tag, name, isWindow);
    Object.assign(view, { props, state });
    if (view.yoga) view.style = applyStyle(view.yoga, view.style, imposed ? { ...props, ...imposed } : props);
    remeasure(view);
  }

  /** @param {HostView} view @param {HostView[]} children */
  function arrange(view, children) {
    const before = view.children.filter((child) => child.yoga);
    const after = children.filter((child) => child.yoga);
    view.children = children;
    for (const child of children) child.parent = view;
    if (!view.yoga || holdsText(view.name)) {
      for (const child of after) inline.add(child);
      return remeasure(view);
    }
    // Yoga forgets the layout of a node that it takes out, so those that keep their order stay in.
    const staying = new Set(after);
    /** @type {HostView[]} */
    const kept = [];
    for (const child of before) {
      if (staying.has(child)) kept.push(child);
      else view.yoga.removeChild(child.yoga);
    }
    const placed = new Set(kept);
    let next = 0;
    after.forEach((child, index) => {
      while (next < kept.length && !placed.has(kept[next])) next++;
      const wasIn = placed.delete(child);
      if (kept[next] === child) return;
      if (wasIn) view.yoga.removeChild(child.yoga);
      view.yoga.insertChild(child.yoga, index);
    });
  }

  /** @param {HostView} view */
  function remove(view) {
    views.delete(view.tag);
    inline.delete(view);
    view.yoga?.free();
  }

  /** The frames that changed, five numbers a view: tag, x, y, width, height. */
  function layOut() {
    const top = root();
    // An inner one was mounted later, and its size goes into that of an outer one.
    const resized = [...inline].reverse().filter((view) => {
      if (view.frame && !view.yoga.isDirty()) return false;
      view.yoga.calculateLayout(undefined, undefined);
      remeasure(view.parent);
      return true;
    });
    top?.yoga.calculateLayout(device.width, device.height);
    /** @type {Map<HostView, Partial<Point>>} */
    const places = new Map();
    for (const paragraph of new Set([...inline].map((view) => paragraphOf(view.parent)))) {
      if (paragraph?.yoga.hasNewLayout())
        inlinePlaces(paragraph, device).forEach((place, view) => places.set(view, place));
    }
    /** @type {number[]} */
    const frames = [];
    const pending = top ? [top, ...resized, ...places.keys()] : [];
    for (const view of pending) {
      if (!view.yoga?.hasNewLayout() && !places.has(view)) continue;
      view.yoga.markLayoutSeen();
      const { left, top: y, width, height } = view.yoga.getComputedLayout();
      const frame = { x: left || 0, y: y || 0, width: width || 0, height: height || 0, ...places.get(view) };
      const old = view.frame;
      if (
        !old ||
        old.x !== frame.x ||
        old.y !== frame.y ||
        old.width !== frame.width ||
        old.height !== frame.height
      ) {
        view.frame = frame;
        frames.push(view.tag, frame.x, frame.y, frame.width, frame.height);
      }
      for (const [child, place] of baselinePlaces(view, device)) places.set(child, place);
      for (const child of view.children) pending.push(child);
    }
    return frames;
  }

  return {
    views,
    root,
    /** @param {Changes} changes */
    apply(changes) {
      changes.views.forEach(update);
      for (const [tag, children] of changes.children) arrange(known(tag), children.map(known));
      // A view can come and go between two batches.
      for (const tag of changes.removed) if (views.has(tag)) remove(known(tag));
      return layOut();
    },
    /** After a font has been loaded. */
    remeasureText() {
      views.forEach(remeasure);
      return layOut();
    },
    free: () => views.forEach(remove),
  };
}

module.exports = { createTree };
