'use strict';

// What a person sees: a flat list of the views that say or do something. rnmcp_cli/screen/outline.py words it.

const { isAuthored, ownerOf } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { hostsOf, viewTagOf } = require('../react/fiber');
const { refOf } = require('../react/refs');
const { elementOf, isWithin, nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { backButtonOf } = require('./back-button');
const { encloses, isEmpty, keyboardTop, paragraphAround, rounded } = require('./geometry');
const { walkApp } = require('./hidden');
const { currentRoute } = require('./routes');
const { coverOf, readScene } = require('./scene');
const { refreshControlOf, scrollStateOf } = require('./scrollers');
const { drawnText, textWithin } = require('./text');
const { isControl, isPressable, tabBarOf, traitsOf } = require('./traits');
const { kindOf } = require('./views');

const MAX_ITEMS = 1500;
const MAX_TEXT = 4000;
const ICON_GLYPH = /^([\ue000-\uf8ff]|[\udb80-\udbff][\udc00-\udfff])$/;
const SYMBOL = 'ViewManagerAdapter_SymbolModule';
const DRAWS_NOTHING_ITSELF =
  /^(RCT|RNS|RNCSafeArea|RNGesture|Android|DebuggingOverlay)|^View$|Gradient|Blur|GlassEffect|ExpoRouter/;

/** @param {TreeNode} text */
function iconName(text) {
  let hops = 0;
  const icon = nearest(text, ({ fiber }) => typeof fiber.memoizedProps?.name === 'string' || ++hops > 8);
  return icon?.fiber.memoizedProps?.name;
}

/**
 * Paper and its like put a testID on each layer of a component. Those that the author did not choose are noise.
 * @param {Fiber} host
 */
function chosenTestId(host) {
  const id = testIdOf(host);
  if (id === undefined || isControl(host)) return id;
  let written = /** @type {Fiber | null} */ (host);
  while (written && !isAuthored(written)) written = ownerOf(written);
  if (!written) return id;
  // A wrapper that clones its only child with a ref becomes that child's owner.
  for (let props = written.memoizedProps; props; props = props.children?.props) {
    if (String(props.testID) === id || Object.values(props).includes(id)) return id;
  }
  return undefined;
}

/** @param {TreeNode} scroller */
function scrollFacts(scroller) {
  const { horizontal, before, after } = scrollStateOf(scroller);
  const sides = horizontal ? ['left', 'right'] : ['above', 'below'];
  const refresh = refreshControlOf(scroller)?.fiber.memoizedProps;
  return {
    more: sides.filter((_, index) => [before, after][index] > 1),
    refresh: refresh && Boolean(refresh.refreshing),
  };
}

/**
 * @param {TreeNode} node a host view
 * @param {View} view the node's own, or for a span that of its paragraph
 * @returns {Props | null} null for a view that is only there for layout
 */
function itemOf(node, view) {
  const host = node.fiber;
  const props = host.memoizedProps;
  const kind = kindOf(host);
  const isForeign = !kind && view.children.length === 0 && !DRAWS_NOTHING_ITSELF.test(host.type);
  const testID = chosenTestId(host);
  const saysSomething = testID || props.accessibilityLabel || props.role || props.accessibilityRole;
  if (!kind && !isForeign && !saysSomething && !props.onResponderRelease && !props['aria-label']) return null;
  if (kind === 'screen' || kind === 'refresh' || (kind === 'spinner' && props.animating === false))
    return null;
  if (kind === 'tab' && tabBarOf(node)?.fiber.memoizedProps.tabBarHidden) return null;

  /** @type {Props} */
  const item = traitsOf(node);
  item.key = viewTagOf(host);
  item.testID = testID ?? props.tabBarItemTestID;
  item.box = rounded(view.seen);
  if (host.type === SYMBOL) Object.assign(item, { role: 'icon', label: item.label ?? props.name });
  if (isForeign && !item.role) item.role = host.type.replace(/^(ViewManagerAdapter_|RNC?)/, '');
  if (kind === 'scroller') Object.assign(item, scrollFacts(node));
  if (kind === 'text' || kind === 'span' || kind === 'header' || kind === 'tab') {
    const text = drawnText(host);
    if (ICON_GLYPH.test(text))
      Object.assign(item, { role: item.control ? item.role : 'icon', label: item.label ?? iconName(node) });
    else if (text) item.text = text.slice(0, MAX_TEXT);
    else if (!item.control && !item.testID) return null;
  }
  const needsRef = item.control || item.testID || !/^(text|heading|icon|image|progressbar)$/.test(item.role);
  if (needsRef) item.ref = refOf(elementOf(node).fiber);
  return item;
}

/**
 * @param {Scene} scene
 * @param {View} view
 */
function isShown(scene, view) {
  const kind = kindOf(view.node.fiber);
  if (kind === 'header' || kind === 'tab' || kind === 'modal') return view.opacity > 0;
  return view.opacity > 0 && !isEmpty(view.seen) && coverOf(scene, view) === null;
}

/**
 * Native bars stand anywhere among their siblings, but headers are read first, from the top, and tabs last.
 * @param {Props[]} items
 */
function inReadingOrder(items) {
  const tops = Array.from(new Set(items.flatMap((item) => item.headerTop ?? []))).sort((a, b) => a - b);
  return [
    ...tops.flatMap((top) => items.filter((item) => item.headerTop === top)),
    ...items.filter((item) => !item.bar),
    ...items.filter((item) => item.bar === 'tab'),
  ];
}

/**
 * @param {TreeNode | null} within
 * @param {Scene} scene
 */
function itemsOn(within, scene) {
  const top = within && (paragraphAround(within) ?? within);
  const tops = top && new Set(hostsOf(top.fiber));
  const isAllWithin = !top || (scene.modal !== null && isWithin(scene.modal, top.fiber));
  /** @type {Props[]} */
  const items = [];
  /** @type {Map<View | null, {key?: number, inBar?: {bar: string, headerTop: number}, isWithin: boolean}>} */
  const contexts = new Map([[null, { isWithin: isAllWithin }]]);
  const edges = new Set();
  for (const view of scene.views) {
    const { node } = view;
    const kind = kindOf(node.fiber);
    let context = contexts.get(view.parent) ?? { isWithin: false };
    if (tops?.has(node.fiber)) context = { ...context, isWithin: true };
    if (kind === 'header') context = { ...context, inBar: { bar: 'header', headerTop: view.box.y } };
    const { key: parent, inBar } = context;
    const back = context.isWithin && view.opacity > 0 && backButtonOf(view);
    if (back) items.push({ ...back, ...inBar, box: rounded(back.box), key: `back ${viewTagOf(node.fiber)}` });
    const item = context.isWithin ? itemOf(node, view) : null;
    if (item && isShown(scene, view)) {
      // What lies around a bar in the tree is not around it on the screen.
      const hasParent = !inBar || items.some((each) => each.key === parent && each.bar === inBar.bar);
      if (kind === 'tab') items.push(Object.assign(item, { bar: 'tab' }));
      else items.push(Object.assign(item, inBar, { parent: hasParent ? parent : undefined }));
      if (item.control && !kind && !item.label && !encloses(view.seen, view.box) && textWithin(node, 1))
        edges.add(item);
      if (kind !== 'tab' && kind !== 'header') context = { ...context, key: item.key };
      if (kind === 'text') {
        walkApp([node], null, false, (span) => {
          const link = kindOf(span.fiber) === 'span' && isPressable(span.fiber) && itemOf(span, view);
          if (link) items.push(Object.assign(link, inBar, { parent: item.key }));
          return true;
        });
      }
    }
    contexts.set(view, context);
  }
  // The edge of a row whose text is scrolled away tells a person nothing.
  const parents = new Set(items.map((item) => item.parent));
  return inReadingOrder(items.filter((item) => !edges.has(item) || parents.has(item.key)));
}

/** @param {TreeNode | null} [within] */
function readScreen(within = null) {
  const items = itemsOn(within, readScene());
  return {
    route: currentRoute(),
    alert: openAlert(),
    keyboard: keyboardTop(),
    items: items.slice(0, MAX_ITEMS),
    omitted: Math.max(0, items.length - MAX_ITEMS),
  };
}

module.exports = { isShown, itemsOn, readScreen };
