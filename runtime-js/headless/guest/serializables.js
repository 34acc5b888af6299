// Values on their way between the app and its worklets. As on a device, each side gets a copy.

/** @import { Functions, Props } from '../types' */
/** @typedef {'app' | 'ui'} Side */

const { realm } = require('./channel');
const { nativeMethods } = require('./registry');
const { ui, compile } = require('./ui-runtime');

/** @type {WeakMap<object, (side: Side) => any>} */
const makers = new WeakMap();
/** The app's way into each synchronizable. @type {WeakMap<object, { read(): unknown, write(value: unknown): void }>} */
const cells = new WeakMap();
/** @type {Map<number, Function>} */
const compiled = new Map();

/** @param {(side: Side) => any} make @param {boolean} [isRetained] Each side gets one copy, however often it asks. */
function reference(make, isRetained = false) {
  /** @type {Props} */
  const copies = {};
  const ref = { __serializableRef: true };
  makers.set(
    ref,
    isRetained ? (side) => (side in copies ? copies[side] : (copies[side] = make(side))) : make,
  );
  return ref;
}

/** @param {any} ref @param {Side} side */
function unpack(ref, side) {
  const make = Object(ref) === ref && makers.get(ref);
  return make ? make(side) : ref;
}

/** @param {Props} fields @param {Side} side */
const unpackFields = (fields, side) =>
  Object.fromEntries(Object.entries(fields).map(([key, ref]) => [key, unpack(ref, side)]));

/** @param {unknown} value */
const same = (value) => reference(() => value);

/** Makes `value` pass as `ref` does when a worklet sends it on. @template {object} T @param {T} value @param {object} ref */
function standingFor(value, ref) {
  makers.set(value, (side) => unpack(ref, side));
  return value;
}

/** @param {Props} fields @param {Side} side */
function unpackWorklet(fields, side) {
  const worklet = unpackFields(fields, side);
  if (side === 'app') return realm.__valueUnpacker(worklet);
  const { __workletHash: hash, __initData: source } = worklet;
  if (!compiled.has(hash)) compiled.set(hash, compile(source.code));
  return (worklet._recur = compiled.get(hash)?.bind(worklet));
}

/** @param {Function} original */
function remoteFunction(original) {
  if (nativeMethods.has(original)) return same(original);
  /** @type {object} */
  const ref = reference((side) => {
    if (side === 'app') return original;
    function guard() {
      throw new Error(
        `[Worklets] Tried to synchronously call the non-worklet function "${original.name || 'anonymous'}" on the UI thread.`,
      );
    }
    return standingFor(Object.assign(guard, { __remoteFunction: ref }), ref);
  }, true);
  return ref;
}

/** @param {Props} fields @param {boolean} [isRetained] */
const object = (fields, isRetained) => reference((side) => unpackFields(fields, side), isRetained);

/** Anything that a worklet sends and the library has no other name for. @param {any} value @param {any} [source] */
function other(value, source) {
  if (Object(source) === source && makers.has(source)) return reference((side) => unpack(source, side));
  if (typeof source === 'function') return same(source);
  return Object(value) === value && typeof value !== 'function' ? object(value) : same(value);
}

/** By the end of their names: createSerializableArray in the app, _createSerializableArray in a worklet. @type {Functions} */
const creators = {
  ...Object.fromEntries(
    ['String', 'Number', 'Boolean', 'BigInt', 'Undefined', 'HostObject'].map((kind) => [kind, same]),
  ),
  '': other,
  LEGACY: other,
  Null: () => same(null),
  Object: object,
  Array: (items, isRetained) =>
    reference((side) => items.map((/** @type {object} */ item) => unpack(item, side)), isRetained === true),
  Set: (items) => reference((side) => new Set(items.map((/** @type {object} */ item) => unpack(item, side)))),
  Map: (keys, values) =>
    reference(
      (side) =>
        new Map(
          keys.map((/** @type {object} */ key, /** @type {number} */ at) => [
            unpack(key, side),
            unpack(values[at], side),
          ]),
        ),
    ),
  Error: (name, message, stack) => reference(() => Object.assign(new Error(message), { name, stack })),
  RegExp: (pattern, flags) => reference(() => new RegExp(pattern, flags)),
  ArrayBuffer: (buffer) => reference(() => buffer.slice(0)),
  ArrayBufferView: (type, buffer, offset, length) =>
    reference(() => new realm[type](buffer.slice(0), offset, length)),
  TurboModuleLike: (fields, prototype) =>
    reference((side) => Object.setPrototypeOf(unpackFields(fields, side), prototype)),
  Worklet: (fields) => reference((side) => unpackWorklet(fields, side), true),
  Initializer: (fields) => reference((side) => unpack(fields.__init, side)(), true),
  Function: remoteFunction,
  NonWorkletFunction: remoteFunction,
  Synchronizable: (value) => reference((side) => unpack(value, side)),
};

/** Reanimated 3 has one creator for everything. @param {any} value @param {boolean} isRetained @param {unknown} [source] */
function makeShareableClone(value, isRetained, source) {
  if (Object(value) !== value) return same(value);
  if (makers.has(value)) return value;
  if ('REANIMATED_MAGIC_KEY' in value) return same(value);
  if (typeof value === 'function') return remoteFunction(value);
  if (Array.isArray(value)) return creators.Array(value, isRetained);
  if (value instanceof ArrayBuffer) return creators.ArrayBuffer(value);
  if (value.__workletHash) return creators.Worklet(value);
  if (value.__init) return creators.Initializer(value);
  return isRetained ? object(value, true) : other(value, typeof source === 'function' ? undefined : source);
}

/** A value that both sides read and write at once. @param {unknown} initial */
function createSynchronizable(initial) {
  let current = initial;
  const inWorklets = {
    __synchronizableRef: true,
    getDirty: () => unpack(current, 'ui'),
    getBlocking: () => unpack(current, 'ui'),
    setDirty: (/** @type {unknown} */ value) => void (current = value),
    setBlocking(/** @type {unknown} */ value) {
      const next = typeof value === 'function' ? value(unpack(current, 'ui')) : value;
      current = Object(next) === next ? (ui.__serializer?.(next) ?? next) : next;
    },
    lock() {},
    unlock() {},
  };
  /** @type {object} */
  const ref = reference((side) => (side === 'app' ? ref : standingFor(inWorklets, ref)));
  cells.set(ref, { read: () => unpack(current, 'app'), write: inWorklets.setDirty });
  return ref;
}

/** A value that lives on the UI thread, as a shared value does. @param {object} initial @param {object} decorator */
function createShareable(initial, decorator) {
  /** @type {object} */
  const ref = reference((side) => {
    // The library turns the reference itself into the app's half.
    if (side === 'app') return ref;
    const host = { isHost: true, __shareableRef: true, value: unpack(initial, 'ui') };
    return standingFor(unpack(decorator, 'ui')?.(host) ?? host, ref);
  }, true);
  return ref;
}

module.exports = { creators, cells, unpack, createShareable, createSynchronizable, makeShareableClone };
