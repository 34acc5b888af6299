// The guest: what runs in the app's engine before the bundle, in place of the native side.

/** @import { Device, Options, StandIn } from '../types' */

const { realm, post, request, guard, receivers, receive } = require('./channel');
const fabric = require('./fabric');
const native = require('./native');
const { controls, missingNative, findModule, install } = require('./registry');
const { flush } = require('./views');

/** @type {Map<string, () => any>} */
const callableModules = new Map();

function installGlobals() {
  const { id, port, hermes } = native.options;
  Object.assign(realm, {
    RN$Bridgeless: true,
    // Up to 0.81, React Native looks in nativeModuleProxy only with this set.
    RN$TurboInterop: true,
    RN$registerCallableModule: callableModules.set.bind(callableModules),
    // Every view can be mounted: one without a stand-in lays out as a plain box.
    __nativeComponentRegistry__hasComponent: () => true,
    nativeModuleProxy: new Proxy(
      {},
      { get: (_, name) => (typeof name === 'string' ? findModule(name) : undefined) },
    ),
    __rnmcpHeadless: {
      id,
      port,
      private: native.options.private,
      rootTag: fabric.ROOT_TAG,
      engine: hermes ? 'hermes' : 'node',
      missingNative,
      onMissingNative: null,
      newSecrets: null,
      isMoving: () => native.announce('isMoving', null).some(Boolean),
      animatedPropsOf: (/** @type {any} */ node) => node?.view?.animatedProps,
      call: (/** @type {string} */ method, params = {}) =>
        new Promise((resolve) =>
          resolve(method in controls ? controls[method](params) : request('control', method, params)),
        ).catch((error) => {
          // A control refuses with a plain Error, whose message is for the user. Any other is a fault.
          throw error?.name === 'Error' ? Object.assign(error, { isRefusal: true }) : error;
        }),
    },
  });
  install(fabric.supplies);
}

/** @param {URL} bundleUrl Its parts: the guest has no URL parser. */
function startFastRefresh({ pathname, hostname, port }) {
  const client = callableModules.get('HMRClient')?.();
  client?.setup(native.device.platform, pathname.slice(1), hostname, Number(port), true, 'http');
}

/** @param {Record<string, () => StandIn>} standIns By file name. A later one wins. */
module.exports = (standIns) => {
  receivers.install = (/** @type {Options} */ options, /** @type {Device} */ device) => {
    Object.assign(native.options, options);
    Object.assign(native.device, device);
    installGlobals();
    for (const [file, load] of Object.entries(standIns)) {
      try {
        install(load()(native));
      } catch (error) {
        post(
          'crashed',
          `The stand-in ${file} failed: ${error}. It must export a function that returns an object.`,
        );
      }
    }
  };
  // An indirect eval runs in the global scope, and the bundle's sourceURL comment names it in stacks.
  receivers.evaluate = (source) => (0, eval)(source);
  receivers.start = (bundleUrl) => {
    guard(() => startFastRefresh(bundleUrl));
    const registry = realm.RN$AppRegistry;
    const name = registry?.getAppKeys().find((/** @type {string} */ key) => key !== 'LogBox');
    if (!name) return void post('crashed');
    // A first render that throws commits nothing, so the only sign of it is that React has no more to do.
    const scheduler = realm.nativeRuntimeScheduler;
    scheduler.unstable_scheduleCallback(scheduler.unstable_IdlePriority, () => void post('idle'));
    registry.runApplication(name, { rootTag: fabric.ROOT_TAG, initialProps: {}, fabric: true });
  };
  Object.defineProperty(realm, '__rnmcpGuest', { value: { receive, flush } });
};
