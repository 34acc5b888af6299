'use strict';

// What the hub may call. Each takes one JSON object, and returns JSON or a promise of it.

const reading = require('./screen/reading');
const { onceStarted } = require('./startup');
const state = require('./state/reading');

/** @type {Record<string, (params: any) => any>} */
const methods = {
  status: require('./status').status,
  vocabulary: onceStarted(require('./screen/elements').vocabulary),
  query: onceStarted(require('./screen/elements').query),
  describe: onceStarted(reading.describe),
  inspect: onceStarted(reading.inspect),
  locate: onceStarted(reading.locate),
  look: reading.look,
  seenTexts: reading.seenTexts,
  fieldText: reading.fieldText,
  snapshot: onceStarted(require('./screen/snapshot').snapshot),
  readState: onceStarted(state.readState),
  surveyState: onceStarted(state.surveyState),
  stateChanges: state.stateChanges,
  setState: onceStarted(require('./state/writing').setState),
  tap: onceStarted(require('./act/tap').tap),
  typeText: onceStarted(require('./act/typing').typeText),
  swipe: onceStarted(require('./act/swipe').swipe),
  navigate: onceStarted(require('./act/navigate').navigate),
  settle: require('./act/settle').settle,
  awaitEvent: require('./record/waiting').awaitEvent,
  ...require('./screen/lineage').methods,
  ...require('./record/steps').methods,
  ...require('./record/traffic').methods,
  startProfile: onceStarted(require('./profile/recording').startProfile),
  readProfile: require('./profile/recording').readProfile,
  surveyAccessibility: onceStarted(require('./audit/survey').surveyAccessibility),
  // These import React, which is the app's to load first.
  countInstances: onceStarted((params) => require('./preview/instances').countInstances(params)),
  readInstances: onceStarted((params) => require('./preview/instances').readInstances(params)),
  packSample: onceStarted((params) => require('./preview/instances').packSample(params)),
  stagePreview: onceStarted((params) => require('./preview/stage').stagePreview(params)),
  measurePreview: () => require('./preview/stage').measurePreview(),
  readLooks: require('./preview/looks').readLooks,
  readSpots: require('./preview/looks').readSpots,
  evaluate: require('./evaluate').evaluate,
  ...require('./device/window').methods,
  ...require('./device/webviews').methods,
  native: ({ method, params }) => globalThis.__rnmcpHeadless?.call(method, params),
};

module.exports = { methods };
