// The Expo modules through which an app starts: its config, links, splash screen, device and router.

/** @import { Props, StandIn } from '../../types' */

// Libraries ask for these to learn whether they are in an Expo app.
const SIGNS_OF_EXPO = ['ExponentConstants', 'NativeUnimoduleProxy'];
const PHONE = 1;
const UNKNOWN_OF_DEVICE = [
  'modelId',
  'designName',
  'productName',
  'deviceYearClass',
  'totalMemory',
  'osBuildId',
  'osInternalBuildId',
  'osBuildFingerprint',
  'supportedCpuArchitectures',
];
const LINK_PREVIEW_VIEWS = [
  'NativeLinkPreviewView',
  'LinkPreviewNativeActionView',
  'NativeLinkPreviewContentView',
  'LinkZoomTransitionEnabler',
  'LinkZoomTransitionSource',
  'LinkZoomTransitionAlignmentRectDetector',
];

/** Material 3's baseline roles, light and dark. A device takes them from its wallpaper. @type {[RegExp, string, string][]} */
const MATERIAL_ROLES = [
  [/^on(Primary|Secondary|Tertiary|Error)$/i, '#ffffff', '#381e72'],
  [/^onSurfaceVariant$|^outline/i, '#49454f', '#cac4d0'],
  [/^on|^inverseSurface/i, '#1d1b20', '#e6e0e9'],
  [/^surfaceContainer/i, '#f3edf7', '#211f26'],
  [/Container/i, '#e8def8', '#4a4458'],
  [/^(surface|background|inverseOn)/i, '#fef7ff', '#141218'],
  [/^error/i, '#b3261e', '#f2b8b5'],
  [/^/, '#6750a4', '#d0bcff'],
];

/** @param {string} role @param {string} scheme */
const materialColour = (role, scheme) =>
  MATERIAL_ROLES.find(([roles]) => roles.test(role))?.[scheme === 'dark' ? 2 : 1];

/** As in a development build, which has a scheme even where the config names none. @param {Props | undefined} manifest */
function withScheme(manifest) {
  const config = manifest?.extra.expoClient;
  if (config) config.scheme = config.scheme ?? `exp+${config.slug}`;
  return manifest ?? null;
}

/** @type {StandIn} */
module.exports = ({ device, options, inert, later, on, emitFromExpo, now }) => {
  if (!options.usesExpo) return { modules: Object.fromEntries(SIGNS_OF_EXPO.map((name) => [name, null])) };
  const isIos = device.platform === 'ios';
  const done = later(() => {});
  /** @type {string | null} */
  let linkingUrl = null;
  /** @type {number | null} */
  let background = null;
  on('openUrl', (url) => {
    linkingUrl = url;
    emitFromExpo('ExpoLinking', 'onURLReceived', { url });
  });

  return {
    views: Object.fromEntries(
      LINK_PREVIEW_VIEWS.map((name) => [`ViewManagerAdapter_ExpoRouterNativeLinkPreview_${name}`, {}]),
    ),
    modules: {
      ExponentConstants: {
        manifest: withScheme(options.expoManifest),
        executionEnvironment: 'bare',
        appOwnership: null,
        name: undefined,
        debugMode: true,
        deviceName: 'Headless',
        isHeadless: false,
        sessionId: options.id,
        statusBarHeight: device.insets.top,
        systemFonts: [],
        platform: { [device.platform]: {} },
        getWebViewUserAgentAsync: later(() => null),
      },
      // Up to SDK 54, Expo looks here for each view that it mounts.
      NativeUnimoduleProxy: {
        exportedMethods: {},
        modulesConstants: {},
        viewManagersMetadata: new Proxy({}, { get: () => ({}) }),
      },
      ExpoLinking: { getLinkingURL: () => linkingUrl, clearInitialURL: () => void (linkingUrl = null) },
      ExpoSplashScreen: {
        ...inert('setOptions', 'hide'),
        hideAsync: done,
        internalMaybeHideAsync: done,
        internalPreventAutoHideAsync: done,
        preventAutoHideAsync: later(() => true),
      },
      ExpoStatusBar: { ...inert('setVerticalBarBehavior'), getVerticalBarEdge: () => null },
      ExpoSystemUI: {
        setBackgroundColorAsync: later((colour) => void (background = colour)),
        getBackgroundColorAsync: later(() => background && `#${(background >>> 0).toString(16).slice(-6)}`),
      },
      ExpoKeepAwake: {
        activate: later(() => true),
        deactivate: later(() => true),
        addListenerForTag: undefined,
      },
      ExpoHaptics: {
        notificationAsync: done,
        impactAsync: done,
        selectionAsync: done,
        performHapticsAsync: done,
      },
      ExpoDevice: {
        ...Object.fromEntries(UNKNOWN_OF_DEVICE.map((name) => [name, null])),
        isDevice: false,
        brand: 'rnmcp',
        manufacturer: 'rnmcp',
        modelName: 'Headless',
        deviceName: 'Headless',
        deviceType: PHONE,
        osName: isIos ? 'iOS' : 'Android',
        osVersion: isIos ? '18.0' : '15',
        platformApiLevel: isIos ? null : 35,
        getDeviceTypeAsync: later(() => PHONE),
        getUptimeAsync: later(now),
        isRootedExperimentalAsync: later(() => false),
      },
      ExpoRouter: { Material3Color: materialColour, Material3DynamicColor: materialColour },
      ExpoHead: null,
    },
  };
};
