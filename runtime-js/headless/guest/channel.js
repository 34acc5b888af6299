// The guest's line to the host, and its event loop: each message from the host is one task.

/** @import { Functions } from '../types' */

/** @type {any} */
const realm = globalThis;
// Apps replace these globals, and React Native builds its own Promise on queueMicrotask.
const { parse, stringify } = JSON;
const resolved = Promise.resolve();

/** @type {(message: string) => string | undefined} */
const toHost = realm.__rnmcpPost;
delete realm.__rnmcpPost;

/** @type {Map<number, { resolve(value: any): void, reject(error: Error): void }>} */
const requests = new Map();
let lastRequest = 0;
/** @type {(() => void)[]} */
let deferred = [];

/**
 * Calls a method of the host. Only on Node does its result come back.
 * @param {string} method
 * @param {unknown[]} args
 */
function post(method, ...args) {
  const reply = toHost(stringify([0, method, args]));
  return reply === undefined ? undefined : parse(reply);
}

/**
 * Calls a method of the host and waits for its result.
 * @param {string} method
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
function request(method, ...args) {
  return new Promise((resolve, reject) => {
    requests.set(++lastRequest, { resolve, reject });
    toHost(stringify([lastRequest, method, args]));
  });
}

/** Runs app code as the native side does: what it throws is a fatal error of the app. @param {() => void} work */
function guard(work) {
  try {
    work();
  } catch (/** @type {any} */ error) {
    try {
      realm.ErrorUtils.reportFatalError(error);
    } catch {
      // Until React Native has started, its handler is missing or throws the error again.
      post('log', 'error', String(error?.stack ?? error));
    }
  }
}

/** Native code never calls back inside the call: this runs `work` in a later task. @param {() => void} work */
function defer(work) {
  if (deferred.push(work) === 1) post('wake');
}

/** @param {() => void} work */
function queueMicrotask(work) {
  resolved.then(() => guard(work));
}

/** Raises a device event, in a later task. @param {string} name @param {unknown} [payload] */
function emit(name, payload) {
  defer(() => receivers.emit(name, payload));
}

/** What the host can call. @type {Functions} */
const receivers = {
  emit: (name, payload) => realm.__rctDeviceEventEmitter?.emit(name, payload),
  wake() {
    const due = deferred;
    deferred = [];
    due.forEach(guard);
  },
  answer(id, error, value) {
    const waiting = requests.get(id);
    requests.delete(id);
    if (error === null) waiting?.resolve(value);
    else waiting?.reject(new Error(error));
  },
};

/** @param {string} message */
function receive(message) {
  const [name, args] = parse(message);
  guard(() => receivers[name](...args));
}

module.exports = { realm, post, request, guard, defer, queueMicrotask, emit, receivers, receive };
