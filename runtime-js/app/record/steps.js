'use strict';

// The steps of callers that end after one command, kept for `run_flow --save`. Here they reach no disk.

const { createRing } = require('./journal');

const MAX_STEPS = 1000;

/** @type {ReturnType<typeof createRing<object>>} */
const ring = createRing(MAX_STEPS);

const methods = {
  keepStep: (/** @type {{step: object}} */ { step }) => void ring.add(step),
  keptSteps: () => ({ steps: ring.all(), dropped: ring.dropped() }),
};

module.exports = { methods };
