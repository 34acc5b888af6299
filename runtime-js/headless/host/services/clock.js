// The guest's timers and deferred tasks.

/** @import { Service } from '../../types' */

// Node would run a longer timer at once.
const MAX_DELAY_MS = 2 ** 31 - 1;

/** @type {Service} */
module.exports = ({ send, signal }) => {
  /** @type {Map<number, NodeJS.Timeout>} */
  const timers = new Map();
  signal.addEventListener('abort', () => timers.forEach(clearTimeout));
  return {
    methods: {
      wake: () => send('wake'),
      startTimer(id, delayMs) {
        const fire = () => {
          timers.delete(id);
          send('timer', id);
        };
        // JSON turns Infinity into null.
        timers.set(id, setTimeout(fire, Math.min(delayMs ?? Infinity, MAX_DELAY_MS)));
      },
      stopTimer(id) {
        clearTimeout(timers.get(id));
        timers.delete(id);
      },
    },
  };
};
