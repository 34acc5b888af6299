'use strict';

// The checks before a touch: one match, on the active screen, enabled, in view and on top.

const { Keyboard } = require('react-native');
const { FRAME_MS, delay } = require('../clock');
const { isBehind } = require('../device/foreground');
const { namesOf } = require('../react/authorship');
const { isHost } = require('../react/fiber');
const { elementOf, isWithin, nearest } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { factsOf, theOne, viewsOf, whyUnseen } = require('../screen/elements');
const { holds, isEmpty, keyboardTop } = require('../screen/geometry');
const { firstWithin } = require('../screen/hidden');
const { touchBlockerOf, viewUnder } = require('../screen/hits');
const { elementOfText } = require('../screen/kinship');
const { unseenFacts } = require('../screen/reading');
const { readScene, topModal } = require('../screen/scene');
const { isControl, isDisabled, viewOf } = require('../screen/traits');
const { kindOf } = require('../screen/views');
const { attempt } = require('./attempt');
const { bringIntoView, renewed } = require('./scrolling');

/**
 * @typedef {object} Aim
 * @property {TreeNode} element what the target names
 * @property {TreeNode | null} control the host view that will respond
 * @property {TreeNode} touched the host view under the finger
 * @property {Point} point
 */

const KEYBOARD_CLOSING_FRAMES = 40;
// The middle first, then around it, as fractions of the width and height.
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.05, 0.1],
  [0.95, 0.1],
  [0.05, 0.9],
  [0.95, 0.9],
];
const NATIVE_GESTURE = /^(GestureDetector|RNGestureHandlerDetector|(Tap|Pan|LongPress|Fling)GestureHandler)$/;

/** @param {TreeNode} node */
const isControlNode = ({ fiber }) => isHost(fiber) && isControl(fiber);

/** @param {TreeNode} node */
const isNativeGesture = ({ fiber }) => namesOf(fiber).some((name) => NATIVE_GESTURE.test(name));

/**
 * The control that a touch on this view goes to. A native tab's view is its screen, not its button.
 * @param {TreeNode} node
 */
const controlAround = (node) =>
  nearest(node, (above) => isControlNode(above) && (above === node || kindOf(above.fiber) !== 'tab'));

/**
 * The testID and the handler are often on different wrappers.
 * @param {TreeNode} element
 * @returns {TreeNode | Obstacle | null}
 */
function controlOf(element) {
  const own = viewOf(element);
  if (own && isControlNode(own)) return own;
  const inside = firstWithin(element, isControlNode, 6);
  const around = controlAround(element);
  // A Touchable around a whole form is there to close the keyboard.
  if (inside.length === 1 && (!around || kindOf(inside[0].fiber))) return inside[0];
  if (around || inside.length === 0 || nearest(element, isNativeGesture)) return around;
  return {
    obstacle: 'several controls',
    element: factsOf(element),
    elements: inside.map((node) => factsOf(elementOf(node))),
  };
}

async function closeKeyboard() {
  Keyboard.dismiss();
  for (let frames = 0; keyboardTop() !== undefined && frames < KEYBOARD_CLOSING_FRAMES; frames++)
    await delay(FRAME_MS);
  // The layout that the keyboard had pushed up follows.
  await delay(2 * FRAME_MS);
}

/**
 * By default a ScrollView spends a touch on closing the keyboard, unless it lands on a field.
 * @param {Aim} aim
 */
function isKeyboardInTheWay({ touched, point }) {
  const top = keyboardTop();
  if (top === undefined) return false;
  if (point.y >= top) return true;
  /** @param {TreeNode} node */
  const swallows = ({ fiber }) =>
    kindOf(fiber) === 'scroller' &&
    !/handled|always|true/.test(fiber.memoizedProps.keyboardShouldPersistTaps);
  return kindOf(touched.fiber) !== 'input' && nearest(touched, swallows) !== null;
}

/**
 * @param {TreeNode} element
 * @param {TreeNode | null} control
 */
const innerOf = (element, control) => (control && isWithin(control, element.fiber) ? control : element);

/** @param {TreeNode} node */
function isUnderModal(node) {
  const modal = topModal();
  return modal !== null && !isWithin(node, modal.fiber);
}

/**
 * @param {TreeNode} element
 * @param {TreeNode | null} control
 * @param {Point} [fixed] where the caller named the point
 * @returns {Aim | Obstacle}
 */
