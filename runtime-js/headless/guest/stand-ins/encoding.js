// What the Hermes in React Native has built in, and Hermes 0.12 and a bare V8 realm lack.

/** @import { StandIn } from '../../types' */

const { toBytes } = require('../bytes');

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** @param {unknown} input */
function btoa(input) {
  const text = String(input);
  if (/[\u0100-\uffff]/.test(text)) throw new Error('Found invalid character when converting to base64');
  return text.replace(/[^]{1,3}/g, (group) => {
    const bits = (group.charCodeAt(0) << 16) | (group.charCodeAt(1) << 8) | group.charCodeAt(2);
    return [18, 12, 6, 0]
      .map((shift, at) => (at > group.length ? '=' : DIGITS[(bits >> shift) & 63]))
      .join('');
  });
}

/** @param {unknown} input */
function atob(input) {
  const text = String(input)
    .replace(/\s/g, '')
    .replace(/={1,2}$/, '');
  if (text.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(text))
    throw new Error('Not a valid base64 encoded string');
  return text.replace(/.{2,4}/g, (group) => {
    const bits = [...group].reduce((sum, digit, at) => sum | (DIGITS.indexOf(digit) << (18 - 6 * at)), 0);
    return String.fromCharCode(bits >> 16, (bits >> 8) & 255, bits & 255).slice(0, group.length - 1);
  });
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    const wellFormed = String(input).replace(/[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff]/g, (units) =>
      units.length === 2 ? units : '\ufffd',
    );
    return toBytes(unescape(encodeURIComponent(wellFormed)));
  }
}

/** @type {StandIn} */
module.exports = () => ({ globals: { atob, btoa, TextEncoder } });
