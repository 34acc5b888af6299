// A finger: the events of a touch, sent to whatever is on top at a point.

/** @import { Drag, Point, StandIn, View } from '../../types' */

const { pointIn, withAncestors } = require('../geometry');
const { tellReact } = require('../views');

// How far a finger goes before it is no tap, and a list starts to follow it.
const SLOP = 10;
// On iOS a touch passes through a view that has faded out. On Android that view still takes it.
const LEAST_OPACITY = { ios: 0.01, android: -Infinity };

/** @type {StandIn} */
module.exports = (native) => {
  const { device, now, defer, startTimer, raise, hitTest, frontWindow, delivered, FRAME_MS } = native;
  const pause = (/** @type {number} */ ms) =>
    new Promise((resolve) => defer(() => startTimer(() => resolve(null), ms)));
  let isBehind = false;
  let takeTouch = () => {};
  native.on('appState', (state) => void (isBehind = state !== 'active'));
  native.on('touchTaken', () => takeTouch());

  /** @param {Point} start */
  async function viewAt(start) {
    if (isBehind) throw new Error('The app is in the background. `device launch` brings it back.');
    const window = frontWindow();
    const hit = window && hitTest(window, start, LEAST_OPACITY[device.platform]);
    if (!hit)
      throw new Error(
        `Nothing is at ${start.x},${start.y}. The screen is ${device.width} by ${device.height}.`,
      );
    // A span, such as a link, has no box: only the host knows where its letters are.
    const hasSpans = hit.view.children.some(({ name }) => name === 'RCTVirtualText');
    return (
      (hasSpans && native.mounted.get(await native.request('spanAt', hit.view.tag, hit.point))) || hit.view
    );
  }

  /** @param {View} view @param {Point} start */
  function putFinger(view, start) {
    const views = withAncestors(view);
    let point = start;
    let hasMoved = false;
    let isTaken = false;
    /** @type {{ view: View, drag: Drag, from: Point } | undefined} */
    let scrolling;

    /** @param {boolean} isDown */
    function payloadOf(isDown) {
      const local = pointIn(view, point);
      const touch = {
        identifier: 0,
        target: view.tag,
        pageX: point.x,
        pageY: point.y,
        locationX: local.x,
        locationY: local.y,
        timestamp: now(),
      };
      const touches = isDown ? [touch] : [];
      return { ...touch, touches, targetTouches: touches, changedTouches: [touch] };
    }

    /** @param {string} type */
    function send(type) {
      const payload = payloadOf(type === 'topTouchStart' || type === 'topTouchMove');
      // React's touch has ended, but the native gesture that took it goes on.
      if (isTaken) defer(() => native.eventObservers.forEach((observe) => observe(view, type, payload)));
      else raise(view, type, payload);
    }

    takeTouch = () => {
      if (!isTaken && !scrolling) defer(() => tellReact(view, 'topTouchCancel', payloadOf(false)));
      isTaken = true;
    };

    /** The innermost view that scrolls that way takes the touch, unless JavaScript has claimed it. */
    function findScrolling() {
      if (isTaken || views.some(({ state }) => state.blocksNativeResponder)) return;
      const axis = Math.abs(point.x - start.x) > Math.abs(point.y - start.y) ? 'x' : 'y';
      for (const each of views) {
        const drag = each.node && each.standIn.dragged?.(each, axis);
        if (!drag) continue;
        send('topTouchCancel');
        return { view: each, drag, from: pointIn(each, start) };
      }
    }

    send('topTouchStart');
    return {
      /** @param {Point} to */
      move(to) {
        const { x, y } = point;
        // A gesture has had the last move, and its chance to take the touch, before a list gets it.
        if (!scrolling && Math.hypot(x - start.x, y - start.y) > SLOP) scrolling = findScrolling();
        point = to;
        hasMoved ||= Math.hypot(to.x - start.x, to.y - start.y) > SLOP;
        if (!scrolling) return send('topTouchMove');
        const local = pointIn(scrolling.view, to);
        scrolling.drag.move({ x: local.x - scrolling.from.x, y: local.y - scrolling.from.y });
      },
      async lift() {
        if (scrolling) scrolling.drag.end();
        else send('topTouchEnd');
        const control = !hasMoved && !isTaken && views.find((each) => each.standIn.tapped);
        if (control && control.node) control.standIn.tapped?.(control);
        takeTouch = () => {};
        await delivered();
        return { tag: view.tag, view: view.name };
      },
    };
  }

  return {
    controls: {
      async touch({ x, y, holdMs = 0 }) {
        const finger = putFinger(await viewAt({ x, y }), { x, y });
        await pause(holdMs);
        return finger.lift();
      },
      async swipe({ from, to, ms = 0 }) {
        const finger = putFinger(await viewAt(from), from);
        const steps = Math.max(4, Math.round(ms / FRAME_MS));
        for (let step = 1; step <= steps; step++) {
          await pause(ms / steps);
          finger.move({
            x: from.x + ((to.x - from.x) * step) / steps,
            y: from.y + ((to.y - from.y) * step) / steps,
          });
        }
        await pause(0);
        return finger.lift();
      },
    },
  };
};
