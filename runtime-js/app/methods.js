'use strict';

// What the hub may call. Each takes one JSON object, and returns JSON or a promise of it.

/** @type {Record<string, (params: any) => any>} */
const methods = {
  ...require('./record/traffic').methods,
  evaluate: require('./evaluate').evaluate,
  native: ({ method, params }) => globalThis.__rnmcpHeadless?.call(method, params),
};

module.exports = { methods };
