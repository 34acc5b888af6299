// TextDecoder, which Hermes has had since React Native 0.88. Expo stopped bringing its own with SDK 58.

/** @import { StandIn } from '../../types' */

const { toBinary, fromUtf8 } = require('../bytes');

const FIRST_MINOR = 88;
const LEAD_BYTE = /^[\xc2-\xf4]/;

/** @type {StandIn} */
module.exports = ({ options, reportMissing }) => {
  class TextDecoder {
    constructor(label = 'utf-8', { fatal = false, ignoreBOM = false } = {}) {
      this.encoding = label.trim().toLowerCase().replace('utf8', 'utf-8');
      this.fatal = fatal;
      this.ignoreBOM = ignoreBOM;
      this._unfinished = '';
      this._hasBegun = false;
    }

    /** @param {ArrayBuffer | ArrayBufferView} input */
    decode(input = new ArrayBuffer(0), { stream = false } = {}) {
      // Not in the constructor: code from Emscripten makes a UTF-16 decoder as it loads, needed or not.
      if (this.encoding !== 'utf-8') {
        reportMissing(`TextDecoder.${this.encoding}`);
        throw new RangeError(`rnmcp headless decodes UTF-8 only, and not ${this.encoding}.`);
      }
      const view = ArrayBuffer.isView(input) ? input : new Uint8Array(input);
      const binary =
        this._unfinished + toBinary(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
      this._unfinished = '';
      const text = fromUtf8(binary, (bytes, at) => {
        if (stream && at + bytes.length === binary.length && LEAD_BYTE.test(bytes)) {
          this._unfinished = bytes;
          return '';
        }
        if (this.fatal) throw new TypeError('The data is not valid UTF-8.');
        return '\ufffd';
      });
      const keepsMark = this.ignoreBOM || this._hasBegun;
      this._hasBegun = stream && (this._hasBegun || text !== '');
      return keepsMark ? text : text.replace(/^\ufeff/, '');
    }
  }

  const { major, minor } = options.reactNativeVersion;
  return { globals: major > 0 || minor >= FIRST_MINOR ? { TextDecoder } : {} };
};
