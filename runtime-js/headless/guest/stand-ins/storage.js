// AsyncStorage and expo-secure-store.

/** @import { Functions, StandIn } from '../../types' */

const ACCESSIBILITY = [
  'AFTER_FIRST_UNLOCK',
  'AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY',
  'ALWAYS',
  'WHEN_PASSCODE_SET_THIS_DEVICE_ONLY',
  'ALWAYS_THIS_DEVICE_ONLY',
  'WHEN_UNLOCKED',
  'WHEN_UNLOCKED_THIS_DEVICE_ONLY',
];

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {any} older @param {any} newer @returns {any} */
function merged(older, newer) {
  if (!isObject(older) || !isObject(newer)) return newer;
  const changed = Object.entries(newer).map(([key, value]) => [key, merged(older[key], value)]);
  return { ...older, ...Object.fromEntries(changed) };
}

/** @param {Functions} methods @param {(method: Functions[string]) => Function} wrap */
const wrapped = (methods, wrap) =>
  Object.fromEntries(Object.entries(methods).map(([name, each]) => [name, wrap(each)]));

/** @type {StandIn} */
module.exports = ({ defer, later, openStore, reportMissing }) => {
  const plain = openStore('AsyncStorage');
  const secure = openStore('SecureStore');

  /** @param {[string, unknown][]} pairs @param {(key: string, value: string) => string} valueFor */
  function write(pairs, valueFor) {
    const wrong = pairs.find(([key, value]) => typeof key !== 'string' || typeof value !== 'string');
    if (wrong) throw new Error(`The key and the value of ${wrong[0]} must be strings.`);
    for (const [key, value] of pairs) plain.put(key, valueFor(key, String(value)));
  }

  /** @type {Functions} */
  const operations = {
    multiGet: (keys) => keys.map((/** @type {string} */ key) => [key, plain.get(key)]),
    multiSet: (pairs) => write(pairs, (_key, value) => value),
    multiMerge: (pairs) =>
      write(pairs, (key, value) => {
        const older = plain.get(key);
        return older === null ? value : JSON.stringify(merged(JSON.parse(older), JSON.parse(value)));
      }),
    multiRemove: (keys) => keys.forEach((/** @type {string} */ key) => plain.put(key, null)),
    getAllKeys: plain.keys,
    clear: plain.clear,
  };

  /** The last argument is a callback. @param {Function} operation */
  const calledBack =
    (operation) =>
    (/** @type {any[]} */ ...args) =>
      defer(() => {
        const done = args.pop();
        let result;
        try {
          result = operation(...args);
        } catch (/** @type {any} */ error) {
          return done([{ message: error.message }]);
        }
        done(null, result);
      });

  const database = (/** @type {string} */ name) => openStore(`AsyncStorage ${name}`);

  /** Release 3 has databases by name, beside the storage of the releases before it. @type {Functions} */
  const ofRelease3 = {
    ...Object.fromEntries(Object.entries(operations).map(([name, each]) => [`legacy_${name}`, each])),
    getValues: (name, keys) =>
      keys.map((/** @type {string} */ key) => ({ key, value: database(name).get(key) })),
    setValues(name, entries) {
      for (const { key, value } of entries) database(name).put(key, value);
      return entries;
    },
    removeValues: (name, keys) => keys.forEach((/** @type {string} */ key) => database(name).put(key, null)),
    getKeys: (name) => database(name).keys(),
    clearStorage: (name) => database(name).clear(),
  };

  /** @param {string} key @param {{ keychainService?: string, requireAuthentication?: boolean }} [how] */
  function secureKey(key, { keychainService = 'app', requireAuthentication } = {}) {
    if (!requireAuthentication) return `${keychainService} ${key}`;
    reportMissing('ExpoSecureStore.requireAuthentication');
    throw new Error('No biometrics are enrolled: rnmcp headless has none.');
  }
  /** @type {Functions} */
  const { read, keep } = {
    read: (key, how) => secure.get(secureKey(key, how)),
    keep: (value, key, how) => secure.put(secureKey(key, how), value),
  };

  return {
    modules: {
      RNCAsyncStorage: wrapped(operations, calledBack),
      RNAsyncStorage: wrapped(ofRelease3, later),
      PlatformLocalStorage: null,
      RNC_AsyncSQLiteDBStorage: null,
      ExpoSecureStore: {
        ...Object.fromEntries(ACCESSIBILITY.map((name, number) => [name, number])),
        getValueWithKeySync: read,
        getValueWithKeyAsync: later(read),
        setValueWithKeySync: keep,
        setValueWithKeyAsync: later(keep),
        deleteValueWithKeyAsync: later((key, how) =>
          keep(null, key, { keychainService: how?.keychainService }),
        ),
        canUseBiometricAuthentication: () => false,
      },
    },
  };
};
