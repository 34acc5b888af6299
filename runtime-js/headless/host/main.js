// The headless host: fetches the app's bundle, runs it, and starts afresh on each reload.

/** @import { Device } from '../types' */

const http = require('node:http');
const { text } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { stripVTControlCharacters } = require('node:util');
const { options, requirePackage, report, giveUp } = require('./options');
const { followManifest } = require('./expo');
const { buildGuest } = require('./guest-source');
const { startRun } = require('./run');
const { screenOf } = require('./screens');
const { loadYoga } = require('./style');
const { loadLineBreaker } = require('./typesetting/lines');

const RETRY_MS = 1000;

/** It outlives reloads. @type {Device} */
const device = {
  platform: options.platform,
  ...screenOf(options.platform),
  scale: 3,
  fontScale: 1,
  colorScheme: 'light',
};

/** Through node:http, because fetch gives up after five minutes and a first build can take longer. @returns {Promise<string>} */
function fetchBundle() {
  return new Promise((resolve, reject) => {
    const unreachable = (/** @type {Error} */ error) =>
      reject(new Error(`Metro does not answer at ${new URL(options.bundleUrl).origin}: ${error.message}`));
    const request = http.get(options.bundleUrl, (response) => {
      text(response).then(
        (body) => (response.statusCode === 200 ? resolve(body) : reject(buildError(body))),
        unreachable,
      );
    });
    request.on('error', unreachable);
  });
}

/** @param {string} body */
function buildError(body) {
  const message = body.startsWith('{') ? JSON.parse(body).message : body;
  return new Error(`Metro cannot build the app: ${stripVTControlCharacters(message)}`);
}

/** After a reload, a broken build is one edit away from working, so the host waits for that edit. */
async function awaitBundle() {
  for (let lastFailure = ''; ; await sleep(RETRY_MS)) {
    try {
      await followManifest();
      return await fetchBundle();
    } catch (/** @type {any} */ error) {
      if (error.message !== lastFailure) report('failed', error.message);
      lastFailure = error.message;
    }
  }
}

/** Pressing r in Metro's terminal reloads every app that listens here. @param {() => void} reload */
function obeyMetro(reload) {
  /** @type {typeof import('ws')} */
  const { WebSocket } = requirePackage('ws');
  const socket = new WebSocket(`ws://${new URL(options.bundleUrl).host}/message`);
  socket.on('message', (data) => JSON.parse(String(data)).method === 'reload' && reload());
  // Only a Metro with a terminal of its own has this socket.
  socket.on('error', () => {});
}

async function main() {
  let reload = () => {};
  const firstBundle = awaitBundle();
  await Promise.all([loadYoga(), loadLineBreaker()]);
  if (!options.private) obeyMetro(() => reload());
  for (let bundle = firstBundle; ; bundle = awaitBundle()) {
    const run = startRun(buildGuest(), await bundle, device);
    reload = run.reload;
    await run.ended;
    report('reloading');
  }
}

main().catch((error) => giveUp(error.message));
