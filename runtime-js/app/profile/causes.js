'use strict';

// Why a component rendered, in its author's names. rnmcp_cli/commands/components/render_causes.py judges it.

const { definedName } = require('../react/authorship');
const { callsBefore, stateSourceOf } = require('../react/hooks');
const { changedInputs, changedViews } = require('../react/renders');
const { isOwnState, variablesOf } = require('../state/variables');
const { likeness } = require('./likeness');

const MAX_CAUSES = 12;
const CAUSES_NOTHING = /^use(Memo|Ref|Context|Id)?$/;

/** @typedef {import('../react/renders').Input} Input */
/** @typedef {[kind: string, name: string, likeness: string]} Cause */

/**
 * The hook that a store, or a library's own state, lies behind: the call whose result changed.
 * @param {Fiber} fiber
 * @param {Input} input
 * @param {Set<HookCall>} taken two selections may change to one value
 */
function hookBehind(fiber, { from, to }, taken) {
  const source = stateSourceOf(fiber);
  const old = callsBefore(fiber) ?? [];
  const changed = (source.calls ?? []).flatMap((call, index) => {
    const isCandidate =
      call.firstInner === index && !isOwnState(call.site[0]) && !CAUSES_NOTHING.test(call.site[0]);
    return isCandidate && !Object.is(old[index]?.value, call.value) ? { call, was: old[index]?.value } : [];
  });
  const exact = changed.find(
    ({ call, was }) => Object.is(call.value, to) && Object.is(was, from) && !taken.has(call),
  );
  if (exact) taken.add(exact.call);
  const names = (exact ? [exact] : changed.filter(({ call }) => !taken.has(call))).map(({ call }) => {
    const variables = call.site[1].map((binding) => binding[0]).join(', ');
    return variables ? `${variables} (${call.site[0]})` : call.site[0];
  });
  return names.slice(0, 3).join(' or ');
}

/**
 * @param {Fiber} fiber
 * @param {Input} input
 * @param {Set<HookCall>} taken
 * @returns {string} empty where nothing names it
 */
function nameOfInput(fiber, input, taken) {
  const { kind, key, to } = input;
  if (typeof key === 'string') return key;
  const source = stateSourceOf(fiber);
  if (kind === 'context') {
    const reader = () => source.calls?.find((call) => call.value === to)?.site;
    return definedName(key) ?? key.displayName ?? reader()?.[1][0]?.[0] ?? '';
  }
  const own =
    key && variablesOf(source).find(({ hook, call }) => isOwnState(hook) && call?.value?.[1] === key);
  return own ? own.name : hookBehind(fiber, input, taken);
}

/**
 * @param {Fiber} fiber
 * @param {Fiber} before
 * @returns {{causes: Cause[], drew?: boolean}} `drew` is there only where the causes leave room for doubt
 */
function causesOf(fiber, before) {
  const inputs = changedInputs(fiber, before);
  if (inputs.length === 0)
    return { causes: [[fiber.memoizedProps === before.memoizedProps ? 'forced' : 'parent', '', '']] };
  const taken = new Set();
  /** @type {Cause[]} */
  const causes = inputs.map((input) => [
    input.kind,
    nameOfInput(fiber, input, taken),
    likeness(input.from, input.to),
  ]);
  const changed = causes.filter((cause) => cause[2] === 'changed');
  if (changed.length > 0) return { causes: changed.slice(0, MAX_CAUSES) };
  return { causes: causes.slice(0, MAX_CAUSES), drew: changedViews(fiber) };
}

module.exports = { causesOf };
