'use strict';

// An Alert has no fibers, so it answers only to its buttons' refs and to text.

const { openAlert } = require('../record/alerts');
const { tidy } = require('./text');

/**
 * `#row :text("Delete")` means something behind the Alert, and must not confirm it.
 * @param {Step} step
 */
const mayMeanAlert = ({ ids, states, names }) =>
  ids.length + states.length === 0 && names.every((name) => /^(Alert|Button|Text)$/.test(name));

/** @param {Target} target */
function soughtText({ selector }) {
  if (!selector?.[0].every(mayMeanAlert)) return undefined;
  const step = selector[0][selector[0].length - 1];
  return step.texts[0] ?? step.attributes.find(({ path }) => path[0] === 'title')?.value;
}

/** @param {Target} target */
function alertButtonFor(target) {
  const buttons = openAlert()?.buttons ?? [];
  const text = soughtText(target);
  const exact = buttons.filter((button) => button.ref === target.ref || tidy(button.text) === text);
  const found =
    exact.length > 0 || !text ? exact : buttons.filter((button) => tidy(button.text).includes(text));
  return found.length === 1 ? { ...found[0], type: 'Alert button', index: buttons.indexOf(found[0]) } : null;
}

/**
 * What a target names in the open Alert, in the form of an element's facts.
 * @param {Target} target
 */
function alertPartFor(target) {
  const alert = openAlert();
  const wanted = soughtText(target);
  const text = wanted && [alert?.title, alert?.message].find((each) => each && tidy(each).includes(wanted));
  return alertButtonFor(target) ?? (text ? { type: 'Alert', text } : null);
}

module.exports = { alertButtonFor, alertPartFor };
