// All that the host knows about text: which views hold it, its styled runs, and how much room it takes.

/** @import { Device, HostView, Props } from '../types' */
/** @typedef {{ text: string, style: Props }} TextRun */

const INPUTS = new Set(['RCTSinglelineTextInputView', 'RCTMultilineTextInputView', 'AndroidTextInput']);
const DEFAULT_SIZE = 14;
const LINE_SPACING = 1.2;
// Widths in ems, near those of the system fonts.
const FULL_WIDTH = /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}]/u;
const NARROW = /[ijlft.,:;'!|\s]/;

/** A view whose size comes from its text. @param {string} name */
const holdsText = (name) => name === 'RCTText' || INPUTS.has(name);

/** A part of a paragraph, with no box of its own. @param {string} name */
const isTextPiece = (name) => name === 'RCTRawText' || name === 'RCTVirtualText';

/** The text in reading order, each run with the props that it inherits. @param {HostView} paragraph @returns {TextRun[]} */
function runsOf(paragraph) {
  const { name, props, state } = paragraph;
  if (INPUTS.has(name) && paragraph.children.length === 0) {
    const text = props.secureTextEntry ? '•'.repeat([...(state.text ?? '')].length) : state.text;
    return [{ text: text || props.placeholder || ' ', style: props }];
  }
  const runs = [];
  const pending = [{ view: paragraph, inherited: {} }];
  for (let next; (next = pending.pop());) {
    const { view, inherited } = next;
    if (view.name === 'RCTRawText') runs.push({ text: String(view.props.text ?? ''), style: inherited });
    else if (view === paragraph || isTextPiece(view.name)) {
      const style = { ...inherited, ...view.props };
      for (const child of view.children.toReversed()) pending.push({ view: child, inherited: style });
    }
  }
  return runs;
}

/** @param {string} word @param {number} size @param {Props} style */
function widthOf(word, size, style) {
  let width = 0;
  for (const letter of word) {
    width +=
      size * (FULL_WIDTH.test(letter) ? 0.92 : NARROW.test(letter) ? 0.28 : 0.56) +
      (style.letterSpacing ?? 0);
  }
  return width;
}

/** @param {HostView} paragraph @param {number} maxWidth Infinity when nothing limits it. @param {Device} device */
function measureText(paragraph, maxWidth, device) {
  const { name, props } = paragraph;
  const isOneLine = INPUTS.has(name) && !props.multiline && name !== 'RCTMultilineTextInputView';
  let line = { width: 0, height: 0 };
  const lines = [line];
  for (const { text, style } of runsOf(paragraph)) {
    const scale = style.allowFontScaling === false ? 1 : device.fontScale;
    const size = (style.fontSize ?? DEFAULT_SIZE) * scale;
    const height = style.lineHeight ? style.lineHeight * scale : size * LINE_SPACING;
    for (const word of text.match(/\n|[^\S\n]+|\S+/g) ?? []) {
      const whole = widthOf(word, size, style);
      for (const part of whole > maxWidth ? word : [word]) {
        const width = part === '\n' ? 0 : part === word ? whole : widthOf(part, size, style);
        const overflows = line.width > 0 && line.width + width > maxWidth + 0.01 && part.trim() !== '';
        if (part === '\n') line.height ||= height;
        if (part === '\n' || overflows) lines.push((line = { width: 0, height: 0 }));
        line.width += width;
        line.height = Math.max(line.height, height);
      }
    }
  }
  const shown = lines.slice(0, isOneLine ? 1 : props.numberOfLines || undefined);
  return {
    width: Math.min(maxWidth, Math.ceil(shown.reduce((widest, { width }) => Math.max(widest, width), 0))),
    height: Math.ceil(shown.reduce((sum, { height }) => sum + height, 0)),
  };
}

module.exports = { holdsText, isTextPiece, runsOf, measureText };
