// How stand-ins hear of what happens to the device, without knowing each other.

/** @import { Happenings } from '../types' */

/** @type {Map<string, Function[]>} */
const listeners = new Map();

/** @template {keyof Happenings} Name @param {Name} name @param {(detail: Happenings[Name]) => unknown} listener */
function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/** Returns what the listeners returned. @template {keyof Happenings} Name @param {Name} name @param {Happenings[Name]} detail */
function announce(name, detail) {
  return (listeners.get(name) ?? []).map((listener) => listener(detail));
}

module.exports = { on, announce };
