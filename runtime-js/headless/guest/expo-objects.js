// The classes of Expo's modules core, and a stand-in's module dressed as one of Expo's.

/** @import { Props } from '../types' */

const { defer, guard } = require('./channel');
const { modules, refusingModule, reportMissing, watchMisses } = require('./registry');

/** @type {WeakMap<object, Map<string, Function[]>>} */
const listeners = new WeakMap();

/** @param {object} emitter @param {string} event */
const listenersOf = (emitter, event) => listeners.get(emitter)?.get(event) ?? [];

/** @param {any} emitter @param {string} event @param {Function[]} next */
function setListeners(emitter, event, next) {
  const before = listenersOf(emitter, event).length;
  listeners.set(emitter, (listeners.get(emitter) ?? new Map()).set(event, next));
  const hook =
    before === 0 && next.length > 0 ? 'startObserving' : before > 0 && next.length === 0 && 'stopObserving';
  if (hook && hook in emitter) emitter[hook](event);
}

class EventEmitter {
  /** @param {object} [module] The older way to listen to a module, which is an emitter itself now. */
  constructor(module) {
    if (module && '__expo_module_name__' in module) return /** @type {any} */ (module);
  }

  /** @param {string} event @param {Function} listener */
  addListener(event, listener) {
    setListeners(this, event, [...listenersOf(this, event), listener]);
    return { remove: () => this.removeListener(event, listener) };
  }

  /** @param {string} event @param {Function} listener */
  removeListener(event, listener) {
    setListeners(
      this,
      event,
      listenersOf(this, event).filter((each) => each !== listener),
    );
  }

  /** @param {string} event */
  removeAllListeners(event) {
    setListeners(this, event, []);
  }

  /** @param {{ remove(): void }} subscription */
  removeSubscription(subscription) {
    subscription.remove();
  }

  /** @param {string} event @param {unknown[]} args */
  emit(event, ...args) {
    for (const listener of listenersOf(this, event)) guard(() => listener.apply(this, args));
  }

  /** @param {string} event */
  listenerCount(event) {
    return listenersOf(this, event).length;
  }
}

class NativeModule extends EventEmitter {}

class SharedObject extends EventEmitter {
  release() {
    listeners.delete(this);
  }
}

class SharedRef extends SharedObject {}

/** @type {Map<string, Props>} */
const dressed = new Map();

/** @param {string} name @param {object} members @param {(member: string) => unknown} onMiss */
function dress(name, members, onMiss) {
  const base = Object.create(watchMisses(onMiss, new NativeModule()));
  return Object.assign(base, { __expo_module_name__: name, ViewPrototypes: {} }, members);
}

/** A module with no stand-in, which can be imported and listened to, and fails when it is called. @param {string} name */
function refusingExpoModule(name) {
  const refusing = refusingModule(name);
  /** @param {string} event */
  const startObserving = (event) => reportMissing(`${name}.${event}`);
  return dress(name, { startObserving }, (member) => refusing[member]);
}

/** @param {string} name */
function findExpoModule(name) {
  const callers = new Error().stack ?? '';
  // Since SDK 59 a module may offer a view as a component. Without one, Expo mounts it the usual way.
  if (callers.includes('getNativeViewComponent')) return {};
  const members = modules.get(name);
  if (members && !dressed.has(name))
    dressed.set(
      name,
      dress(name, members, (member) => reportMissing(`${name}.${member}`)),
    );
  if (modules.has(name)) return dressed.get(name);
  // A caller that can do without the module goes on to ask React Native, which reports it.
  return /\brequireNativeModule\b/.test(callers) ? refusingExpoModule(name) : undefined;
}

/** Raises an event of an Expo module, in a later task. @param {string} name @param {string} event @param {unknown} [payload] */
function emitFromExpo(name, event, payload) {
  defer(() => dressed.get(name)?.emit(event, payload));
}

module.exports = {
  classes: { EventEmitter, NativeModule, SharedObject, SharedRef },
  findExpoModule,
  emitFromExpo,
};
