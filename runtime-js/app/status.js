'use strict';

const { AppState } = require('react-native');
const { rootFibers } = require('./react/commits');
const { now } = require('./record/journal');
const { currentRoute } = require('./screen/routes');

function status() {
  const host = globalThis.__rnmcpHeadless;
  return {
    moment: now(),
    hasRendered: rootFibers().length > 0,
    route: currentRoute(),
    appState: AppState.currentState,
    engine: host?.engine ?? ('HermesInternal' in globalThis ? 'hermes' : 'jsc'),
    missingNative: host?.missingNative ?? [],
  };
}

module.exports = { status };
