// The font of a text style: its metrics, and the width of a string in it.

/** @import { Device, Props } from '../../types' */
/** @typedef {ReturnType<typeof createFont>} Font */

const { skia } = require('../canvas');
const { findFamily } = require('./families');

const DEFAULT_SIZE = 14;
// Metrics are whole pixels, so they are read at a size where that does not matter.
const REFERENCE_SIZE = 1000;
const MAX_FONTS = 2000;
const MAX_WIDTHS = 100_000;
const WEIGHT_NAMES = new Map(
  Object.entries({
    ultralight: 100,
    thin: 200,
    light: 300,
    medium: 500,
    semibold: 600,
    bold: 700,
    heavy: 800,
    black: 900,
  }),
);

const EMOJI =
  /\p{RI}{2}|[#*\d]\uFE0F\u20E3|(?:\p{EPres}|\p{ExtPict}(?=\uFE0F|\p{EMod}))(?:\p{EMod}|\uFE0F|[\u{E0020}-\u{E007F}]|\u200D\p{ExtPict})*/u;
const HANGUL = /[\u3131-\u318E\uAC00-\uD7A3]/;
const IDEOGRAPH = /[\u3000-\u3029\u3041-\u3096\u30A0-\u30FF\u4E00-\u9FFF\uFF01-\uFF60]/;
// These come from whatever font the machine has. Each gets a cell as wide as in Noto's, so layout does not vary.
const CELL = new RegExp(`(${EMOJI.source}|${HANGUL.source}|${IDEOGRAPH.source})`, 'u');
const CELL_EMS = { emoji: 1.25, hangul: 0.92, ideograph: 1 };
const LETTER = new RegExp(`${EMOJI.source}|\\P{M}\\p{M}*|\\p{M}+`, 'gu');

const ruler = skia.createCanvas(1, 1).getContext('2d');
/** @type {Map<string, Font>} */
const fonts = new Map();
/** @type {Font | undefined} */
let rulerFont;
let keptWidths = 0;

/** What a reader takes for one character each. @param {string} text @returns {string[]} */
const lettersOf = (text) => text.match(LETTER) ?? [];

/** Inter's own advice for each size, which also brings it near the width of Apple's font. @param {number} size */
const interTracking = (size) => size * (-0.0223 + 0.185 * Math.exp(-0.1745 * size));

/** @param {Device['platform']} platform @param {string} name @param {number} size @param {number} weight @param {boolean} isItalic @param {number} letterSpacing */
function createFont(platform, name, size, weight, isItalic, letterSpacing) {
  const family = findFamily(platform, name, weight, isItalic);
  const cssAt = (/** @type {number} */ px) =>
    `${isItalic ? 'italic ' : ''}${family.weight} ${px}px ${family.list}`;
  const spacing = letterSpacing + (family.isSystem && platform === 'ios' ? interTracking(size) : 0);
  ruler.font = cssAt(REFERENCE_SIZE);
  rulerFont = undefined;
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText('x');
  /** @type {Map<string, number>} */
  const widths = new Map();

  /** @param {string} text */
  function measure(text) {
    if (rulerFont !== font) font.select(ruler);
    rulerFont = font;
    return ruler.measureText(text);
  }

  /** @param {string} text */
  function cellWidth(text) {
    const kind = HANGUL.test(text) ? 'hangul' : IDEOGRAPH.test(text) ? 'ideograph' : 'emoji';
    return size * CELL_EMS[kind] + letterSpacing;
  }

  const font = {
    size,
    lacks: family.lacks,
    ascent: (fontBoundingBoxAscent * size) / REFERENCE_SIZE,
    descent: (fontBoundingBoxDescent * size) / REFERENCE_SIZE,
    /** @param {any} context */
    select(context) {
      context.font = cssAt(size);
      context.letterSpacing = `${spacing.toFixed(4)}px`;
      // Otherwise each advance is rounded to a pixel, and the width depends on the picture's scale.
      context.textRendering = 'geometricPrecision';
    },
    /** The strings that are drawn at once. @param {string} text @returns {{ text: string, width: number, isCell: boolean }[]} */
    piecesOf(text) {
      return (family.isSystem ? text.split(CELL) : [text]).flatMap((piece, index) => {
        const isCell = index % 2 === 1;
        return piece
          ? [{ text: piece, width: isCell ? cellWidth(piece) : measure(piece).width, isCell }]
          : [];
      });
    },
    /** @param {string} text @returns {number} */
    widthOf(text) {
      let width = widths.get(text);
      if (width === undefined) {
        width = font.piecesOf(text).reduce((sum, piece) => sum + piece.width, 0);
        widths.set(text, width);
        keptWidths++;
      }
      return width;
    },
    /** Whether a letter is drawn as the box for one that no font has. @param {string} letter */
    isUnknown(letter) {
      const [shape, box] = [measure(String.fromCodePoint(letter.codePointAt(0) ?? 0)), measure('\u{10FFFF}')];
      return ['width', 'actualBoundingBoxRight', 'actualBoundingBoxAscent'].every(
        (key) => shape[key] === box[key],
      );
    },
  };
  return font;
}

/** @param {Props} style @param {Device} device @param {number} [shrink] @returns {Font} */
function fontOf(style, device, shrink = 1) {
  const size = Math.min(REFERENCE_SIZE, Math.max(1, (Number(style.fontSize) || DEFAULT_SIZE) * shrink));
  const asked = WEIGHT_NAMES.get(style.fontWeight) ?? (Number(style.fontWeight) || 400);
  const weight = Math.min(900, Math.max(100, Math.round(asked / 100) * 100));
  const isItalic = style.fontStyle === 'italic';
  const family = String(style.fontFamily ?? '');
  const letterSpacing = Number(style.letterSpacing) || 0;
  const key = `${size} ${weight} ${isItalic} ${letterSpacing} ${family}`;
  if (fonts.size > MAX_FONTS || keptWidths > MAX_WIDTHS) forgetFonts();
  let font = fonts.get(key);
  if (!font)
    fonts.set(key, (font = createFont(device.platform, family, size, weight, isItalic, letterSpacing)));
  return font;
}

function forgetFonts() {
  fonts.clear();
  keptWidths = 0;
}

module.exports = { fontOf, lettersOf, forgetFonts };
