'use strict';

// The app's traffic with Metro. It is left out of the record, and says what became of each edit.

const { runningHashes } = require('../annotations');
const { after } = require('../clock');
const { bundleUrl } = require('../identity');
const { pathOfModule } = require('../modules');
const { evaluationCount, filesThatThrew } = require('./stacks');

// By path, since an app's API may be served from Metro's port.
const METROS_PATH =
  /^\/+(symbolicate|status|open-(stack-frame|debugger|url)|hot|message|events|inspector|debugger-proxy|expo-dev-plugins|_expo|[^?]*\.(bundle|map))([/?]|$)/;
const REACT_DEVTOOLS = /^ws:\/\/[^/]+:8097\/?$/;
const ADDRESS = /^\w+:\/\/([^/?#]*)(.*)/;
const MAX_ERROR_CHARS = 4000;
// Metro's runtime has React render 30 ms after it has run the edited files.
const RENDER_DELAY_MS = 40;

/** @type {string | undefined} */
let metroHost;
let edits = 0;
let renderedEdits = 0;
let isListening = false;
/** @type {string | null} */
let buildError = null;
/** @type {Set<string>} files that the app has run but no longer imports */
const unused = new Set();

/** @param {string} url */
function isToolTraffic(url) {
  metroHost = metroHost ?? ADDRESS.exec(bundleUrl())?.[1] ?? '';
  const address = ADDRESS.exec(url.slice(0, 2000));
  return (address?.[1] === metroHost && METROS_PATH.test(address[2])) || REACT_DEVTOOLS.test(url);
}

/** @param {string} text a message of Metro's hot socket */
function noteMessage(text) {
  const { type, body } = JSON.parse(text);
  if (type === 'error') buildError = String(body.message).slice(0, MAX_ERROR_CHARS);
  if (type === 'update-done' && renderedEdits < edits) {
    const count = edits;
    after(() => void (renderedEdits = count), RENDER_DELAY_MS);
  }
  if (type !== 'update') return;
  buildError = null;
  if (body.added.length + body.modified.length + body.deleted.length > 0) edits++;
  for (const id of body.deleted) unused.add(pathOfModule(id));
  for (const { module } of body.added) unused.delete(pathOfModule(module[0]));
}

/** @param {any} socket one of the tools' */
function listenIfHot(socket) {
  if (!/\/hot(\?|$)/.test(socket.url)) return;
  socket.addEventListener('open', () => void (isListening = true));
  socket.addEventListener('close', () => void (isListening = false));
  socket.addEventListener('message', (/** @type {{data: string}} */ { data }) => {
    try {
      noteMessage(data);
    } catch {
      // Metro's own client complains of what it cannot read.
    }
  });
}

/** How often Metro's bundle has changed since this app loaded it, where that is known. */
const editCount = () => (isListening ? edits : null);

/** @param {{known?: string}} caller the version whose hashes it has already */
function runningCode({ known }) {
  const version = `${evaluationCount()} ${edits}`;
  const gone = Array.from(unused, (path) => `/${path}`);
  const isUsed = (/** @type {[string, string]} */ [path]) => !gone.some((each) => each.endsWith(`/${path}`));
  const hashes =
    known === version ? undefined : Object.fromEntries(Object.entries(runningHashes()).filter(isUsed));
  const isRenderDue = renderedEdits < edits;
  return { version, hashes, threw: filesThatThrew(), buildError, isListening, isRenderDue };
}

module.exports = { editCount, isToolTraffic, listenIfHot, runningCode };
