'use strict';

// Hooks the console before React Native does, so this sees each call last, in its final form.
// It may not require React Native.

const { findLoaded } = require('../modules');
const logs = require('./logs');

const METHODS = ['debug', 'log', 'info', 'warn', 'error', 'trace', 'table'];
// Since 0.82; the rejection is the error's cause.
const REJECTION = /^Uncaught \(in promise, id: \d+\)/;

let isStarted = false;
let isRecording = false;
/**
 * React Native reports an exception by logging it, and only then tells LogBox what it was.
 * @type {{draft: import('./logs').Draft, first: unknown} | null}
 */
let undecided = null;
/** @type {string | null} the message of an error that is recorded, and that React Native is about to log */
let echo = null;

/** @param {() => void} record may run the app's getters, which may throw or log */
function quietly(record) {
  if (isRecording) return;
  isRecording = true;
  try {
    record();
  } catch {
    // Logging must work as it would without us.
  } finally {
    isRecording = false;
  }
}

function decide() {
  const drafted = undecided?.draft;
  undecided = null;
  if (drafted) logs.add(drafted);
}

/**
 * @param {import('./logs').Draft['origin']} origin
 * @param {unknown} error
 * @param {unknown} [stack] for an error that is only text by now
 */
function noteThrown(origin, error, stack) {
  quietly(() => {
    decide();
    const drafted = logs.draft('error', origin, [error], []);
    logs.add(stack ? { ...drafted, thrown: stack } : drafted);
  });
}

/** @param {any} error */
const messageOf = (error) => String(error?.message ?? error);

/**
 * @param {string} level
 * @param {any[]} given
 * @param {Error | null} site
 */
function record(level, given, site) {
  decide();
  // React DevTools appends the component stack in the form of an error.
  const last = given[given.length - 1];
  const appended =
    last instanceof Error && !last.message && /^(Component )?Stack$/.test(last.name) ? last : null;
  const args = appended ? given.slice(0, -1) : given;
  const first = args[0];
  if (level === 'error' && echo !== null && args.length === 1 && messageOf(first).includes(echo)) return;
  if (first instanceof Error && REJECTION.test(first.message))
    return logs.add(logs.draft(level, 'rejection', ['cause' in first ? first.cause : first.message], []));
  // React's own warnings are logged far from the element that they are about.
  const stacks = site
    ? [site.stack, findLoaded('react/index.js')?.captureOwnerStack?.(), appended?.stack]
    : [];
  const drafted = logs.draft(level, 'console', args, stacks);
  if (level !== 'error') return logs.add(drafted);
  undecided = { draft: drafted, first };
  Promise.resolve().then(() => quietly(decide));
}

/** @param {any} exception what React Native hands to LogBox */
function noteException({
  message,
  originalMessage,
  name,
  isFatal,
  isComponentError,
  componentStack,
  extraData,
}) {
  quietly(() => {
    const first = undecided?.first;
    const wasFlattened = typeof first === 'string' && first.includes(message.split('\n', 1)[0]);
    if (undecided && (wasFlattened || isFatal || isComponentError)) {
      const drafted = undecided.draft;
      drafted.origin = isComponentError ? 'render' : 'uncaught';
      // Older versions log a text with the component stack in it, not the error.
      if (wasFlattened) {
        drafted.args = [logs.shown(originalMessage ? `${name ?? 'Error'}: ${originalMessage}` : message)];
        drafted.thrown = extraData?.rawStack;
        drafted.stacks = [componentStack];
      }
    }
    decide();
  });
}

/**
 * @param {any} error
 * @param {() => void} report the app's handler, which may or may not log the error
 */
function reportUncaught(error, report) {
  // React 18 throws a render error again after it has reported it.
  if (!error?.isComponentError) noteThrown('uncaught', error);
  quietly(() => void (echo = messageOf(error)));
  try {
    report();
  } finally {
    echo = null;
  }
}

/** @param {Parameters<typeof logs.read>[0]} query */
function readLogs(query) {
  quietly(decide);
  return logs.read(query);
}

function start() {
  if (isStarted) return;
  isStarted = true;
  for (const level of METHODS) {
    const original = console[level];
    if (typeof original !== 'function') continue;
    const hasSite = level === 'warn' || level === 'error' || level === 'trace';
    console[level] = function (/** @type {unknown[]} */ ...args) {
      const site = hasSite ? new Error() : null;
      quietly(() => record(level, args, site));
      return original.apply(this, args);
    };
  }
  const assert = console.assert;
  console.assert = function (/** @type {unknown[]} */ ...args) {
    const site = args[0] ? null : new Error();
    if (site) quietly(() => record('error', ['Assertion failed:', ...args.slice(1)], site));
    return assert?.apply(this, args);
  };
}

module.exports = { noteException, noteThrown, readLogs, reportUncaught, start };
