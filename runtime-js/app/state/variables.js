'use strict';

// A component's state as the variables that its author named.

const { definedName } = require('../react/authorship');
const { contextsOf, stateSourceOf } = require('../react/hooks');

// These hand out functions or whole libraries, not values.
const HOLDS_TOOLS =
  /^use(Navigation|Router|Dispatch|AppDispatch|QueryClient|NavigationContainerRef|AnimatedStyle|AnimatedRef)$/;

/** @typedef {{name: string, hook: string, value: unknown, call?: HookCall, isInner: boolean, isLeaf: boolean}} Variable */

/** @param {string} hook */
const isOwnState = (hook) => hook === 'useState' || hook === 'useReducer';

/**
 * @param {HookCall} call
 * @returns {HookSite[1]}
 */
function bindingsOf({ site }) {
  if (!isOwnState(site[0])) return site[1];
  const whole = site[1].find(([, path]) => path.length < 2 && !path[0]);
  // `return useState(…)` and `[{ x }, set] = useState(…)` give it no name, but hold state all the same.
  return [[whole?.[0] ?? 'state', [0]]];
}

/**
 * @param {HookCall[]} calls
 * @returns {Variable[]} those inside a custom hook are named after it: `useLogin.error`
 */
function variablesOfCalls(calls) {
  /** @type {Variable[]} */
  const variables = [];
  /** @type {HookCall | null} */
  let outer = null;
  for (let index = calls.length - 1; index >= 0; index--) {
    const call = calls[index];
    const hook = call.site[0];
    if (outer !== null && index < outer.firstInner) outer = null;
    const prefix = outer ? `${outer.site[0]}.` : '';
    const common = { hook, call, isInner: outer !== null, isLeaf: call.firstInner === index };
    const bindings = bindingsOf(call);
    for (let i = bindings.length - 1; i >= 0; i--) {
      const value = bindings[i][1].reduce((holder, key) => holder?.[key], call.value);
      if (typeof value !== 'function' && !HOLDS_TOOLS.test(hook))
        variables.push({ name: prefix + bindings[i][0], value, ...common });
    }
    if (outer === null) outer = call;
  }
  return variables.reverse();
}

/**
 * @param {StateSource} source
 * @returns {Variable[]} each name once
 */
function variablesOf({ calls, fields }) {
  const variables = calls
    ? variablesOfCalls(calls)
    : Object.entries(fields ?? {}).map(([name, value]) => ({
        name,
        value,
        hook: 'this.state',
        isInner: false,
        isLeaf: true,
      }));
  const names = new Set();
  for (const variable of variables) {
    const stem = variable.name;
    for (let number = 2; names.has(variable.name); number++) variable.name = `${stem}${number}`;
    names.add(variable.name);
  }
  return variables;
}

/**
 * What is worth showing of a component, its contexts included.
 * @param {Fiber} fiber
 * @returns {Variable[]}
 */
function stateOf(fiber) {
  const all = variablesOf(stateSourceOf(fiber));
  const outer = all.filter((variable) => !variable.isInner);
  /** @param {Variable} inner */
  const isHandedOut = (inner) =>
    outer.some(({ name, value }) => inner.name.endsWith(`.${name}`) && Object.is(value, inner.value));
  const variables = all.filter(
    (variable) => !variable.isInner || (isOwnState(variable.hook) && !isHandedOut(variable)),
  );
  for (const { context, value } of contextsOf(fiber)) {
    const name = definedName(context);
    const isShown = variables.some(
      (variable) => variable.call && /^use(Context)?$/.test(variable.hook) && variable.value === value,
    );
    if (name && !isShown) variables.push({ name, value, hook: 'context', isInner: false, isLeaf: true });
  }
  return variables;
}

module.exports = { isOwnState, stateOf, variablesOf };
