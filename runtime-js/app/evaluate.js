'use strict';

// Runs the one kind of source that the hub sends. rnmcp_cli/commands/debugging/evaluate.py prepares it.

const { after, cancel } = require('./clock');
const { requireByName } = require('./modules');
const journal = require('./record/journal');
const { errorText, shown } = require('./record/logs');
const { editCount } = require('./record/metro');
const { framesOf } = require('./record/stacks');
const { previewAt } = require('./values');

const BUDGET = { members: 200, each: 50, chars: 300 };
// Each is true where the engine gives `let` and `const` the scope of the whole function.
const FLAWS = {
  loop: 'var made = []; for (let i = 0; i < 2; i++) made.push(() => i); return made[0]() !== 0',
  shadow: 'let a = 1; { let a = 2; } return a !== 1',
};

const engineFlaws = () => Object.entries(FLAWS).flatMap(([name, test]) => (Function(test)() ? [name] : []));

/** @param {{body: string, path: import('./values').PathStep[], ms: number}} request */
function evaluate({ body, path, ms }) {
  const since = journal.now();
  let run;
  try {
    // Never an async arrow, which older Hermes lacks.
    run = Function('require', `return (async function () {${body}\n})();`);
  } catch (error) {
    return { unreadable: errorText(error), isHermes: 'HermesInternal' in globalThis };
  }
  return new Promise((resolve, reject) => {
    const timer = after(() => finish(() => ({ isPending: true })), ms);
    /** @param {() => object} outcome */
    function finish(outcome) {
      cancel(timer);
      try {
        const hasLogged = journal.kindsAfter(since).some((kind) => kind === 'log' || kind === 'problem');
        resolve({
          ...outcome(),
          span: [since, journal.now()],
          hasLogged,
          flaws: engineFlaws(),
          edits: editCount(),
        });
      } catch (error) {
        reject(error);
      }
    }
    run(requireByName).then(
      (/** @type {unknown} */ value) => finish(() => previewAt(value, path, BUDGET)),
      (/** @type {any} */ error) =>
        finish(() => ({ thrown: shown(error), frames: framesOf(null, [error?.stack], Infinity) })),
    );
  });
}

module.exports = { evaluate };
