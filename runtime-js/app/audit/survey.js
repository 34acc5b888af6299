'use strict';

// What a screen reader is given of the active screen. rnmcp_cli/screen/accessibility.py has the rules.

const { definedAt, isAuthored, nameOf, usedAt } = require('../react/authorship');
const { testIdOf } = require('../react/catalog');
const { descend, isHost, isRawText } = require('../react/fiber');
const { refOf } = require('../react/refs');
const { elementOf, isWithin, nearest, rootNodes } = require('../react/tree');
const { theOne } = require('../screen/elements');
const { measure } = require('../screen/geometry');
const { walkApp } = require('../screen/hidden');
const { elementOfText } = require('../screen/kinship');
const { opacityOf, topModal } = require('../screen/scene');
const { styleOf } = require('../screen/style');
const { declaredRole, isDraggable, isPressable, isSelectedTab, traitsOf } = require('../screen/traits');
const { kindOf } = require('../screen/views');
const { argbOf, backdropWithin, unknownBackdrop } = require('./backdrop');

const MAX_ITEMS = 3000;
const MAX_TEXT = 300;

/**
 * What a view takes over from those around it.
 * @typedef {object} Surroundings
 * @property {import('./backdrop').Backdrop} backdrop
 * @property {string} [hiddenBy] the prop that hides it from screen readers
 * @property {number} [group] the index of the item that is read as one with all inside it
 * @property {Props} [font]
 */

/** @param {Props} props */
function hidingProp(props) {
  if (props['aria-hidden']) return 'aria-hidden';
  const isHiddenOnAndroid = props.importantForAccessibility === 'no-hide-descendants';
  if (props.accessibilityElementsHidden)
    return isHiddenOnAndroid ? 'aria-hidden' : 'accessibilityElementsHidden';
  return isHiddenOnAndroid ? 'importantForAccessibility' : undefined;
}

/**
 * Without that of the spans inside it.
 * @param {Fiber} host
 */
function ownText(host) {
  let text = '';
  descend(host, (fiber) => {
    if (isRawText(fiber)) text += fiber.memoizedProps;
    return !isHost(fiber);
  });
  return text.trim().slice(0, MAX_TEXT);
}

/**
 * @param {Fiber} host
 * @param {Props | undefined} outer
 */
function fontOf(host, outer) {
  const colour = styleOf(host, 'color');
  return {
    colour: colour == null ? outer?.colour : argbOf(colour),
    size: styleOf(host, 'fontSize') ?? outer?.size,
    weight: styleOf(host, 'fontWeight') ?? outer?.weight,
    opacity: (outer?.opacity ?? 1) * (styleOf(host, 'opacity') ?? 1),
  };
}

/**
 * @param {TreeNode} node
 * @param {string} kind
 */
function itemOf(node, kind) {
  const props = node.fiber.memoizedProps;
  const element = kind === 'text' || kind === 'span' ? elementOfText(node) : elementOf(node);
  const written = nearest(
    element,
    ({ fiber }) => isAuthored(fiber) && (usedAt(fiber) ?? definedAt(fiber)),
  )?.fiber;
  const { width, height } = measure(node.fiber);
  const { role, label, placeholder, disabled } = traitsOf(node);
  return {
    kind,
    role,
    label,
    placeholder,
    disabled,
    size: [width, height],
    ref: refOf(element.fiber),
    type: nameOf(element.fiber),
    testID: testIdOf(element.fiber),
    source: written && (usedAt(written) ?? definedAt(written)),
    isControl: kind === 'input' || kind === 'switch' || isPressable(node.fiber),
    hasRole: declaredRole(node.fiber) !== undefined,
    isPresentation: /^(none|presentation)$/.test(props.role ?? props.accessibilityRole),
    isLabelledBy: Boolean(props['aria-labelledby'] ?? props.accessibilityLabelledBy),
    isSkipped: props.accessible === false || props.importantForAccessibility === 'no',
    hitSlop: props.hitSlop ?? undefined,
    // React Native's own Button, and whether the app chose its colour.
    stockButton:
      nameOf(element.fiber) === 'Button' && !definedAt(element.fiber) && kindOfButton(element.fiber),
    isBackground: kind === 'image' && written !== undefined && nameOf(written) === 'ImageBackground',
  };
}

/** @param {Fiber} button */
const kindOfButton = ({ memoizedProps: props }) =>
  typeof props.title === 'string' && !props.style && (props.color ? 'coloured' : 'plain');

/** @param {{target?: Target}} params */
function surveyAccessibility({ target }) {
  const within = target ? theOne(target) : null;
  if (within && 'obstacle' in within) return within;
  const modal = topModal();
  /** @type {Props[]} */
  const items = [];
  /** @type {Map<TreeNode | null, Surroundings>} */
  const surroundings = new Map();
  const outermost = { backdrop: unknownBackdrop() };
  /** @type {Set<Fiber>} */
  const wayIn = new Set();
  // With no target, an open Modal is the screen.
  const top = within ?? modal;
  nearest(top, ({ fiber }) => !wayIn.add(fiber));
  let isPartial = false;

  walkApp(rootNodes(), null, false, (node) => {
    if (isPartial) return false;
    const { fiber } = node;
    const isInside = !top || fiber === top.fiber || (!wayIn.has(fiber) && isWithin(node, top.fiber));
    const kind = kindOf(fiber);
    /** @type {Surroundings} */
    const around = (kind !== 'modal' && surroundings.get(node.parent)) || outermost;
    if (!isHost(fiber)) return surroundings.set(node, around).size > 0;
    // Also for a view that is not wanted: it may lie under one that is.
    const inner = { ...around, backdrop: backdropWithin(fiber, around.backdrop) };
    if (!isInside && !wayIn.has(fiber)) return false;
    if (opacityOf(node) === 0 || (kind === 'tab' && !isSelectedTab(node))) return false;
    isPartial = items.length >= MAX_ITEMS;
    if (isPartial) return false;
    const props = fiber.memoizedProps;
    inner.hiddenBy = around.hiddenBy ?? hidingProp(props);
    const isText = kind === 'text' || kind === 'span';
    if (isText) inner.font = fontOf(fiber, kind === 'span' ? around.font : undefined);
    const isControl = kind !== 'tab' && isPressable(fiber);
    const isGroup = !kind && !isDraggable(fiber) && Boolean(props.accessible || props.accessibilityLabel);
    if (isControl || isGroup || isText || kind === 'input' || kind === 'switch' || kind === 'image') {
      const { layers, isFaded } = inner.backdrop;
      // A text's own opacity fades its ink alone, unless it has a background too.
      const isUnknown = isFaded && (around.backdrop.isFaded || styleOf(fiber, 'backgroundColor') != null);
      const look = isText
        ? { text: ownText(fiber), font: inner.font, layers: isUnknown ? [null] : layers }
        : {};
      const place = { isInside, group: around.group, hiddenBy: inner.hiddenBy };
      const accessible = isControl ? props.accessible !== false : props.accessible === true;
      items.push({ ...itemOf(node, kind ?? 'view'), ...look, ...place, accessible });
      if (isControl || isGroup) inner.group = items.length - 1;
    }
    surroundings.set(node, inner);
    return kind !== 'input';
  });
  return { items, isPartial };
}

module.exports = { surveyAccessibility };
