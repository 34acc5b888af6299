// The console, reloading, and the native half of the developer tools.

/** @import { StandIn } from '../../types' */

const LEVELS = ['debug', 'log', 'warn', 'error'];
/** What the New Architecture turns on natively in React Native 0.76. @type {Record<string, boolean>} */
const FLAGS = { enableMicrotasks: true, useModernRuntimeScheduler: true };

/** @type {StandIn} */
module.exports = ({ realm, options, post, inert, emitter }) => {
  const reload = () => void post('control', 'reload', {});
  return {
    globals: {
      /** @param {string} text @param {number} level */
      nativeLoggingHook(text, level) {
        const secrets = options.tellsSecrets ? (realm.__rnmcpHeadless.newSecrets?.() ?? []) : [];
        for (const [, name, value] of secrets) post('log', 'secret', JSON.stringify([name, value]));
        post('log', LEVELS[level], text);
      },
      // React DevTools takes one app at a time, and is left to the one on a device. Metro refuses the socket.
      __REACT_DEVTOOLS_PORT__: Number(/:(\d+)\//.exec(options.bundleUrl)?.[1]),
    },
    views: {
      DebuggingOverlay: {
        commands: inert('highlightTraceUpdates', 'highlightElements', 'clearElementsHighlights'),
      },
    },
    modules: {
      SourceCode: { getConstants: () => ({ scriptURL: options.bundleUrl }), scriptURL: options.bundleUrl },
      DevSettings: {
        ...emitter,
        reload,
        reloadWithReason: reload,
        ...inert('onFastRefresh', 'setHotLoadingEnabled', 'setProfilingEnabled', 'toggleElementInspector'),
        ...inert('addMenuItem', 'openDebugger', 'setIsShakeToShowDevMenuEnabled'),
      },
      DevMenu: { reload, ...inert('show', 'setProfilingEnabled', 'setHotLoadingEnabled') },
      DevLoadingView: inert('showMessage', 'hide'),
      LogBox: inert('show', 'hide'),
      // React Native also writes each of these errors to the console, where the host sees it.
      ExceptionsManager: inert(
        'reportException',
        'reportFatalException',
        'reportSoftException',
        'updateExceptionMessage',
        'dismissRedbox',
      ),
      // A flag that answers undefined keeps its default in JavaScript.
      NativeReactNativeFeatureFlagsCxx: Object.create(
        new Proxy({}, { get: (_, flag) => () => FLAGS[String(flag)] }),
      ),
      RedBox: null,
      BugReporting: null,
      FrameRateLogger: null,
      HeadlessJsTaskSupport: null,
      DevToolsSettingsManager: null,
      ReactDevToolsSettingsManager: null,
      ReactDevToolsRuntimeSettingsModule: null,
      NativeIntersectionObserverCxx: null,
      NativeMutationObserverCxx: null,
      NativeViewTransitionCxx: null,
      UIManager: null,
      Timing: null,
    },
  };
};
