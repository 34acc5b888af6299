// Images, fetched under the app's own network rules, and kept decoded.

/** @import { ImageSource, Painting } from '../drawing' */
/** @import { Run } from '../types' */
/** @typedef {{ loading: Promise<any>, image?: any, pixels: number, failure?: string, failedAt?: number }} Entry */

const { skia } = require('./canvas');
const { respond, failWithCause } = require('./requests');

const MOST_BYTES = 64 << 20;
const KEPT_PIXELS = 100_000_000;
const KEPT_IMAGES = 2000;
const LOAD_MS = 60_000;
// A failure must last from a picture's first pass to its second, and not much longer.
const RETRY_MS = 5000;

/** The most recently used is last. @type {Map<string, Entry>} */
const entries = new Map();
let keptPixels = 0;

/** @param {Run} run @param {ImageSource} source */
async function download(run, { uri, headers }) {
  if (!URL.canParse(uri)) throw new Error('it is a resource of the native project');
  const query = { url: uri, method: 'GET', headers: headers ?? {}, withCredentials: true };
  const response = await respond(run, query, AbortSignal.timeout(LOAD_MS)).catch(failWithCause);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** @param {Buffer} bytes */
function decode(bytes) {
  const refuse = () => Promise.reject(new Error('it is not an image'));
  return bytes.length === 0 ? refuse() : skia.loadImage(bytes).catch(refuse);
}

/** @param {string} key */
function forget(key) {
  keptPixels -= entries.get(key)?.pixels ?? 0;
  entries.delete(key);
}

/** @param {Run} run @param {ImageSource} source */
function entryOf(run, source) {
  const key = JSON.stringify(source.headers ?? {}) + source.uri;
  const known = entries.get(key);
  if (known && !(known.failedAt && Date.now() - known.failedAt > RETRY_MS)) {
    entries.delete(key);
    entries.set(key, known);
    return known;
  }
  /** @type {Entry} */
  const entry = { loading: download(run, source).then(decode), pixels: 0 };
  entries.set(key, entry);
  entry.loading.then(
    (image) => {
      Object.assign(entry, { image, pixels: image.width * image.height });
      if (entries.get(key) === entry) keptPixels += entry.pixels;
      for (const oldest of entries.keys()) {
        if (oldest === key || (keptPixels <= KEPT_PIXELS && entries.size <= KEPT_IMAGES)) break;
        forget(oldest);
      }
    },
    (error) => Object.assign(entry, { failure: error.message, failedAt: Date.now() }),
  );
  return entry;
}

/** @param {Run} run @param {ImageSource} source */
const loadImage = (run, source) => entryOf(run, source).loading;

/** The image if it is there; if not, the painting hears why. @param {ImageSource} source @param {Painting} painting */
function imageNow(source, { run, awaited, notes }) {
  const { image, failure, loading } = entryOf(run, source);
  // Its query and its user name may be secrets.
  const name = source.uri
    .replace(/[?#;,][^]*/, '')
    .replace(/\/\/[^/]*@/, '//')
    .slice(0, 120);
  if (failure) notes.add(`The image ${name} is left out: ${failure.replace(/\.$/, '')}.`);
  else if (!image) awaited.push(loading);
  return image;
}

const forgetImages = () => [...entries.keys()].forEach(forget);

module.exports = { download, loadImage, imageNow, forgetImages };
