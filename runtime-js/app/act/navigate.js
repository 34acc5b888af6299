'use strict';

const { DeviceEventEmitter } = require('react-native');
const { findLoaded } = require('../modules');
const { openAlert } = require('../record/alerts');
const { container, expoRouter, focusedStates, linkingOptions } = require('../screen/routes');
const { topModal } = require('../screen/scene');
const { emit, runHandler } = require('./events');
const { beginAction } = require('./settle');

/**
 * Every route of the navigators that are mounted, as the names that lead to it.
 * @param {any} root
 * @returns {string[][]}
 */
function routePaths(root) {
  const paths = [];
  const later = [{ state: root, path: /** @type {string[]} */ ([]) }];
  for (const { state, path } of later) {
    for (const name of state.routeNames ?? []) paths.push([...path, name]);
    for (const route of state.routes)
      if (route.state) later.push({ state: route.state, path: [...path, route.name] });
  }
  return paths;
}

/**
 * @param {string[]} names
 * @param {object | undefined} params
 * @returns {object | undefined} the params that take a navigator to a screen further inside
 */
const nested = (names, params) => names.reduceRight((inner, screen) => ({ screen, params: inner }), params);

/**
 * @param {any} navigation
 * @param {string} to a route's name, or `Outer/Inner` for one in a navigator that is not mounted yet
 * @param {object | undefined} params
 * @returns {(() => void) | Obstacle}
 */
function toRoute(navigation, to, params) {
  const root = navigation.getRootState();
  const paths = routePaths(root);
  const isKnown = (/** @type {string} */ name) => paths.some((path) => path[path.length - 1] === name);
  const [name, ...inner] = isKnown(to) ? [to] : to.split('/');
  if (!isKnown(name)) return { obstacle: 'no route', routes: Array.from(new Set(paths.flat())) };
  const isAtHand = focusedStates(root).some((state) => state.routeNames?.includes(name));
  const [first, ...rest] = isAtHand
    ? [name]
    : /** @type {string[]} */ (paths.find((path) => path[path.length - 1] === name));
  return () => navigation.navigate(first, nested([...rest, ...inner], params));
}

/**
 * @param {any} navigation
 * @returns {(() => void) | Obstacle}
 */
function back(navigation) {
  const modal = topModal()?.fiber;
  if (modal)
    return modal.memoizedProps.onRequestClose
      ? () => emit(modal, 'onRequestClose', {})
      : { obstacle: 'modal stays' };
  if (!navigation) return { obstacle: 'no navigator' };
  return navigation.canGoBack() ? () => navigation.goBack() : { obstacle: 'no history' };
}

/** @param {string} url */
const openUrl = (url) => () => DeviceEventEmitter.emit('url', { url });

/**
 * @param {string} path one of React Navigation's `linking`
 * @param {object} [params]
 * @returns {(() => void) | Obstacle}
 */
function toLinkedPath(path, params = {}) {
  const linking = linkingOptions();
  const prefix = linking?.prefixes?.find((each) => !each.includes('*'));
  if (!linking || !prefix) return { obstacle: 'no paths' };
  if (Object.values(params).some((value) => typeof value === 'object')) return { obstacle: 'deep params' };
  const read =
    linking.getStateFromPath ?? findLoaded('@react-navigation/core/lib/module/index.js')?.getStateFromPath;
  // A path that matches nothing is read as the names of routes.
  const names = read?.(path, linking.config)?.routes.map((/** @type {any} */ route) => route.name) ?? [];
  const isKnown =
    !read ||
    container()
      .getRootState()
      .routeNames.includes(names[names.length - 1]);
  if (!isKnown) return { obstacle: 'no linked path' };
  const query = Object.entries(params).map((entry) => entry.map(encodeURIComponent).join('='));
  const whole = query.length > 0 ? `${path}${path.includes('?') ? '&' : '?'}${query.join('&')}` : path;
  return openUrl(prefix.replace(/([^/:])\/?$/, '$1/') + whole.slice(1));
}

/**
 * @param {string} path
 * @param {object | undefined} params
 * @returns {(() => void) | Obstacle}
 */
function toPath(path, params) {
  const router = expoRouter();
  if (!router) return toLinkedPath(path, params);
  const href = params ? { pathname: path, params } : path;
  const linking = linkingOptions();
  const state = linking?.getStateFromPath?.(path, linking.config);
  const isUnmatched =
    (linking && !state) ||
    focusedStates(state).some(({ routes }) => /\+not-found$/.test(routes[routes.length - 1].name));
  return isUnmatched ? { obstacle: 'no path' } : () => router.navigate(href);
}

/** @param {{to: string, params?: object, isLink: boolean}} params */
function navigate({ to, params, isLink }) {
  if (openAlert()) return { obstacle: 'alert', alert: openAlert() };
  const navigation = container();
  let move;
  if (isLink) move = DeviceEventEmitter.listenerCount('url') > 0 ? openUrl(to) : { obstacle: 'no links' };
  else if (to === 'back') move = back(navigation);
  else if (!navigation) move = { obstacle: 'no navigator' };
  else move = to.startsWith('/') ? toPath(to, params) : toRoute(navigation, to, params);
  if (typeof move !== 'function') return move;
  const action = beginAction();
  runHandler(move);
  return { action, preparations: [] };
}

module.exports = { navigate };
