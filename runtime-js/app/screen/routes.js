'use strict';

// React Navigation and Expo Router, found in the tree, so that the app needs no wiring.

const { findLoaded } = require('../modules');
const { named } = require('../react/catalog');
const { providedAbove } = require('../react/fiber');
const { preview } = require('../values');

/** @returns {Fiber | undefined} */
const anyScene = () => Array.from(named('SceneView')).find((scene) => scene.memoizedProps.clearOptions);

/**
 * What a NavigationContainer's ref holds.
 * @returns {any}
 */
function container() {
  const scene = anyScene();
  return scene && providedAbove(scene, (value) => typeof value.getRootState === 'function');
}

/** @returns {{prefixes?: string[], config?: object, getStateFromPath?: Function} | undefined} */
function linkingOptions() {
  const scene = anyScene();
  return scene && providedAbove(scene, (value) => Array.isArray(value.options?.prefixes))?.options;
}

/** @returns {any} */
const expoRouter = () => findLoaded('expo-router/build/imperative-api.js')?.router;

/**
 * @param {object} root the navigation state
 * @returns {string | undefined}
 */
function expoRouterPath(root) {
  /** @param {string} file */
  const loaded = (file) => findLoaded(`expo-router/build/global-state/${file}.js`);
  const reader = loaded('getRouteInfoFromState') ?? loaded('routeInfo');
  // Before SDK 53 only the router's store knows.
  return (reader?.getRouteInfoFromState(root) ?? loaded('router-store')?.store.routeInfo)?.pathname;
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
  return {
    key,
    names: routes.map((route) => route.name),
    path: expoRouter() && expoRouterPath(root),
    params:
      params && Object.keys(params).length > 0
        ? preview(params, { members: 12, chars: 80, depth: 2 })
        : undefined,
  };
}

module.exports = { container, currentRoute, expoRouter, focusedStates, linkingOptions };
