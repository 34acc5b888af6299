// The mounted views. A commit is compared with the one before it, and only the difference goes to the host.

/** @import { Changes, Props, ShadowNode, View, ViewStandIn } from '../types' */

const { post, defer, receivers } = require('./channel');
const { announce } = require('./happenings');
const { viewStandIns } = require('./registry');

/** @type {ViewStandIn} */
const PLAIN = {};

/** @type {Map<number, View>} */
const mounted = new Map();
/** @type {Set<View>} */
const changed = new Set();
/** @type {Set<View>} */
const rearranged = new Set();
/** @type {number[]} */
let removed = [];

/** @param {number} tag @param {string} name @param {unknown} handle @returns {View} */
function createView(tag, name, handle) {
  return {
    tag,
    name,
    handle,
    node: null,
    props: {},
    nativeProps: null,
    animatedProps: null,
    parent: null,
    children: [],
    frame: null,
    state: {},
    standIn: viewStandIns.get(name) ?? PLAIN,
  };
}

/** Has the view's props, imposed style and state sent to the host again. @param {View} view */
function invalidate(view) {
  if (view.node) changed.add(view);
}

/** @param {View} view */
function mergeProps(view) {
  if (!view.node) return;
  const { nativeProps, animatedProps, node } = view;
  view.props =
    nativeProps || animatedProps ? { ...node.props, ...nativeProps, ...animatedProps } : node.props;
  changed.add(view);
}

/** @param {View} view @param {Props} props */
function setNativeProps(view, props) {
  const previous = view.props;
  view.nativeProps = { ...view.nativeProps, ...props };
  mergeProps(view);
  view.standIn.updated?.(view, previous);
}

/** @param {View} view @param {Props | null} props Null gives the view back to React. */
function setAnimatedProps(view, props) {
  view.animatedProps = props;
  mergeProps(view);
}

/** @param {View} view @param {Props} state */
function setState(view, state) {
  Object.assign(view.state, state);
  invalidate(view);
}

/** Mounts a new revision of a root. Subtrees that React reused are not entered. @param {ShadowNode} root */
function commit(root) {
  /** @type {(() => void)[]} */
  const notices = [];
  /** @type {{ added: View[], gone: View[] }} */
  const turnover = { added: [], gone: [] };
  const pending = [root];
  for (let node; (node = pending.pop());) {
    const { view } = node;
    const before = view.node;
    view.node = node;
    if (!before) {
      mounted.set(view.tag, view);
      turnover.added.push(view);
    }
    if (before?.props !== node.props) adoptProps(view, node.props, before, notices);
    if (before?.children === node.children) continue;

    const { children } = node;
    let sameViews = children.length === view.children.length;
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      if (child.view.node !== child) pending.push(child);
      if (child.view !== view.children[index]) sameViews = false;
    }
    if (!sameViews) for (const child of adoptChildren(view, children, notices)) turnover.gone.push(child);
  }
  // Stand-ins hear of a change only once the whole tree is in place.
  for (const notice of notices) notice();
  announce('committed', turnover);
}

/** @param {View} view @param {Props} props @param {ShadowNode | null} before @param {(() => void)[]} notices */
function adoptProps(view, props, before, notices) {
  const { standIn, nativeProps, props: previous } = view;
  // What setNativeProps wrote holds until React changes the same prop.
  for (const name in nativeProps) if (props[name] !== before?.props[name]) delete nativeProps[name];
  mergeProps(view);
  if (props.onLayout && !previous.onLayout && view.frame) announceLayout(view);
  if (!(before ? standIn.updated : standIn.mounted)) return;
  notices.push(() => (before ? standIn.updated?.(view, previous) : standIn.mounted?.(view)));
}

/** Returns the views that are gone. @param {View} view @param {ShadowNode[]} nodes @param {(() => void)[]} notices */
function adoptChildren(view, nodes, notices) {
  const previous = view.children;
  view.children = nodes.map((node) => node.view);
  for (const child of previous) child.parent = null;
  for (const child of view.children) child.parent = view;
  rearranged.add(view);
  if (view.standIn.childrenChanged) notices.push(() => view.standIn.childrenChanged?.(view, previous));

  const gone = previous.filter((child) => !child.parent);
  for (const child of gone) {
    for (const inner of child.children) gone.push(inner);
    child.node = null;
    mounted.delete(child.tag);
    changed.delete(child);
    rearranged.delete(child);
    removed.push(child.tag);
    if (child.standIn.unmounted) notices.push(() => child.standIn.unmounted?.(child));
  }
  return gone;
}

/** Sends the host what changed. On Node the new frames are there on return; on Hermes, before the next task. */
function flush() {
  if (changed.size + rearranged.size === 0) return;
  /** @type {Changes} */
  const changes = { views: [], children: [], removed };
  for (const view of changed) {
    const { tag, name, props, state, standIn } = view;
    changes.views.push([tag, name, props, standIn.style?.(view) ?? null, state, standIn.isWindow === true]);
  }
  for (const view of rearranged) changes.children.push([view.tag, view.children.map((child) => child.tag)]);
  changed.clear();
  rearranged.clear();
  removed = [];
  const frames = post('mount', changes);
  if (frames) receivers.frames(frames);
}

/** @param {number[]} frames Five numbers a view: tag, x, y, width, height. */
receivers.frames = (frames) => {
  for (let at = 0; at < frames.length; at += 5) {
    const view = mounted.get(frames[at]);
    if (!view) continue;
    view.frame = { x: frames[at + 1], y: frames[at + 2], width: frames[at + 3], height: frames[at + 4] };
    if (view.props.onLayout) announceLayout(view);
    view.standIn.laidOut?.(view);
    view.parent?.standIn.contentLaidOut?.(view.parent);
  }
};

/** @param {View} view */
function announceLayout(view) {
  raise(view, 'topLayout', { layout: { ...view.frame } });
}

const PRIORITY = { default: 0, discrete: 1, continuous: 2, idle: 3 };
const DISCRETE_EVENT = /^top(Touch(Start|End|Cancel)|Change|Focus|Blur|SubmitEditing|KeyPress)$/;

const events = {
  /** React's, once it has registered. @type {(handle: unknown, type: string, payload: Props) => void} */
  handler() {},
  priority: PRIORITY.default,
  /** Native code that sees each event before React does. @type {((view: View, type: string, payload: Props) => void)[]} */
  observers: [],
};

/** Raises an event of a view, in a later task. @param {View} view @param {string} type @param {Props} [payload] */
function raise(view, type, payload = {}) {
  defer(() => {
    if (!view.node) return;
    for (const observe of events.observers) observe(view, type, payload);
    tellReact(view, type, payload);
  });
}

/** @param {View} view @param {string} type @param {Props} payload */
function tellReact(view, type, payload) {
  events.priority = DISCRETE_EVENT.test(type) ? PRIORITY.discrete : PRIORITY.default;
  try {
    events.handler(view.handle, type, { target: view.tag, ...payload });
  } finally {
    events.priority = PRIORITY.default;
  }
}

module.exports = {
  PRIORITY,
  mounted,
  events,
  createView,
  commit,
  flush,
  raise,
  tellReact,
  invalidate,
  setNativeProps,
  setAnimatedProps,
  setState,
};
