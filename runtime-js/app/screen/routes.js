'use strict';

// React Navigation and Expo Router, found in the tree, so that the app needs no wiring.

const { findLoaded } = require('../modules');
const { named } = require('../react/catalog');
const { providedAbove } = require('../react/fiber');
const { preview } = require('../values');

/** @returns {Fiber | undefined} */
const anyScene = () => Array.from(named('SceneView')).find((scene) => scene.memoizedProps.getState);

/**
 * What a NavigationContainer's ref holds.
 * @returns {any}
 */
function container() {
  const scene = anyScene();
  return scene && providedAbove(scene, (value) => typeof value.getRootState === 'function');
}

/** @returns {{prefixes?: string[]} | undefined} */
function linkingOptions() {
  const scene = anyScene();
  return scene && providedAbove(scene, (value) => Array.isArray(value.options?.prefixes))?.options;
}

/** @returns {any} */
const expoRouter = () => findLoaded('expo-router/build/imperative-api.js')?.router;

/** @returns {any} */
function expoRouterStore() {
  const folder = 'expo-router/build/global-state';
  return (findLoaded(`${folder}/store.js`) ?? findLoaded(`${folder}/router-store.js`))?.store;
}

/**
 * The navigators on the way to the focused route, outermost first.
 * @param {any} root
 * @returns {any[]}
 */
function focusedStates(root) {
  const states = [];
  for (let state = root; state; state = state.routes[state.index ?? 0]?.state) states.push(state);
  return states;
}

function currentRoute() {
  const root = container()?.getRootState();
  if (!root) return undefined;
  const routes = focusedStates(root).map((state) => state.routes[state.index ?? 0]);
  const { params, key } = routes[routes.length - 1];
  const store = expoRouter() && expoRouterStore();
  return {
    key,
    names: routes.map((route) => route.name),
    path: (store?.getRouteInfo?.() ?? store?.routeInfo)?.pathname,
    params:
      params && Object.keys(params).length > 0
        ? preview(params, { members: 12, chars: 80, depth: 2 })
        : undefined,
  };
}

module.exports = { container, currentRoute, expoRouter, expoRouterStore, focusedStates, linkingOptions };
