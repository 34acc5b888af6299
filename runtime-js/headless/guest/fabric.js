// Fabric's UI manager and the DOM module: the two doors through which React Native reaches views.

/** @import { Functions, Props, ShadowNode, Supplies, View } from '../types' */

const { defer, post } = require('./channel');
const { boxOf, contentSizeOf, hitTest } = require('./geometry');
const { reportMissing } = require('./registry');
const { PRIORITY, mounted, events, createView, commit, setNativeProps } = require('./views');

const ROOT_TAG = 11;
const POSITION = { disconnected: 1, preceding: 2, following: 4, contains: 8, containedBy: 16 };

const root = createView(ROOT_TAG, 'RootView', null);
root.standIn = { isWindow: true };
/** @type {ShadowNode} */
const emptyRoot = { view: root, props: {}, children: [] };

/**
 * The key tells Reanimated that this is a native object, to be passed to a worklet and not copied.
 * @param {View} view @param {Props} props @param {ShadowNode[]} children
 */
const nodeOf = (view, props, children) => ({ view, props, children, REANIMATED_MAGIC_KEY: true });

/** Null in a difference removes the prop. @param {Props} props @param {Props | null} difference */
function patched(props, difference) {
  const result = { ...props, ...difference };
  for (const name in difference) if (difference[name] == null) delete result[name];
  return result;
}

/** @type {Functions} */
const measuring = {
  measure({ view }, done) {
    const box = boxOf(view);
    if (box) done(view.frame.x, view.frame.y, box.width, box.height, box.x, box.y);
    else done(0, 0, 0, 0, 0, 0);
  },
  measureInWindow({ view }, done) {
    const box = boxOf(view) ?? { x: 0, y: 0, width: 0, height: 0 };
    done(box.x, box.y, box.width, box.height);
  },
  measureLayout({ view }, relativeTo, failed, done) {
    const box = boxOf(view, { ancestor: relativeTo.view, transforms: false, scrolling: false });
    if (box) done(box.x, box.y, box.width, box.height);
    else failed();
  },
  getBoundingClientRect({ view }, transforms) {
    const box = boxOf(view, { transforms });
    return box ? [box.x, box.y, box.width, box.height] : [0, 0, 0, 0];
  },
  setNativeProps: ({ view }, props) => setNativeProps(view, props),
  compareDocumentPosition(one, other) {
    const [from, to] = [pathTo(one), pathTo(other)];
    if (from[0] !== ROOT_TAG || to[0] !== ROOT_TAG) return POSITION.disconnected;
    const fork = from.findIndex((step, depth) => step !== to[depth]);
    if (fork === -1) return from.length === to.length ? 0 : POSITION.containedBy | POSITION.following;
    if (fork === to.length) return POSITION.contains | POSITION.preceding;
    const siblings = from[fork].parent.children;
    return siblings.indexOf(from[fork]) < siblings.indexOf(to[fork])
      ? POSITION.following
      : POSITION.preceding;
  },
};

/** From the document, which is known by its root tag, down to the view. @param {any} reference @returns {any[]} */
function pathTo(reference) {
  const path = [];
  for (let view = reference.view; view?.node; view = view.parent) path.push(view);
  return reference.view && path.length === 0 ? [] : [ROOT_TAG, ...path.reverse()];
}

/** @param {View} top */
function subtree(top) {
  const views = [];
  const pending = [top];
  for (let view; (view = pending.pop());) {
    views.push(view);
    for (let index = view.children.length - 1; index >= 0; index--) pending.push(view.children[index]);
  }
  return views;
}

/** @param {View} view */
function borderWidths({ props }) {
  return ['Top', 'Right', 'Bottom', 'Left'].map(
    (side) => props[`border${side}Width`] ?? props.borderWidth ?? 0,
  );
}

