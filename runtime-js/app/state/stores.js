'use strict';

// State outside components, recognised by its shape: Zustand and Redux stores, query caches, AsyncStorage.

const { findLoaded } = require('../modules');
const { definedName } = require('../react/authorship');
const { named } = require('../react/catalog');
const { refusal } = require('../refusal');
const { beforeEachReply, noteWithin } = require('../secrets');
const { noteChange } = require('./changes');

/** @typedef {'zustand' | 'redux' | 'queries' | 'storage'} StoreKind */
/** @typedef {{name: string, kind: StoreKind, api: any, unsubscribe?: () => void, searched?: unknown}} Store */

const ASYNC_STORAGE = ['src/index.ts', 'src/index.tsx', 'lib/module/index.js', 'lib/commonjs/index.js'].map(
  (entry) => `@react-native-async-storage/async-storage/${entry}`,
);

/** @type {Map<string, Store>} */
const stores = new Map();

/**
 * `in` first: a Proxy such as an RPC client answers every name with a function.
 * @param {any} value
 * @param {string[]} methods
 */
const offers = (value, methods) =>
  methods.every((name) => name in value && typeof value[name] === 'function');

/**
 * @param {any} value
 * @returns {StoreKind | null}
 */
function kindOf(value) {
  if (offers(value, ['getState', 'subscribe', 'setState'])) return 'zustand';
  if (offers(value, ['getState', 'subscribe', 'dispatch'])) return 'redux';
  return offers(value, ['getQueryCache', 'setQueryData']) ? 'queries' : null;
}

/** @param {Store} store */
function subscribe({ name, api }) {
  let last = api.getState();
  return api.subscribe(() => {
    const state = api.getState();
    const difference = { path: [], from: last, to: state };
    if (state !== last) noteChange(name, () => [difference]);
    last = state;
  });
}

/**
 * @param {object} api
 * @param {string} name a store that Fast Refresh makes anew takes its predecessor's place
 */
function noteIfStore(api, name) {
  try {
    const kind = kindOf(api);
    if (!kind || Array.from(stores.values()).some((store) => store.api === api)) return;
    stores.get(name)?.unsubscribe?.();
    /** @type {Store} */
    const store = { name, kind, api };
    if (kind !== 'queries') store.unsubscribe = subscribe(store);
    stores.set(name, store);
  } catch {
    // Whatever throws at being looked at is not a store.
  }
}

/** Stores that are made inside a function show only as a provider's prop. */
function subscribeToProvidedStores() {
  for (const [provider, prop, usualName] of [
    ['Provider', 'store', 'store'],
    ['QueryClientProvider', 'client', 'queryClient'],
  ]) {
    named(provider).forEach((fiber) => {
      const api = fiber.memoizedProps[prop];
      if (Object(api) === api) noteIfStore(api, definedName(api) ?? usualName);
    });
  }
}

/** @returns {Store[]} */
function allStores() {
  subscribeToProvidedStores();
  const storage = ASYNC_STORAGE.map(findLoaded).find(Boolean)?.default;
  return [
    ...stores.values(),
    ...(storage ? [/** @type {Store} */ ({ name: 'AsyncStorage', kind: 'storage', api: storage })] : []),
  ];
}

/** @param {any} query */
function queryName({ queryKey }) {
  return queryKey
    .map((/** @type {unknown} */ part) => (typeof part === 'string' ? part : JSON.stringify(part)))
    .join('/');
}

/** @param {any} client */
const queriesOf = (client) =>
  new Map(
    client
      .getQueryCache()
      .getAll()
      .map((/** @type {any} */ query) => [queryName(query), query]),
  );

/** @param {string | null} text */
function parsedIfJson(text) {
  try {
    return /^[[{]/.test(text ?? '') ? JSON.parse(text ?? '') : text;
  } catch {
    return text;
  }
}

/**
 * @param {any} storage
 * @returns {Promise<[string, unknown][]>}
 */
async function storedEntries(storage) {
  try {
    const keys = await storage.getAllKeys();
    const texts = await Promise.all(keys.map((/** @type {string} */ key) => storage.getItem(key)));
    return texts.map((text, index) => [keys[index], parsedIfJson(text)]);
  } catch (error) {
    throw refusal(`AsyncStorage could not be read: ${String(error).slice(0, 300)}`);
  }
}

/**
 * @param {Store} store
 * @returns {Promise<any>} without its actions
 */
async function contentOf({ kind, api }) {
  /** @type {[string, unknown][]} */
  let entries;
  if (kind === 'queries') {
    entries = Array.from(queriesOf(api), ([name, query]) => {
      const { status, fetchStatus, data, error } = query.state;
      return [
        name,
        { status, ...(fetchStatus === 'idle' ? {} : { fetchStatus }), ...(error ? { error } : {}), data },
      ];
    });
  } else if (kind === 'storage') {
    entries = await storedEntries(api);
  } else {
    const state = api.getState();
    if (state?.constructor !== Object) return state;
    entries = Object.entries(state).filter((entry) => typeof entry[1] !== 'function');
  }
  return Object.fromEntries(entries);
}

/** @param {string} hook */
const isStoreHook = (hook) => stores.has(hook);

beforeEachReply(() =>
  stores.forEach((store) => {
    const state = store.kind === 'queries' ? undefined : store.api.getState();
    if (state !== store.searched) noteWithin((store.searched = state));
  }),
);

module.exports = { allStores, contentOf, isStoreHook, noteIfStore, queriesOf, subscribeToProvidedStores };
