'use strict';

// A tap on the back button of a native header.

const { isBehind } = require('../device/foreground');
const { fiberOf } = require('../react/refs');
const { elementOf } = require('../react/tree');
const { openAlert } = require('../record/alerts');
const { backButtonOf, backEventOf } = require('../screen/back-button');
const { factsOf } = require('../screen/elements');
const { holds, rounded } = require('../screen/geometry');
const { viewUnder } = require('../screen/hits');
const { readScene } = require('../screen/scene');
const { kindOf } = require('../screen/views');
const { emit } = require('./events');
const { beginAction } = require('./settle');

/**
 * @param {Target} target
 * @returns {object | undefined} nothing where the target is not such a button, or nothing can be touched
 */
function tapIfBackButton({ ref, point }) {
  const named = ref === undefined ? undefined : fiberOf(ref);
  if (!(point || (named && kindOf(named) === 'header')) || isBehind() || openAlert()) return undefined;
  const scene = readScene();
  for (const view of scene.views) {
    const button = backButtonOf(view);
    if (!button || !(point ? holds(button.box, point) : button.ref === ref)) continue;
    const { x, y, width, height } = button.box;
    const middle = { x: x + width / 2, y: y + height / 2 };
    const element = { ...button, type: 'BackButton', box: rounded(button.box) };
    const cover = viewUnder(scene, point ?? middle);
    if (cover && cover.order > view.order)
      return point ? undefined : { obstacle: 'covered', element, by: factsOf(elementOf(cover.node)) };
    const action = beginAction();
    const { screen, name } = backEventOf(view.node);
    emit(screen, name, { dismissCount: 1 });
    return { action, element, point: point ?? middle, preparations: [], taps: 1 };
  }
  return undefined;
}

module.exports = { tapIfBackButton };
