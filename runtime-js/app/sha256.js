'use strict';

// Hermes has no crypto, and the app must check the hub's proof. This follows FIPS 180-4.

/**
 * The first 32 bits of the fractions of the given roots of the first primes.
 * @param {number} count
 * @param {(prime: number) => number} root
 */
function constants(count, root) {
  /** @type {number[]} */
  const primes = [];
  for (let number = 2; primes.length < count; number++) {
    if (primes.every((prime) => number % prime !== 0)) primes.push(number);
  }
  return primes.map((prime) => ((root(prime) % 1) * 2 ** 32) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {string} text ASCII
 * @returns {string} hexadecimal
 */
function sha256(text) {
  const rounds = constants(64, Math.cbrt);
  const words = new Array((((text.length + 8) >> 6) + 1) * 16).fill(0);
  for (let i = 0; i <= text.length; i++) {
    words[i >> 2] |= (i < text.length ? text.charCodeAt(i) : 0x80) << (24 - 8 * (i % 4));
  }
  words[words.length - 1] = text.length * 8;

  let hash = constants(8, Math.sqrt);
  for (let block = 0; block < words.length; block += 16) {
    const w = words.slice(block, block + 16);
    let state = hash;
    for (let t = 0; t < 64; t++) {
      if (t >= 16) {
        const s0 = rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ (w[t - 15] >>> 3);
        const s1 = rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ (w[t - 2] >>> 10);
        w[t] = (w[t - 16] + s0 + w[t - 7] + s1) | 0;
      }
      const [a, b, c, d, e, f, g, h] = state;
      const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + rounds[t] + w[t];
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
    }
    hash = hash.map((word, i) => (word + state[i]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

module.exports = { sha256 };
