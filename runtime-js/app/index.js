'use strict';

// The runtime's entry. It runs at the end of React Native's start-up module, before any app code.

// Before the timers are wrapped.
require('./clock');

function start() {
  // Expo's bundles hold two start-up modules.
  if (globalThis.__rnmcp) return;
  globalThis.__rnmcp = { file: require('./annotations').file, expoFetch: require('./record/expo').expoFetch };
  // On the old architecture the app only connects, so that it can be named as unsupported.
  if (globalThis.nativeFabricUIManager) {
    require('./react/commits').start();
    require('./react/catalog').start();
    require('./react/refs').start();
    require('./screen/text').start();
    require('./screen/fields').start();
    require('./state/history').start();
    require('./act/timers').start();
    require('./act/settle').start();
    require('./record/alerts').start();
    globalThis.__rnmcp.webViewFilter = require('./device/webviews').webViewFilter;
  }
  require('./record/traffic').start();
  require('./secrets').offerToHost();
  require('./calls').start();
  require('./connection').start();
}

module.exports = { start };
