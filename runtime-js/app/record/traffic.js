'use strict';

// Starts the recording of errors and of the network, and names what the hub may ask of it.

const { countReadsAsWork } = require('./bodies');
const { readLogs } = require('./console');
const errors = require('./errors');
const { editCount, runningCode } = require('./metro');
const requests = require('./requests');
const rules = require('./rules');
const sockets = require('./sockets');
const { openWithBody } = require('./unread');
const xhr = require('./xhr');

function start() {
  for (const part of [errors, requests, rules, sockets, xhr]) part.start();
  countReadsAsWork();
}

const methods = {
  logs: (/** @type {Parameters<typeof readLogs>[0]} */ query) => ({ ...readLogs(query), edits: editCount() }),
  requests: requests.listRequests,
  request: openWithBody,
  frames: sockets.listFrames,
  patternFault: rules.faultOfPattern,
  runningCode,
};

module.exports = { methods, start };
