'use strict';

// Reads stacks, and tells which frames lie in the app's own files. Such a frame is also given from the
// top of its file: Metro maps against its newest bundle, where each edit has moved the files after it.

const journal = require('./journal');

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {string} script the URL of a bundle, or of one file that Fast Refresh sent
 * @property {number} line
 * @property {number} column from 1
 * @property {{path: string, hash: string, offset: number}} [file] `offset` is in lines, from its stamp
 */
/** @typedef {{path: string, hash: string, at: number, first: Error | Frame, last?: Error | Frame}} Span */

const MAX_SPANS = 20000;
const MAX_READ_FRAMES = 60;
const MAX_OWN_FRAMES = 8;
const MAX_LIBRARY_FRAMES = 3;
// "    at name (url:1:2)" and "    at url:1:2" on Hermes and V8, "name@url:1:2" on JavaScriptCore.
const FRAME = /^\s*(?:at (?:async )?(?:(.*?) \()?|([^@]*)@)(https?:\/\/\S+):(\d+):(\d+)\)?$/;

/** @type {Span[]} each evaluation of one of the app's files, oldest first */
const spans = [];
let evaluations = 0;
/** @type {Set<string>} files that did not reach their last line when they last ran */
const unfinished = new Set();

/**
 * @param {string} path
 * @param {string} hash
 * @param {Error} first made in a function that the file's first line called
 * @returns {() => void} for the file's last line to call
 */
function noteSpan(path, hash, first) {
  /** @type {Span} */
  const span = { path, hash, at: journal.now(), first };
  if (evaluations++ < MAX_SPANS) spans.push(span);
  unfinished.add(path);
  return () => {
    span.last = new Error();
    unfinished.delete(path);
  };
}

/**
 * @param {unknown} stack
 * @param {number} most
 */
function parse(stack, most) {
  /** @type {Frame[]} */
  const frames = [];
  for (const text of typeof stack === 'string' ? stack.split('\n', most + 20) : []) {
    const found = text.length < 4000 && FRAME.exec(text);
    if (!found) continue;
    const name = (found[1] ?? found[2] ?? '').slice(0, 100);
    if (frames.push({ name, script: found[3], line: +found[4], column: +found[5] }) === most) break;
  }
  return frames;
}

const NOWHERE = { name: '', script: '', line: 0, column: 0 };

/** @param {Error | Frame} mark formatted only now, when a stack is first read */
const callerOf = (mark) => (mark instanceof Error ? (parse(mark.stack, 2)[1] ?? NOWHERE) : mark);

/**
 * @param {Frame} frame
 * @param {number} at the moment of the stack, since Fast Refresh uses one URL for each version of a file
 * @returns {Frame}
 */
function placed(frame, at) {
  /** @type {Span | undefined} */
  let nearest;
  let start = 0;
  for (const span of spans) {
    if (span.at >= at) break;
    const first = (span.first = callerOf(span.first));
    if (first.line > frame.line || first.script !== frame.script) continue;
    if (first.line >= start || frame.script.includes('shallow=true')) {
      nearest = span;
      start = first.line;
    }
  }
  // A file that threw while it loaded has no last line.
  if (!nearest || (nearest.last && (nearest.last = callerOf(nearest.last)).line < frame.line)) return frame;
  return { ...frame, file: { path: nearest.path, hash: nearest.hash, offset: frame.line - start } };
}

/**
 * Babel makes an async function a generator inside a wrapper, `f`, which at first calls another, `_f`.
 * Their frames point at the function's first and last lines, where nothing was called.
 * @param {Frame[]} frames
 */
function withoutAsyncWrappers(frames) {
  /** @type {string | undefined} */
  let bodyFile;
  let hasPassedStep = false;
  let wrapperName = '';
  return frames.filter(({ name, file }) => {
    if (name === 'asyncGeneratorStep') hasPassedStep = true;
    if (!file) return true;
    const isWrapper = file.path === bodyFile && (hasPassedStep || wrapperName === `_${name}`);
    bodyFile = file.path;
    hasPassedStep = false;
    wrapperName = isWrapper ? name : '';
    return !isWrapper;
  });
}

/**
 * @param {unknown} thrown an error's own stack, whose top frames matter even in a library
 * @param {unknown[]} others tried in turn where that has no frame of the app's
 * @param {number} at
 */
function framesOf(thrown, others, at) {
  const read = (/** @type {unknown} */ stack) =>
    withoutAsyncWrappers(parse(stack, MAX_READ_FRAMES).map((each) => placed(each, at)));
  const frames = read(thrown);
  const firstOwn = frames.findIndex((frame) => frame.file);
  const above = frames.slice(0, firstOwn < 0 ? MAX_LIBRARY_FRAMES : Math.min(firstOwn, MAX_LIBRARY_FRAMES));
  let own = frames.filter((frame) => frame.file);
  for (const stack of others) if (own.length === 0) own = read(stack).filter((frame) => frame.file);
  return above.concat(own.slice(0, MAX_OWN_FRAMES));
}

const evaluationCount = () => evaluations;
const filesThatThrew = () => Array.from(unfinished);

module.exports = { evaluationCount, filesThatThrew, framesOf, noteSpan };
