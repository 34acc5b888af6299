// A screenshot: the guest says what only it knows, and the host paints.

/** @import { Scene, Shape } from '../../drawing' */
/** @import { Rect, StandIn, View } from '../../types' */

const { shownChildren, shownWindows } = require('../geometry');
const { viewStandIns } = require('../registry');

// React Native's own views that are no more than a box, or that the host paints by itself.
const PLAIN =
  /^(RootView|RCT(Raw|Virtual|Selectable)?Text|(RCT|AndroidHorizontal)ScrollContentView|(RCT)?InputAccessory(View)?|LayoutConformance|VirtualView\w*)$/;
const LABEL_HEIGHT = 16;

/** @param {View} view @param {Rect} frame @returns {Shape[]} */
function labelledBox({ name, children }, { width, height }) {
  const style = { color: '#6e6e73', fontSize: 11, textAlign: 'center', numberOfLines: 1 };
  // What the app has put inside stays readable.
  const isEmpty = children.length === 0;
  return [
    {
      box: { x: 0.5, y: 0.5, width: width - 1, height: height - 1 },
      fill: isEmpty ? '#8e8e9333' : null,
      stroke: '#8e8e93',
    },
    { box: { x: 0, y: 0, width, height: isEmpty ? height : LABEL_HEIGHT }, text: name, style },
  ];
}

/** @type {StandIn} */
module.exports = ({ device, mounted, boxOf, request, announce, colorScheme }) => {
  /** With room for shapes that lie outside their view. @param {Rect | null} box */
  const isNearScreen = (box) =>
    box !== null &&
    Math.abs(box.x + box.width / 2 - device.width / 2) < box.width / 2 + device.width &&
    Math.abs(box.y + box.height / 2 - device.height / 2) < box.height / 2 + device.height;

  /** @param {View} view @param {Scene} scene */
  function describe(view, scene) {
    const { standIn, children, name } = view;
    const shown = shownChildren(view);
    if (shown !== children) {
      const kept = new Set(shown);
      for (const child of children) if (!kept.has(child)) scene.hidden.push(child.tag);
    }
    const isUnknown = !viewStandIns.has(name) && !PLAIN.test(name);
    if (!(isUnknown || standIn.draw || standIn.drawOver) || !view.frame || !isNearScreen(boxOf(view))) return;
    const hasRoom = view.frame.width > 1 && view.frame.height > 1;
    const under = isUnknown && hasRoom ? labelledBox(view, view.frame) : (standIn.draw?.(view) ?? []);
    const over = standIn.drawOver?.(view) ?? [];
    if (under.length + over.length > 0) scene.drawings[view.tag] = [under, over];
  }

  return {
    controls: {
      screenshot({ scale = 1, systemBars = true }) {
        const windows = shownWindows().map((window) => window.tag);
        const isDark = colorScheme() === 'dark';
        /** @type {Scene} */
        const scene = { scale, systemBars, isDark, windows, hidden: [], drawings: {}, notes: [] };
        mounted.forEach((view) => describe(view, scene));
        announce('paint', scene);
        return request('takePicture', scene);
      },
    },
  };
};
