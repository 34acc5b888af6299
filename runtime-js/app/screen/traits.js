'use strict';

// What a view is to a person: its role, label and state.

const { instanceOf, wrappedHost } = require('../react/fiber');
const { nearest } = require('../react/tree');
const { fieldValue, isForSecret } = require('./fields');
const { kindOf } = require('./views');

/** @type {Record<string, string | undefined>} React Native's two vocabularies, as one */
const SAME_ROLE = {
  header: 'heading',
  img: 'image',
  imagebutton: 'button',
  adjustable: 'slider',
  search: 'searchbox',
};
/** @type {Record<string, string | undefined>} */
const ROLE_OF_KIND = {
  text: 'text',
  span: 'text',
  input: 'textbox',
  switch: 'switch',
  scroller: 'scroll',
  image: 'image',
  spinner: 'progressbar',
  modal: 'dialog',
  header: 'heading',
  tab: 'tab',
};

/** @param {string} role */
const usualRole = (role) => SAME_ROLE[role] ?? role;

/**
 * Pressable, the Touchables, Button and Text with onPress all get `onClick` from Pressability.
 * @param {Fiber} host
 */
function isPressable(host) {
  const props = host.memoizedProps;
  const kind = kindOf(host);
  if (kind === 'gestureButton' || kind === 'tab') return true;
  if (kind === 'text' || kind === 'span') return Boolean(props.onResponderRelease || props.isPressable);
  return kind !== 'input' && Boolean(props.onClick && props.onResponderRelease);
}

/**
 * A PanResponder, or responder props written by hand.
 * @param {Fiber} host
 */
function isDraggable(host) {
  const props = host.memoizedProps;
  return !kindOf(host) && !props.onClick && Boolean(props.onResponderMove || props.onResponderRelease);
}

/** @param {Fiber} host */
function isControl(host) {
  const kind = kindOf(host);
  return kind === 'input' || kind === 'switch' || isPressable(host) || isDraggable(host);
}

/** @param {Fiber} host */
function declaredRole({ memoizedProps: props }) {
  const role = props.role ?? props.accessibilityRole;
  return typeof role === 'string' && role !== 'none' && role !== 'presentation' ? usualRole(role) : undefined;
}

/**
 * @param {Fiber} host
 * @returns {string | undefined}
 */
function roleOf(host) {
  const kind = kindOf(host);
  const declared = declaredRole(host);
  if (declared && !(declared === 'text' && isControl(host))) return declared;
  if (kind !== 'tab' && isPressable(host)) return kind === 'text' || kind === 'span' ? 'link' : 'button';
  return (kind && ROLE_OF_KIND[kind]) ?? (isDraggable(host) ? 'draggable' : undefined);
}

/**
 * @param {Fiber} host
 * @param {string} name
 */
function accessibilityState({ memoizedProps: props }, name) {
  return props[`aria-${name}`] ?? props.accessibilityState?.[name];
}

/** @param {Fiber} host */
function isDisabled(host) {
  const props = host.memoizedProps;
  if (kindOf(host) === 'input') return props.editable === false || props.readOnly === true;
  if (kindOf(host) === 'tab') return props.preventNativeSelection === true;
  return props.disabled === true || props.enabled === false || accessibilityState(host, 'disabled') === true;
}

/**
 * @param {Fiber} host
 * @returns {boolean | 'mixed' | undefined}
 */
function checkedState(host) {
  const props = host.memoizedProps;
  return kindOf(host) === 'switch' ? Boolean(props.on ?? props.value) : accessibilityState(host, 'checked');
}

/**
 * The native tab bar that a tab belongs to.
 * @param {TreeNode} tab
 */
const tabBarOf = (tab) =>
  nearest(tab.parent, (node) => typeof node.fiber.type === 'string' && /Tabs/.test(node.fiber.type));

/** @param {TreeNode} tab */
function isSelectedTab(tab) {
  const { screenKey, isFocused } = tab.fiber.memoizedProps;
  const bar = tabBarOf(tab)?.fiber.memoizedProps;
  return isFocused ?? (bar?.navStateRequest ?? bar?.navState)?.selectedScreenKey === screenKey;
}

/** @param {unknown} value */
const asText = (value) =>
  typeof value === 'string' || typeof value === 'number' ? String(value).slice(0, 2000) : undefined;

/**
 * Whatever is false or missing is left out, but for `checked` and `expanded`.
 * @param {TreeNode} node a host view
 */
function traitsOf(node) {
  const host = node.fiber;
  const props = host.memoizedProps;
  const kind = kindOf(host);
  const isInput = kind === 'input';
  const amount = props.accessibilityValue;
  return {
    role: roleOf(host),
    control: isControl(host) || undefined,
    label: asText(props['aria-label'] ?? props.accessibilityLabel ?? props.alt),
    value: asText(isInput ? fieldValue(node) : (amount?.text ?? amount?.now ?? props.badgeValue)),
    placeholder: isInput ? asText(props.placeholder) : undefined,
    secure: (isInput && props.secureTextEntry) || undefined,
    secret: (isInput && isForSecret(props)) || undefined,
    focused: (isInput && instanceOf(host)?.isFocused?.()) || undefined,
    disabled: isDisabled(host) || undefined,
    checked: checkedState(host) ?? undefined,
    selected: (kind === 'tab' ? isSelectedTab(node) : accessibilityState(host, 'selected')) || undefined,
    expanded: accessibilityState(host, 'expanded') ?? undefined,
    busy: accessibilityState(host, 'busy') || undefined,
  };
}

/**
 * The host view that an element is nothing but a wrapper of.
 * @param {TreeNode} element
 */
function viewOf(element) {
  const host = wrappedHost(element.fiber);
  let node = element;
  while (host && node.fiber !== host) {
    node = { fiber: /** @type {Fiber} */ (node.fiber.child), parent: node, hidden: node.hidden };
  }
  return host && node;
}

module.exports = {
  checkedState,
  declaredRole,
  isControl,
  isDisabled,
  isDraggable,
  isPressable,
  isSelectedTab,
  roleOf,
  tabBarOf,
  traitsOf,
  usualRole,
  viewOf,
};
