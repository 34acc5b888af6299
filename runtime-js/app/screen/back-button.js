'use strict';

// The back button of a native header. The system draws it, so the header's own view stands for it.

const { Platform } = require('react-native');
const { hostsBelow, isHost } = require('../react/fiber');
const { refOf } = require('../react/refs');
const { nearest } = require('../react/tree');
const { kindOf } = require('./views');

const SIDE = 44;

/** @param {TreeNode | null} node */
const hostAbove = (node) => node && nearest(node.parent, ({ fiber }) => isHost(fiber));

/** @param {TreeNode} header */
function hasBackButton(header) {
  const { hidden, hideBackButton, backButtonInCustomView } = header.fiber.memoizedProps;
  const screen = hostAbove(header);
  const stack = hostAbove(screen);
  if (hidden || hideBackButton || !screen || !stack) return false;
  const hasOwnLeft = hostsBelow(header.fiber).some(({ memoizedProps }) => memoizedProps.type === 'left');
  return (backButtonInCustomView || !hasOwnLeft) && hostsBelow(stack.fiber)[0] !== screen.fiber;
}

/** @param {View} view */
function backButtonOf({ node, box }) {
  if (kindOf(node.fiber) !== 'header' || !hasBackButton(node)) return null;
  return {
    role: 'button',
    control: true,
    label: 'Back',
    ref: refOf(node.fiber),
    box: { x: box.x, y: box.y, width: SIDE, height: SIDE },
  };
}

/**
 * The event with which the native side reports a press, and the screen that gets it.
 * @param {TreeNode} header
 */
function backEventOf(header) {
  const screen = /** @type {TreeNode} */ (hostAbove(header)).fiber;
  const dismissal = screen.memoizedProps.preventNativeDismiss ? 'onNativeDismissCancelled' : 'onDismissed';
  return { screen, name: Platform.OS === 'android' ? 'onHeaderBackButtonClicked' : dismissal };
}

module.exports = { backButtonOf, backEventOf };
