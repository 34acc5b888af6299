// What the app stores. It lasts as long as the host, so each start of the host is a fresh install.

/** @import { Service } from '../../types' */

/** @type {Map<string, Map<string, string>>} */
const stores = new Map();

/** @type {Service} */
module.exports = ({ options }) => {
  // The guest gets it all at the start, since on Hermes it cannot wait for an answer.
  options.stored = Object.fromEntries([...stores].map(([name, entries]) => [name, [...entries]]));
  return {
    methods: {
      store(name, key, value) {
        const entries = stores.get(name) ?? new Map();
        stores.set(name, entries);
        if (value === null) entries.delete(key);
        else entries.set(key, value);
      },
    },
  };
};
