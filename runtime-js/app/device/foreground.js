'use strict';

// Whether the app is in front. Behind a system dialog it is not, and Android then stops its timers.

const { AppState } = require('react-native');

const isBehind = () => AppState.currentState === 'background' || AppState.currentState === 'inactive';

/**
 * Gives up a wait that depends on timers as soon as the app is not in front.
 * @template T
 * @param {Promise<T>} wait
 * @template U
 * @param {U} instead
 * @returns {Promise<T | U>}
 */
function whileInFront(wait, instead) {
  if (isBehind()) return Promise.resolve(instead);
  return new Promise((resolve, reject) => {
    const watching = AppState.addEventListener('change', () => isBehind() && resolve(instead));
    wait.then(resolve, reject).then(() => watching.remove());
  });
}

module.exports = { isBehind, whileInFront };
