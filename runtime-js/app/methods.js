'use strict';

// What the hub may call. Each takes one JSON object, and returns JSON or a promise of it.

const reading = require('./screen/reading');
const state = require('./state/reading');

/** @type {Record<string, (params: any) => any>} */
const methods = {
  status: require('./status').status,
  vocabulary: require('./screen/elements').vocabulary,
  query: require('./screen/elements').query,
  describe: reading.describe,
  inspect: reading.inspect,
  locate: reading.locate,
  look: reading.look,
  seenTexts: reading.seenTexts,
  fieldText: reading.fieldText,
  snapshot: require('./screen/snapshot').snapshot,
  readState: state.readState,
  surveyState: state.surveyState,
  stateChanges: state.stateChanges,
  setState: require('./state/writing').setState,
  tap: require('./act/tap').tap,
  typeText: require('./act/typing').typeText,
  swipe: require('./act/swipe').swipe,
  navigate: require('./act/navigate').navigate,
  settle: require('./act/settle').settle,
  awaitEvent: require('./record/waiting').awaitEvent,
  ...require('./record/traffic').methods,
  evaluate: require('./evaluate').evaluate,
  ...require('./device/window').methods,
  ...require('./device/webviews').methods,
  native: ({ method, params }) => globalThis.__rnmcpHeadless?.call(method, params),
};

module.exports = { methods };
