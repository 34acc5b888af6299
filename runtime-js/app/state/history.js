'use strict';

// Notes which variables of the app's own components each render changed.

const { isOwnComponent, nameOf } = require('../react/authorship');
const hooks = require('../react/hooks');
const { beforeEachReply, noteWithin } = require('../secrets');
const { noteChange } = require('./changes');
const { isStoreHook } = require('./stores');
const { isOwnState, variablesOf } = require('./variables');

// What follows from other state, which is noted where it lives.
const DERIVED =
  /^use(Memo|Ref|Context|Id|Route|Theme|Selector|AppSelector|Store|DeferredValue|IsFocused|\w*SearchParams)?$/;

/** @type {Map<unknown, StateSource>} the latest render of each type, until the next reply has looked for secrets */
const unsearched = new Map();
const MAX_UNSEARCHED = 2000;

/** @param {string} hook */
const isSource = (hook) => !DERIVED.test(hook) && !isStoreHook(hook);

/**
 * Whether one of the app's own hooks hands on what a library's gave it: `() => useQuery(…)`.
 * @param {HookCall} call
 * @param {HookCall[]} calls
 */
function returnsSource(call, calls) {
  const inner = calls.slice(call.firstInner, calls.indexOf(call));
  return inner.some(({ site, value }) => value === call.value && !isOwnState(site[0]) && isSource(site[0]));
}

/**
 * Most renders change nothing, and this says so without building anything.
 * @param {HookCall[] | undefined} before
 * @param {HookCall[] | undefined} after
 */
function isUnchanged(before, after) {
  if (!before || !after || before.length !== after.length) return false;
  for (let i = 0; i < after.length; i++) {
    const { value, site, firstInner } = after[i];
    const old = before[i].value;
    if (old === value || firstInner !== i || DERIVED.test(site[0])) continue;
    if (
      !Array.isArray(value) ||
      !Array.isArray(old) ||
      typeof value[1] !== 'function' ||
      value.length > 2 ||
      !Object.is(old[0], value[0])
    )
      return false;
  }
  return true;
}

/**
 * @param {StateSource} before
 * @param {StateSource} after
 */
function changedVariables(before, after) {
  const old = new Map(variablesOf(before).map(({ name, value }) => [name, value]));
  const changed = variablesOf(after).filter(({ name, value }) => !Object.is(old.get(name), value));
  const sources = changed.filter(({ hook, isLeaf, call }) =>
    isLeaf ? isSource(hook) : call && after.calls && returnsSource(call, after.calls),
  );
  return sources.map((source) => {
    const from = old.get(source.name);
    // `const [open] = useToggle()` says more than the name of the state inside that hook.
    const outer = changed.find(
      (each) =>
        !each.isInner &&
        !each.isLeaf &&
        Object.is(each.value, source.value) &&
        Object.is(old.get(each.name), from),
    );
    const { name, value } = source.isInner && outer ? outer : source;
    return { path: name.split('.'), from, to: value };
  });
}

/**
 * A getter of the app's may throw. `state` shows that; a reply must go on.
 * @template T
 * @param {() => T} read
 */
function unlessItThrows(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function start() {
  hooks.start((fiber, before, after) => {
    if (unsearched.size < MAX_UNSEARCHED) unsearched.set(fiber.type, after);
    if (!before || isUnchanged(before.calls, after.calls) || (!after.calls && !isOwnComponent(fiber))) return;
    noteChange(nameOf(fiber), () => unlessItThrows(() => changedVariables(before, after)) ?? [], fiber);
  });
  beforeEachReply(() => {
    unsearched.forEach((source) => unlessItThrows(() => searchForSecrets(source)));
    unsearched.clear();
  });
}

/** @param {StateSource} source */
function searchForSecrets(source) {
  // Only what the component keeps itself: a library's result may note which of its keys were read.
  const kept = variablesOf(source).filter(({ hook, call }) => !call || isOwnState(hook));
  noteWithin(Object.fromEntries(kept.map(({ name, value }) => [name, value])));
}

module.exports = { start };
