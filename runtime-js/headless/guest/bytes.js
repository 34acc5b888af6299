// Bytes, as arrays and as the strings of one character each in which they travel to and from the host.

const CHARACTERS_A_CALL = 8192;
const MORE = '[\\x80-\\xbf]';
// A character beyond ASCII, or as much of one as is right.
const SEQUENCE = new RegExp(
  [
    `(?:\\xf0[\\x90-\\xbf]|[\\xf1-\\xf3]${MORE}|\\xf4[\\x80-\\x8f])${MORE}{0,2}`,
    `(?:\\xe0[\\xa0-\\xbf]|[\\xe1-\\xec\\xee\\xef]${MORE}|\\xed[\\x80-\\x9f])${MORE}?`,
    `[\\xc2-\\xdf]${MORE}`,
    '[\\x80-\\xff]',
  ].join('|'),
  'g',
);

/** @param {Uint8Array} bytes */
function toBinary(bytes) {
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHARACTERS_A_CALL)
    binary += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_A_CALL));
  return binary;
}

/** @param {string} binary */
function toBytes(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @param {string} binary @param {(bytes: string, at: number) => string} [broken] What stands for bytes that are no character. */
function fromUtf8(binary, broken = () => '\ufffd') {
  try {
    // Whole where it can be, since Hermes 0.12 runs out of room for the matches in megabytes of text.
    return decodeURIComponent(escape(binary));
  } catch {
    return binary.replace(SEQUENCE, (bytes, at) => {
      const length = bytes >= '\xf0' ? 4 : bytes >= '\xe0' ? 3 : 2;
      return bytes.length === length ? decodeURIComponent(escape(bytes)) : broken(bytes, at);
    });
  }
}

module.exports = { toBinary, toBytes, fromUtf8 };
