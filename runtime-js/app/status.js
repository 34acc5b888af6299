'use strict';

const { AppState } = require('react-native');
const { lastActionMoment } = require('./act/settle');
const { rootFibers } = require('./react/commits');
const { currentRoute } = require('./screen/routes');

function status() {
  const host = globalThis.__rnmcpHeadless;
  return {
    lastAction: lastActionMoment(),
    hasRendered: rootFibers().length > 0,
    route: currentRoute(),
    appState: AppState.currentState,
    engine: host?.engine ?? ('HermesInternal' in globalThis ? 'hermes' : 'jsc'),
    missingNative: host?.missingNative ?? [],
  };
}

module.exports = { status };
