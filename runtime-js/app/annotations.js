'use strict';

// The calls that babel/annotate.cjs puts into each of the app's own files.

const { noteDefinition, noteElement, placeOfFile } = require('./react/authorship');
const hooks = require('./react/hooks');
const { noteSpan } = require('./record/stacks');
const { noteIfStore } = require('./state/stores');

/** @type {Map<string, string>} path from the app's folder -> hash of the source that is running */
const hashes = new Map();

/**
 * Called each time a file is evaluated, so also by Fast Refresh.
 * @param {string} path
 * @param {string} hash
 * @param {HookSite[]} hookSites
 */
function file(path, hash, hookSites) {
  hashes.set(path, hash);
  const place = placeOfFile(path);
  return {
    /**
     * @param {any} element
     * @param {number} line
     * @param {string} tag
     */
    element(element, line, tag) {
      const props = element?.props;
      if (typeof props === 'object' && props !== null) noteElement(element, place + line, tag);
      return element;
    },
    /**
     * @param {number} mark
     * @param {unknown} value
     * @param {number} site
     */
    hook(mark, value, site) {
      hooks.noteCall(mark, value, hookSites[site]);
      return value;
    },
    enter: (/** @type {number} */ line) => hooks.enter(place + line),
    mark: hooks.mark,
    end: noteSpan(path, hash, new Error()),
    /**
     * @param {any} value
     * @param {string} name
     * @param {number} line
     * @param {boolean} written
     */
    define(value, name, line, written) {
      if (Object(value) !== value) return;
      noteDefinition(value, name, place + line, written);
      if (!written) noteIfStore(value, name);
    },
  };
}

const runningHashes = () => Object.fromEntries(hashes);

module.exports = { file, runningHashes };
