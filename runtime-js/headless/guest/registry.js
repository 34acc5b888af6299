// What the stand-ins supply, and the record of what the app asked for in vain.

/** @import { Functions, Supplies, ViewStandIn } from '../types' */

const { realm, post } = require('./channel');

/** @type {Map<string, object | null>} */
const modules = new Map();
/** @type {Map<string, ViewStandIn>} */
const viewStandIns = new Map();
/** @type {Functions} */
const controls = Object.create(null);
/** @type {string[]} */
const missingNative = [];
/** The methods of all modules. Unlike the app's functions, a worklet may call them. */
const nativeMethods = new WeakSet();

// What promises, serialisers, module interop and React Refresh look for on any object.
const PROBES = /^(then|toJSON|prototype|displayName|render|default|getConstants|\$\$typeof|_.*|@@.*)$/;

/** @param {string} name "Module" or "Module.method" */
function reportMissing(name) {
  if (!missingNative.includes(name)) {
    missingNative.push(name);
    post('missing', name);
  }
  realm.__rnmcpHeadless.onMissingNative?.(name);
}

/**
 * A prototype that hears of every member that a module lacks. Members that it has cost nothing extra.
 * @param {(member: string) => unknown} onMiss
 */
function watchMisses(onMiss, inherited = {}) {
  return new Proxy(inherited, {
    // How Reanimated knows a native module that a worklet has captured.
    has: (plain, key) => key === 'REANIMATED_MAGIC_KEY' || key in plain,
    get: (plain, key) =>
      typeof key !== 'string' || key in plain || PROBES.test(key) ? Reflect.get(plain, key) : onMiss(key),
  });
}

/** A module that can be imported, and fails when it is used. @param {string} name */
function refusingModule(name) {
  // Not an arrow: a library may extend what it takes for a native class.
  const refuse = (/** @type {string} */ method) =>
    function () {
      reportMissing(`${name}.${method}`);
      throw new Error(
        `${name}.${method} is native code, and rnmcp headless has no stand-in for it. ` +
          'Supply one: stand_ins under [headless] in rnmcp.toml.',
      );
    };
  return Object.assign(Object.create(watchMisses(refuse)), { getConstants: refuse('getConstants') });
}

/** @param {string} name */
function findModule(name) {
  if (modules.has(name)) return modules.get(name);
  if (PROBES.test(name)) return undefined;
  // Libraries call getEnforcing as they load, where null would stop an app that may never use them.
  // Every other caller is ready for null, and may have a fallback.
  if (new Error().stack?.includes('getEnforcing')) return refusingModule(name);
  reportMissing(name);
  return null;
}

/** Adds what a stand-in supplies, over anything of the same name. @param {Supplies} supplies */
function install(supplies) {
  for (const [name, members] of Object.entries(supplies.modules ?? {})) {
    if (members && Object.getPrototypeOf(members) === Object.prototype) {
      Object.setPrototypeOf(
        members,
        watchMisses((member) => reportMissing(`${name}.${member}`)),
      );
    }
    for (const member of Object.values(members ?? {}))
      if (typeof member === 'function') nativeMethods.add(member);
    modules.set(name, members);
  }
  for (const [name, standIn] of Object.entries(supplies.views ?? {})) viewStandIns.set(name, standIn);
  Object.assign(realm, supplies.globals);
  Object.assign(controls, supplies.controls);
}

module.exports = {
  modules,
  viewStandIns,
  controls,
  missingNative,
  nativeMethods,
  reportMissing,
  watchMisses,
  refusingModule,
  findModule,
  install,
};
