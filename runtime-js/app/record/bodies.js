'use strict';

// Bodies in the forms that React Native moves them in: text, base64, blobs and forms.

const { TurboModuleRegistry } = require('react-native');
const work = require('../act/work');
const { MAX_BODY_CHARS, textBody } = require('./requests');

/** @typedef {import('./requests').Body} Body */
/** @typedef {{blobId: string, offset: number, size: number}} BlobData */

const MAX_FIELDS = 100;
const MAX_FIELD_CHARS = 2000;
const TEXT_TYPE = /^$|^text\/|json|xml|javascript|urlencoded|graphql|yaml/i;

/** @param {string} [contentType] */
const isText = (contentType = '') => TEXT_TYPE.test(contentType);

/** @param {any} form React Native's, or one with the web's methods */
function fieldsOf(form) {
  /** @type {[string, any][]} */
  const pairs = form._parts ?? Array.from(form.entries());
  return pairs.slice(0, MAX_FIELDS).map(([name, value]) => {
    const text =
      Object(value) === value && !Array.isArray(value)
        ? `<file ${value.name ?? value.uri ?? ''}>`
        : String(value);
    return /** @type {[string, string]} */ ([String(name), text.slice(0, MAX_FIELD_CHARS)]);
  });
}

/**
 * @param {any} data what the app sends, or gets from a socket
 * @param {number} [most] characters to keep
 * @returns {Body | undefined}
 */
function bodyOf(data, most) {
  if (data == null || data === '') return undefined;
  try {
    if (typeof data === 'string' || data instanceof URLSearchParams) return textBody(String(data), most);
    if (data instanceof FormData) return { fields: fieldsOf(data) };
    return { none: 'binary', size: data.byteLength ?? data.size };
  } catch {
    // A blob that was closed.
    return { none: 'binary' };
  }
}

/**
 * Asks the native module, since a Blob of our own would free the app's bytes when it is collected.
 * @param {BlobData} blob
 * @returns {Promise<string>}
 */
const readAsText = (blob) => TurboModuleRegistry.get('FileReaderModule').readAsText(blob, 'UTF-8');

/**
 * @param {BlobData} blob
 * @returns {Promise<Body>}
 */
function readBlob({ blobId, offset, size }, length = Math.min(size, MAX_BODY_CHARS)) {
  const isCut = length < size;
  return readAsText({ blobId, offset, size: length }).then(
    (text) => ({ text, size, isCut }),
    // iOS refuses a text that ends inside a character.
    () =>
      isCut && length > MAX_BODY_CHARS - 3
        ? readBlob({ blobId, offset, size }, length - 1)
        : { none: 'binary', size },
  );
}

/**
 * @param {string} text
 * @param {string} responseType what XMLHttpRequest asked the native side for
 * @param {string} [type]
 */
function asNativeData(text, responseType, type = '') {
  if (responseType === 'blob') return new Blob([text], { type }).data;
  return responseType === 'base64' ? btoa(unescape(encodeURIComponent(text))) : text;
}

/**
 * The way back from `asNativeData`, for a response that the app will never hold.
 * @param {any} data
 * @param {string} responseType
 * @returns {Promise<string>}
 */
function takeText(data, responseType) {
  if (typeof data === 'string')
    return new Promise((resolve) =>
      resolve(responseType === 'base64' ? decodeURIComponent(escape(atob(data))) : data),
    );
  return readAsText(data).finally(() => TurboModuleRegistry.get('BlobModule').release(data.blobId));
}

/** Every read of a body is one series, and never a loop. */
const beginReading = () => work.begin('read', 'a response body', beginReading, Infinity);

/** React Native's fetch reads each body through a FileReader, after the request has ended. */
function countReadsAsWork() {
  for (const name of ['readAsText', 'readAsArrayBuffer', 'readAsDataURL']) {
    const read = FileReader.prototype[name];
    if (!read) continue;
    FileReader.prototype[name] = function (/** @type {unknown[]} */ ...args) {
      read.apply(this, args);
      const job = beginReading();
      const finish = () => {
        if (this.readyState !== FileReader.DONE) return;
        this.removeEventListener('readystatechange', finish);
        work.end(job);
      };
      this.addEventListener('readystatechange', finish);
    };
  }
}

module.exports = { asNativeData, beginReading, bodyOf, countReadsAsWork, isText, readBlob, takeText };
