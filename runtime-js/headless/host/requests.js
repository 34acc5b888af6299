// One HTTP request of the app: its body, cookies and redirects.

/** @import { Props, Run } from '../types' */

const fs = require('node:fs/promises');
const { checkAddress } = require('./addresses');
const { readBlob, cookieJar, cookiesFor } = require('./storage');

const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const USER_AGENTS = { ios: 'rnmcp-headless CFNetwork Darwin', android: 'okhttp/4.9.2' };

/** @param {Run} run @param {string} uri @returns {Promise<Buffer>} */
async function readUri(run, uri) {
  const url = new URL(uri);
  if (url.protocol === 'file:') return fs.readFile(url);
  if (url.protocol === 'blob:') {
    const [offset, size] = ['offset', 'size'].map((name) => Number(url.searchParams.get(name)));
    return readBlob(run, { blobId: url.pathname, offset, size });
  }
  if (url.protocol !== 'data:') checkAddress(url);
  return Buffer.from(await (await fetch(url, { redirect: 'error' })).arrayBuffer());
}

/** React Native has already written each part's headers. @param {Run} run @param {Props[]} parts @param {Headers} headers */
async function multipart(run, parts, headers) {
  const boundary = crypto.randomUUID();
  const pieces = [];
  for (const part of parts) {
    const head = Object.entries(part.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const content = part.uri ? await readUri(run, part.uri) : Buffer.from(part.string ?? '');
    pieces.push(Buffer.from(`--${boundary}\r\n${head.join('')}\r\n`), content, Buffer.from('\r\n'));
  }
  headers.set('content-type', `multipart/form-data; boundary=${boundary}`);
  return Buffer.concat([...pieces, Buffer.from(`--${boundary}--\r\n`)]);
}

/** @param {Run} run @param {Props} data @param {Headers} headers @returns {Promise<any>} */
async function bodyOf(run, data, headers) {
  if (data.formData) return multipart(run, data.formData, headers);
  if (data.uri) return readUri(run, data.uri);
  if (data.blob) {
    if (data.blob.type && !headers.has('content-type')) headers.set('content-type', data.blob.type);
    return readBlob(run, data.blob);
  }
  if (data.base64 != null) return Buffer.from(data.base64, 'base64');
  return data.string == null ? undefined : Buffer.from(data.string);
}

/** Follows redirects itself, so that each hop is checked and has its cookies. @param {Run} run @param {Props} query @param {AbortSignal} signal */
async function respond(run, query, signal) {
  let url = new URL(query.url);
  if (url.protocol === 'file:' || url.protocol === 'blob:') {
    return new Response(/** @type {any} */ (await readUri(run, query.url)));
  }
  const headers = new Headers(query.headers);
  if (!headers.has('user-agent')) headers.set('user-agent', USER_AGENTS[run.device.platform]);
  let { method } = query;
  let body = method === 'GET' || method === 'HEAD' ? undefined : await bodyOf(run, query.data ?? {}, headers);

  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    if (url.protocol !== 'data:') checkAddress(url);
    const sent = new Headers(headers);
    const cookies = query.withCredentials && cookiesFor(url);
    if (cookies && !sent.has('cookie')) sent.set('cookie', cookies);
    const response = await fetch(url, { method, headers: sent, body, signal, redirect: 'manual' });
    for (const cookie of query.withCredentials ? response.headers.getSetCookie() : []) {
      cookieJar().setCookieSync(cookie, url.href, { ignoreError: true });
    }
    const location = response.headers.get('location');
    if (!location || !REDIRECTS.includes(response.status) || query.redirect === 'manual') return response;

    await response.body?.cancel();
    if (query.redirect === 'error') throw new Error('Redirect is not allowed when redirect mode is "error"');
    const next = new URL(location, url);
    if (next.origin !== url.origin) for (const name of ['authorization', 'cookie']) headers.delete(name);
    if (response.status <= 303 && method !== 'HEAD') {
      [method, body] = ['GET', undefined];
      for (const name of ['content-type', 'content-length']) headers.delete(name);
    }
    url = next;
  }
  throw new Error(`More than ${MAX_REDIRECTS} redirects`);
}

/** Node's own message is always "fetch failed". @param {any} error @returns {string} */
const whyFailed = (error) => error.cause?.message || error.cause?.code || error.message;

/** @param {unknown} error @returns {never} */
function failWithCause(error) {
  throw new Error(whyFailed(error));
}

module.exports = { respond, whyFailed, failWithCause };
