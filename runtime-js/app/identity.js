'use strict';

const { Platform, TurboModuleRegistry } = require('react-native');

const run = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @returns {string} the bundle's URL, or a path for a bundle inside the app */
const bundleUrl = () => TurboModuleRegistry.get('SourceCode')?.getConstants().scriptURL ?? '';

/** The fields of AppInfo in rnmcp_cli/link/protocol.py that only the app knows. */
function identity() {
  const { reactNativeVersion: version, Model, interfaceIdiom, Release } = Platform.constants;
  const host = globalThis.__rnmcpHeadless;
  return {
    run,
    platform: Platform.OS,
    react_native: `${version.major}.${version.minor}.${version.patch}`,
    model: Model ?? interfaceIdiom,
    os_version: String(Release ?? Platform.Version),
    bundle_url: bundleUrl().slice(0, 2000),
    fabric: globalThis.nativeFabricUIManager != null,
    host: host?.id,
    private: host?.private,
  };
}

module.exports = { bundleUrl, identity };
