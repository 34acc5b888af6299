// The two engines that can run the guest: a realm of this Node process, and Hermes's own REPL.

/** @import { Engine } from '../types' */
/** @typedef {(message: string) => string | undefined} Answer */

const { spawn } = require('node:child_process');
const vm = require('node:vm');
const { options, report, giveUp } = require('./options');
const { trackRejectionsIn } = require('./rejections');

/** @param {string} guestSource @param {Answer} answer @returns {Engine} */
function startNode(guestSource, answer) {
  // The realm has a microtask queue of its own, which drains after each script, as after a task on a device.
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: 'afterEvaluate' });
  const startedAt = performance.now();
  let task = '';
  trackRejectionsIn(realm);
  delete realm.console;
  realm.__rnmcpPost = answer;
  realm.nativePerformanceNow = () => performance.now() - startedAt;
  Object.defineProperty(realm, '__rnmcpTask', { get: () => task });
  vm.runInContext(guestSource, realm, { filename: 'rnmcp-headless-guest' });
  const receive = new vm.Script('__rnmcpGuest.receive(__rnmcpTask)', { filename: 'rnmcp-headless-task' });
  const flush = new vm.Script('__rnmcpGuest.flush()');
  return {
    synchronous: true,
    turn(message) {
      task = message;
      receive.runInContext(realm);
      flush.runInContext(realm);
    },
    stop() {},
  };
}

// The REPL echoes each line's result, so the guest marks the lines that it means.
const POSTED = '@post ';
const TURN_ENDED = '@end';

/** The REPL reads ASCII only. @param {string} text */
function asLiteral(text) {
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\u007f-\uffff]/g, escape);
}

/** @param {string} program @param {string} guestSource @param {Answer} answer @returns {Engine} */
function startHermes(program, guestSource, answer) {
  const hermes = spawn(program, ['-w', '-Xmicrotask-queue', '-prompt=', '-prompt2='], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  let endTurn = () => {};
  let unfinished = '';

  /** @param {string} why */
  function fail(why) {
    if (!hermes.killed) giveUp(`Hermes (${program}) stopped: ${why}`);
  }
  hermes.on('error', (error) => fail(error.message));
  hermes.on('exit', (code, signal) => fail(signal ?? `exit code ${code}`));
  // The exit that broke the pipe is what gets reported.
  hermes.stdin.on('error', () => {});

  hermes.stdout.setEncoding('utf8').on('data', (/** @type {string} */ chunk) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = /** @type {string} */ (lines.pop());
    // On Windows each ends in a carriage return.
    for (const line of lines.map((each) => each.trimEnd())) {
      if (line.startsWith(POSTED)) answer(line.slice(POSTED.length));
      else if (line.endsWith(TURN_ENDED)) endTurn();
      else if (line.startsWith('Uncaught')) report('error', line);
    }
  });

  hermes.stdin.write(
    `var __rnmcpPrint = print; globalThis.__rnmcpPost = function (m) { __rnmcpPrint('${POSTED}' + m); }; ` +
      `void (0, eval)(${asLiteral(guestSource)})\n`,
  );
  return {
    synchronous: false,
    turn: (message) =>
      new Promise((resolve) => {
        endTurn = resolve;
        // Microtasks drain after each line.
        hermes.stdin.write(
          `__rnmcpGuest.receive(${asLiteral(message)})\n` +
            `try { __rnmcpGuest.flush() } finally { __rnmcpPrint('${TURN_ENDED}') }\n`,
        );
      }),
    stop: () => void hermes.kill('SIGKILL'),
  };
}

/** @param {string} guestSource @param {Answer} answer */
function startEngine(guestSource, answer) {
  return options.hermes ? startHermes(options.hermes, guestSource, answer) : startNode(guestSource, answer);
}

module.exports = { startEngine };
