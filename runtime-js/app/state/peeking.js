'use strict';

// Reading a member without telling its holder. Libraries note which members a component reads, and from
// then on render it again for those: SWR and React Hook Form with getters, TanStack Query and Valtio with
// a Proxy's `get`.

const GETTER = Symbol('getter');

/**
 * An accessor that can also be set stands for a stored value, as MobX's do, and those that React Native
 * puts on the props that it freezes.
 * @param {any} holder
 * @param {string | number} key
 * @returns {unknown} GETTER where only calling one would tell
 */
function peek(holder, key) {
  const field = Object.getOwnPropertyDescriptor(holder, key);
  if (field && 'value' in field) return field.value;
  return field && !field.set ? GETTER : holder[key];
}

module.exports = { GETTER, peek };
