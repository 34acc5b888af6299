// One run of the app, from the bundle to the next reload: its engine, its tasks and its services.

/** @import { Device, Functions, Run, Service } from '../types' */

const { setMaxListeners } = require('node:events');
const path = require('node:path');
const { setImmediate: nextTick } = require('node:timers/promises');
const { startEngine } = require('./engines');
const { options, scriptsIn, report, giveUp } = require('./options');
const { createTree } = require('./tree');

const SERVICES = path.join(__dirname, 'services');

/** @param {Run} run */
function startServices(run) {
  /** @type {Functions} */
  const methods = {};
  /** @type {Functions} */
  const controls = Object.create(null);
  for (const file of scriptsIn(SERVICES)) {
    /** @type {Service} */
    const service = require(file);
    const supplied = service(run);
    Object.assign(methods, supplied.methods);
    Object.assign(controls, supplied.controls);
  }
  methods.control = (name, params) => {
    if (!(name in controls)) throw new Error(`The headless host has no control named ${name}.`);
    return controls[name](params);
  };
  return methods;
}

/** @param {string} guestSource @param {string} bundle @param {Device} device */
function startRun(guestSource, bundle, device) {
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  /** @type {string[]} */
  const tasks = [];
  let isWorking = false;

  async function work() {
    isWorking = true;
    // Sockets and timers get their turn between any two tasks, however busy the app keeps itself.
    for (await nextTick(); tasks.length > 0 && !signal.aborted; await nextTick()) {
      await engine.turn(/** @type {string} */ (tasks.shift()));
    }
    isWorking = false;
  }

  /** @type {Run} */
  const run = {
    options,
    device,
    signal,
    tree: createTree(device),
    blobs: new Map(),
    send(name, ...args) {
      if (signal.aborted) return;
      const task = JSON.stringify([name, args]);
      // No other task may see the views without their layout.
      if (name === 'frames') tasks.unshift(task);
      else tasks.push(task);
      if (!isWorking) work();
    },
    emit: (name, payload) => run.send('emit', name, payload),
    reload: () => ending.abort(),
  };

  const methods = startServices(run);
  methods.mount = (changes) => {
    try {
      const frames = run.tree.apply(changes);
      if (engine.synchronous) return frames;
      if (frames.length > 0) run.send('frames', frames);
    } catch (error) {
      // Going on would give wrong positions for everything.
      giveUp(
        error instanceof RangeError
          ? 'The views are nested too deeply to lay out.'
          : `Layout failed: ${error}`,
      );
    }
  };

  /** @param {string} message */
  function answer(message) {
    if (signal.aborted) return undefined;
    const [id, method, args] = JSON.parse(message);
    if (id === 0) {
      try {
        return JSON.stringify(methods[method](...args));
      } catch (/** @type {any} */ error) {
        return void report('error', `The headless host failed in ${method}: ${error.stack}`);
      }
    }
    new Promise((resolve) => resolve(methods[method](...args))).then(
      (value) => run.send('answer', id, null, value),
      (error) => run.send('answer', id, error.message),
    );
  }

  const engine = startEngine(guestSource, answer);
  const { pathname, hostname, port } = new URL(options.bundleUrl);
  run.send('install', options, device);
  run.send('evaluate', bundle);
  run.send('start', { pathname, hostname, port });

  const ended = new Promise((resolve) => signal.addEventListener('abort', resolve)).then(() => {
    engine.stop();
    run.tree.free();
  });
  return { ended, reload: run.reload };
}

module.exports = { startRun };