function findSpot(element, control, fixed) {
  const scene = readScene();
  const aimedAt = innerOf(element, control);
  const why = whyUnseen(scene, aimedAt);
  if (why && why.obstacle !== 'keyboard')
    return { ...unseenFacts(scene, aimedAt), obstacle: why.obstacle, element: factsOf(element) };
  const views = viewsOf(scene, aimedAt).flatMap((view) => (isEmpty(view.seen) ? view.children : view));
  const isSpan = control !== null && kindOf(control.fiber) === 'span';
  /** @type {View | null} */
  let cover = null;
  for (const view of views.filter((each) => !isEmpty(each.seen))) {
    const { x, y, width, height } = view.seen;
    for (const point of fixed
      ? [fixed]
      : SPOTS.map((spot) => ({ x: x + width * spot[0], y: y + height * spot[1] }))) {
      const hit = holds(view.seen, point) ? viewUnder(scene, point) : null;
      if (!hit && (control || touchBlockerOf(view))) continue;
      const touched = isSpan && hit === view ? control : (hit ?? view).node;
      const isOnIt = isWithin(touched, view.node.fiber) || isWithin(view.node, touched.fiber);
      if (isOnIt && (!control || controlAround(touched)?.fiber === control.fiber)) {
        return { element, control, touched, point };
      }
      cover = cover ?? hit;
    }
  }
  const blocker = views.map(touchBlockerOf).find(Boolean);
  if (blocker)
    return { obstacle: 'untouchable', element: factsOf(element), by: factsOf(elementOf(blocker.node)) };
  const by = cover && (controlAround(cover.node) ?? cover.node);
  return by
    ? { obstacle: 'covered', element: factsOf(element), by: factsOf(elementOfText(by)) }
    : { obstacle: 'no size', element: factsOf(element) };
}

/**
 * @param {Target} target
 * @returns {TreeNode | Obstacle}
 */
function elementToTouch(target) {
  if (isBehind()) return { obstacle: 'behind' };
  const modal = topModal();
  const element = theOne(target, { prefer: (node) => modal !== null && isWithin(node, modal.fiber) });
  const alert = openAlert();
  return alert ? { obstacle: 'alert', alert } : element;
}

/**
 * @typedef {object} Reach how an action gets from the element that is named to what responds
 * @property {(element: TreeNode) => TreeNode | Obstacle | null} findControl
 * @property {(control: TreeNode) => boolean} [needsNoSpot] for a control that no finger has to find
 */

/** @type {Reach} */
const BY_TOUCH = { findControl: controlOf, needsNoSpot: ({ fiber }) => kindOf(fiber) === 'tab' };

/**
 * @param {Target} target
 * @param {Reach} reach
 * @param {(kind: string) => void} prepare
 * @returns {Promise<Aim | Obstacle>}
 */
async function aimAt(target, { findControl, needsNoSpot }, prepare) {
  /** @type {TreeNode | Obstacle | undefined} */
  let element = elementToTouch(target);
  const remedies = new Set(target.point ? [] : ['off screen', 'covered', 'keyboard']);
  for (; element; element = renewed(element)) {
    if ('obstacle' in element) return element;
    const control = findControl(element);
    if (control && 'obstacle' in control) return control;
    const responding = control ?? viewOf(element);
    if (responding && isDisabled(responding.fiber))
      return { obstacle: 'disabled', element: factsOf(element) };
    if (control && needsNoSpot?.(control) && !isUnderModal(control))
      return { element, control, touched: control, point: { x: 0, y: 0 } };

    const aim = findSpot(element, control, target.point);
    if ('obstacle' in aim) {
      if (isUnderModal(element) || !remedies.delete(aim.obstacle)) return aim;
      prepare('scroll');
      if (!(await bringIntoView(innerOf(element, control), aim.obstacle === 'covered'))) return aim;
    } else if (!isKeyboardInTheWay(aim)) {
      return aim;
    } else if (remedies.delete('keyboard')) {
      prepare('keyboard');
      await closeKeyboard();
    } else {
      return aim.point.y < (keyboardTop() ?? 0) ? aim : { obstacle: 'keyboard', element: factsOf(element) };
    }
  }
  return { obstacle: 'gone' };
}

/**
 * @param {Target} target
 * @param {Reach} reach
 * @param {(aim: Aim) => Promise<Props>} act answers with an obstacle, or with what it did
 */
const actOn = (target, reach, act) =>
  attempt(async ({ prepare, begin }) => {
    const aim = await aimAt(target, reach, prepare);
    if ('obstacle' in aim) return aim;
    const element = factsOf(aim.element);
    begin();
    return { element, point: aim.point, ...(await act(aim)) };
  });

module.exports = { BY_TOUCH, actOn, elementToTouch, isNativeGesture };