/** @type {Functions} */
const dom = {
  ...measuring,
  linkRootNode(_rootTag, handle) {
    root.handle = handle;
    return emptyRoot;
  },
  // The document must answer null: events bubble along this chain until it ends.
  getParentNode: ({ view }) => (view === root ? ROOT_TAG : view?.node ? view.parent.handle : null),
  getChildNodes: ({ view }) =>
    view ? (view.node ? view.children.map((/** @type {View} */ child) => child.handle) : []) : [root.handle],
  getElementById: (_rootTag, id) => subtree(root).find((view) => view.props.nativeID === id)?.handle,
  isConnected: ({ view }) => !view || view.node !== null,
  getTagName: ({ view }) => `RN:${view.name.replace(/^RCT/, '')}`,
  getTextContent: ({ view }) =>
    subtree(view)
      .map(({ name, props }) => (name === 'RCTRawText' ? props.text : ''))
      .join(''),
  getBorderWidth: ({ view }) => borderWidths(view),
  getInnerSize({ view }) {
    const box = boxOf(view, { transforms: false });
    const [top, right, bottom, left] = borderWidths(view);
    return box ? [box.width - left - right, box.height - top - bottom] : [0, 0];
  },
  getScrollPosition: ({ view }) => [view.state.scroll?.x ?? 0, view.state.scroll?.y ?? 0],
  getScrollSize(node) {
    const [width, height] = dom.getInnerSize(node);
    const content = contentSizeOf(node.view);
    return [Math.max(width, content.width), Math.max(height, content.height)];
  },
  getOffset: ({ view }) =>
    boxOf(view) && view.parent ? [view.parent.handle, view.frame.y, view.frame.x] : [undefined, 0, 0],
  hasPointerCapture: () => false,
  setPointerCapture() {},
  releasePointerCapture() {},
};

/** @type {Functions} */
const uiManager = {
  ...measuring,
  createNode: (tag, name, _rootTag, props, handle) => nodeOf(createView(tag, name, handle), props ?? {}, []),
  cloneNode: ({ view, props, children }) => nodeOf(view, props, children),
  cloneNodeWithNewProps: (node, difference) =>
    nodeOf(node.view, patched(node.props, difference), node.children),
  cloneNodeWithNewChildren: (node) => nodeOf(node.view, node.props, []),
  cloneNodeWithNewChildrenAndProps: (node, difference) =>
    nodeOf(node.view, patched(node.props, difference), []),
  appendChild: (parent, child) => void parent.children.push(child),
  createChildSet: () => [],
  appendChildToSet: (set, child) => void set.push(child),
  completeRoot(_rootTag, children) {
    const isFirst = !root.node && children.length > 0;
    commit({ ...emptyRoot, children });
    if (isFirst) post('rendered');
  },
  registerEventHandler(handler) {
    events.handler = handler;
  },
  unstable_getCurrentEventPriority: () => events.priority,
  dispatchCommand({ view }, name, args) {
    const command = view.standIn.commands?.[name];
    if (!command) reportMissing(`${view.name}.${name}`);
    else if (view.node) command(view, ...args);
  },
  findNodeAtPoint: ({ view }, x, y, done) => done(hitTest(view, { x, y })?.view.handle ?? null),
  findShadowNodeByTag_DEPRECATED: (tag) => mounted.get(tag)?.node ?? null,
  configureNextLayoutAnimation: (_config, done) => defer(done),
  setIsJSResponder: ({ view }, isResponder, blocks) =>
    void (view.state.blocksNativeResponder = isResponder && blocks),
  sendAccessibilityEvent() {},
};

/** @type {Supplies} */
const supplies = {
  modules: { NativeDOMCxx: dom },
  globals: {
    nativeFabricUIManager: {
      ...uiManager,
      unstable_DefaultEventPriority: PRIORITY.default,
      unstable_DiscreteEventPriority: PRIORITY.discrete,
      unstable_ContinuousEventPriority: PRIORITY.continuous,
      unstable_IdleEventPriority: PRIORITY.idle,
    },
  },
};

module.exports = { ROOT_TAG, supplies };
