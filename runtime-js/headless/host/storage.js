// The bytes that the app refers to without holding them: blobs and cookies.

/** @import { Run } from '../types' */
/** @typedef {{ blobId: string, offset: number, size: number, type?: string }} BlobReference */

const { randomUUID } = require('node:crypto');
const { requirePackage } = require('./options');

/** @param {Run} run @param {Buffer} bytes @returns {BlobReference} */
function storeBlob({ blobs }, bytes) {
  const blobId = randomUUID();
  blobs.set(blobId, bytes);
  return { blobId, offset: 0, size: bytes.length };
}

/** @param {Run} run @param {BlobReference} blob */
function readBlob({ blobs }, { blobId, offset, size }) {
  const bytes = blobs.get(blobId);
  if (!bytes) throw new Error(`Unable to resolve data for blob: ${blobId}`);
  return bytes.subarray(offset, offset + size);
}

/** @type {import('tough-cookie').CookieJar | undefined} */
let jar;

/** As on a device, cookies outlive a reload, and WebSockets share them. @returns {import('tough-cookie').CookieJar} */
function cookieJar() {
  return (jar ??= new (requirePackage('tough-cookie').CookieJar)());
}

/** @param {URL} url */
const cookiesFor = (url) => jar?.getCookieStringSync(url.href) ?? '';

module.exports = { storeBlob, readBlob, cookieJar, cookiesFor };
