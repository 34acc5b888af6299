'use strict';

// Looking inside URLs, headers and bodies, for their JSON and for what may be a secret.

const { noteNamed, noteWithin } = require('../secrets');

/** @typedef {import('./requests').Body} Body */

const MAX_SEARCHED_CHARS = 200000;

/** @param {string} text a URL or a form */
function noteParameters(text) {
  for (const pair of text.split(/[?&#]/, 100)) {
    const found = /^([^=]{1,64})=(.+)/.exec(pair);
    try {
      if (found) noteNamed(found[1], decodeURIComponent(found[2].replace(/\+/g, ' ')));
    } catch {
      // What is not percent-encoded is still noted as it stands.
    }
    if (found) noteNamed(found[1], found[2]);
  }
}

/** @param {Body} [body] */
function parsed(body) {
  try {
    return body?.text && !body.isCut ? { json: JSON.parse(body.text) } : null;
  } catch {
    return null;
  }
}

/** @param {Body} [body] */
function searchBody(body) {
  for (const [name, value] of body?.fields ?? []) noteNamed(name, value);
  if (!body?.text || body.text.length > MAX_SEARCHED_CHARS) return;
  if (/^[\w%[\].-]+=/.test(body.text)) noteParameters(body.text);
  else noteWithin(parsed(body)?.json);
}

/** @param {import('./requests').Exchange} exchange */
function searchExchange({ summary, request, response }) {
  noteParameters(summary.url);
  for (const side of [request, response]) {
    for (const name of Object.keys(side.headers)) noteNamed(name, side.headers[name]);
    searchBody(side.body);
  }
}

module.exports = { parsed, searchBody, searchExchange };
