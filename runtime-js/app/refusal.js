'use strict';

/**
 * A failure whose message is for the user as it stands. Any other exception is a fault of ours.
 * @param {string} message
 */
const refusal = (message) => Object.assign(new Error(message), { isRefusal: true });

module.exports = { refusal };
