// react-native-worklets: running a worklet on the UI runtime, and calling the app back from one.

/** @import { Functions, StandIn } from '../../types' */

const { refusingModule } = require('../registry');
const {
  creators,
  cells,
  unpack,
  createShareable,
  createSynchronizable,
  makeShareableClone,
} = require('../serializables');
const { ui, runOnUi, scheduleOnUi } = require('../ui-runtime');

const UI_RUNTIME = 2;

/** @param {string} prefix */
const creatorsNamed = (prefix) =>
  Object.fromEntries(Object.entries(creators).map(([kind, create]) => [prefix + kind, create]));

/** @type {StandIn} */
module.exports = ({ realm, defer, inert, reportMissing }) => {
  /** @param {object} callback @param {object} [args] */
  function scheduleOnRN(callback, args) {
    defer(() => unpack(callback, 'app')(...(unpack(args, 'app') ?? [])));
  }

  /** @param {object} worklet */
  const runOnUISync = (worklet) =>
    unpack(
      runOnUi(() => unpack(worklet, 'ui')()),
      'app',
    );

  /** One worklet, or in later releases several, and later still their arguments. @param {object} worklets @param {object} [args] */
  function scheduleOnUI(worklets, args) {
    scheduleOnUi(() => {
      const lists = Array.isArray(args) ? [] : (unpack(args, 'ui') ?? []);
      [unpack(worklets, 'ui')].flat().forEach((worklet, at) => {
        try {
          worklet(...(lists[at] ?? []));
        } catch (error) {
          defer(() => realm.ErrorUtils.reportFatalError(error));
        }
      });
    });
  }

  /** @returns {never} */
  function refuseWorker() {
    reportMissing('WorkletsModule.createWorkletRuntime');
    throw new Error('rnmcp headless runs worklets on the UI runtime only.');
  }

  /** @param {object} synchronizable */
  const read = (synchronizable) => cells.get(synchronizable)?.read();
  /** @param {object} synchronizable @param {unknown} value */
  const write = (synchronizable, value) => cells.get(synchronizable)?.write(value);

  /** @type {Functions} */
  const proxy = {
    ...creatorsNamed('createSerializable'),
    ...inert(
      'loadUnpackers',
      'loadUnpackersWithCode',
      'setDynamicFeatureFlag',
      'synchronizableLock',
      'synchronizableUnlock',
    ),
    ...inert('registerCustomSerializable'),
    createCustomSerializable: (data, type) =>
      creators.Initializer({
        __init: () => realm.__customSerializationRegistry[type].unpack(unpack(data, 'app')),
      }),
    makeWeakSerializableRef: (ref) => ({ ref }),
    derefWeakSerializableRef: ({ ref }) => ref,
    createShareable: (runtime, initial, _isEager, decorator) =>
      runtime === UI_RUNTIME ? createShareable(initial, decorator) : refuseWorker(),
    createSynchronizable,
    makeShareableClone,
    synchronizableGetDirty: read,
    synchronizableGetBlocking: read,
    synchronizableSetDirty: write,
    synchronizableSetBlocking: write,
    scheduleOnRN,
    runOnRNSync: (callback, args) => unpack(callback, 'app')(...(unpack(args, 'app') ?? [])),
    handlePromise: (settle, outcome) => scheduleOnRN(settle, creators.Array([outcome])),
    scheduleOnUI,
    runOnUISync,
    executeOnUIRuntimeSync: runOnUISync,
    scheduleOnRuntimeWithId: (_runtime, worklet) => scheduleOnUI(worklet),
    runOnRuntimeSyncWithId: (_runtime, worklet) => runOnUISync(worklet),
    createWorkletRuntime: refuseWorker,
    isRuntimeAlive: (runtime) => runtime <= UI_RUNTIME,
    reportFatalErrorOnJS: (message, stack, name) =>
      defer(() => realm.ErrorUtils.reportFatalError(Object.assign(new Error(message), { stack, name }))),
    getStaticFeatureFlag: () => false,
    getUIRuntimeHolder: () => ({}),
    getUISchedulerHolder: () => ({}),
  };

  function installTurboModule() {
    realm.__workletsModuleProxy = Object.setPrototypeOf(proxy, refusingModule('Reanimated'));
    realm._WORKLET = false;
    Object.defineProperty(realm, '_WORKLETS_VERSION_CPP', {
      get: () => realm._WORKLETS_VERSION_JS,
      configurable: true,
    });
    Object.assign(ui, creatorsNamed('_createSerializable'), {
      __DEV__: realm.__DEV__,
      __workletsModuleProxy: proxy,
      _makeShareableClone: (/** @type {unknown} */ value, /** @type {unknown} */ source) =>
        makeShareableClone(value, false, source),
      _scheduleHostFunctionOnJS: scheduleOnRN,
      _scheduleRemoteFunctionOnJS: scheduleOnRN,
    });
    return true;
  }

  return { modules: { WorkletsModule: { installTurboModule, start: () => true } } };
};
