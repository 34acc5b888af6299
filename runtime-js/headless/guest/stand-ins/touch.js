// A finger: the events of a touch, sent to whatever is on top at a point.

/** @import { StandIn, View } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, now, defer, startTimer, raise, hitTest, frontWindow }) => ({
  controls: {
    touch({ x, y, holdMs = 0 }) {
      const window = frontWindow();
      const hit = window && hitTest(window, { x, y });
      if (!hit)
        throw new Error(`Nothing is at ${x},${y}. The screen is ${device.width} by ${device.height}.`);
      const { view, point } = hit;

      /** @param {string} type @param {boolean} isDown */
      function send(type, isDown) {
        const touch = {
          identifier: 0,
          target: view.tag,
          pageX: x,
          pageY: y,
          locationX: point.x,
          locationY: point.y,
          timestamp: now(),
        };
        const touches = isDown ? [touch] : [];
        raise(view, type, { ...touch, touches, targetTouches: touches, changedTouches: [touch] });
      }

      send('topTouchStart', true);
      return new Promise((resolve) => {
        const lift = () => {
          send('topTouchEnd', false);
          /** @type {View | null} */
          let control = view;
          while (control && !control.standIn.tapped) control = control.parent;
          if (control?.node) control.standIn.tapped?.(control);
          defer(() => resolve({ tag: view.tag, view: view.name }));
        };
        defer(() => startTimer(lift, holdMs));
      });
    },
  },
});
