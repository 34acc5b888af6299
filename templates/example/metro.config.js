const { getDefaultConfig, mergeConfig } = require('@react-native/metro-config');
const { withApi } = require('./server/api');

// Metro also serves the app's API, so that the example needs no second server and no internet.
module.exports = mergeConfig(getDefaultConfig(__dirname), {
  server: { enhanceMiddleware: withApi },
});
