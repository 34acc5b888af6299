'use strict';

// The mounted instances of a component that the app's source defines.

const { definedAt, definitionOfValue, usedAt } = require('../react/authorship');
const { candidatesFor } = require('../react/catalog');
const { isInsideMemo } = require('../react/fiber');
const { placeOfUnnamed } = require('../react/renders');
const { nodesOf } = require('../screen/hidden');
const { noteWithin } = require('../secrets');
const { allStores } = require('../state/stores');
const { preview } = require('../values');
const { pack, packData } = require('./packing');
const { bestProvided, screenAround, sharedProviders } = require('./surroundings');

const MAX_COMPARED = 200;
const MAX_SAMPLES = 3;

/** @typedef {{name: string, file: string, isNameless: boolean}} Named */

/** @param {Named} component */
function fibersOf({ name, file, isNameless }) {
  const isFromFile = (/** @type {Fiber} */ fiber) =>
    (definedAt(fiber) ?? placeOfUnnamed(fiber))?.startsWith(`${file}:`);
  /** @param {string} key */
  const under = (key) => Array.from(candidatesFor(key)).filter(isFromFile);
  const named = under(name);
  // What `export default` gives no name is `_default` after Babel.
  const found = named.length === 0 && isNameless ? under('_default') : named;
  return new Set(found.map((fiber) => (isInsideMemo(fiber) && fiber.return) || fiber));
}

/**
 * Those on the active screen come first.
 * @param {Named} component
 */
function instancesOf(component) {
  const nodes = nodesOf(fibersOf(component), true);
  return [...nodes.filter((node) => !node.hidden), ...nodes.filter((node) => node.hidden)];
}

/** @param {{components: Named[]}} params */
const countInstances = ({ components }) => components.map((component) => fibersOf(component).size);

/** @param {Named} component */
function readInstances(component) {
  const nodes = instancesOf(component);
  const compared = nodes.slice(0, MAX_COMPARED).map((node) => node.fiber);
  // One of each shape shows more than three rows of one list.
  const byShape = new Map();
  for (const { memoizedProps: props } of compared) {
    const shape = Object.keys(props).map((key) => [key, props[key] === null || typeof props[key]]);
    if (!byShape.has(String(shape))) byShape.set(String(shape), props);
  }
  const chosen = Array.from(byShape.values()).slice(0, MAX_SAMPLES);
  chosen.forEach(noteWithin);
  return {
    count: nodes.length,
    usedAt: Array.from(new Set(compared.flatMap((fiber) => usedAt(fiber) ?? []))).slice(0, 5),
    samples: chosen.map((props) => preview(props, { members: 60, each: 30, depth: 3 })),
  };
}

/**
 * What a preview needs of the running app. It reads, and changes nothing.
 * @param {Named} component
 */
function packSample(component) {
  const [node] = instancesOf(component);
  noteWithin(node?.fiber.memoizedProps);
  const contexts = sharedProviders(node ?? bestProvided()).flatMap(({ context, value }) => {
    const definition = definitionOfValue(context);
    if (!definition) return [];
    noteWithin(value);
    return { ...definition, value: pack(value), data: packData(value) };
  });
  const stores = allStores().filter((store) => store.kind === 'zustand');
  const route = screenAround(node ?? null)?.route;
  noteWithin(route?.params);
  return {
    props: node && pack(node.fiber.memoizedProps),
    route: route && pack({ name: route.name, params: route.params }),
    contexts,
    stores: stores.map(({ name, api }) => ({ name, data: packData(api.getState()) })),
  };
}

module.exports = { countInstances, instancesOf, packSample, readInstances };
