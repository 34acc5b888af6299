'use strict';

// Answers every call from the hub exactly once, whatever the method does.

const connection = require('./connection');
const { methods } = require('./methods');
const { secretsAfter } = require('./secrets');

// The hub's limit on a frame is 32 MB, and a character takes up to three bytes.
const MAX_REPLY_CHARS = 10 * 2 ** 20;

/** @param {any} error */
function failure(error) {
  return {
    error: error?.isRefusal ? error.message : `The runtime in the app failed: ${error?.stack ?? error}`,
  };
}

/**
 * @param {{id: number, method: string}} head
 * @param {{secretsSeen?: number}} params
 */
function answer({ id, method }, params) {
  /** @param {object} outcome */
  function reply(outcome) {
    let body;
    try {
      body = JSON.stringify({ ...outcome, secrets: secretsAfter(params.secretsSeen ?? 0) });
    } catch (error) {
      body = JSON.stringify(failure(error));
    }
    if (body.length > MAX_REPLY_CHARS) {
      body = JSON.stringify({ error: `The answer is over ${MAX_REPLY_CHARS} characters. Ask for less.` });
    }
    connection.send({ type: 'reply', id }, body);
  }
  const fail = (/** @type {unknown} */ error) => reply(failure(error));

  if (!Object.prototype.hasOwnProperty.call(methods, method)) {
    return reply({
      error: `The runtime in this app is older than this rnmcp: it lacks ${method}. Reload the app.`,
    });
  }
  try {
    const result = methods[method](params);
    // A promise takes a timer on some engines, and Android stops those in the background.
    if (typeof result?.then === 'function')
      result.then((/** @type {unknown} */ value) => reply({ result: value }), fail);
    else reply({ result });
  } catch (error) {
    fail(error);
  }
}

function start() {
  connection.listen({ received: (head, body) => void (head.type === 'call' && answer(head, body)) });
}

module.exports = { start };
