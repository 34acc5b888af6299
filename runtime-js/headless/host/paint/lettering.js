// Draws lines of text: those of a Text, of a field, and of a stand-in's label.

/** @import { Painting } from '../../drawing' */
/** @import { HostView, Props, Rect } from '../../types' */
/** @import { Line, Span } from '../typesetting/lines' */

const { isInput, runOf, contentBoxOf, placedLines } = require('../text');
const { lettersOf } = require('../typesetting/fonts');
const { typeset, indentOf } = require('../typesetting/lines');
const { cssColour } = require('./colours');

const CARET = { ios: '#007aff', android: '#008577' };
const CARET_WIDTH = 2;
const UNUSUAL = /[^ -~\s\p{Cf}]/u;

/** @param {Props} style @param {Painting} painting */
function inkOf(style, { run, scene: { isDark } }) {
  const isAndroid = run.device.platform === 'android';
  if (!style.isPlaceholder) return cssColour(style.color ?? (isDark && isAndroid ? '#fff' : '#000'), isDark);
  const hint = isAndroid ? (isDark ? '#ffffff80' : '#00000061') : { semantic: ['placeholderText'] };
  return cssColour(style.placeholderTextColor ?? hint, isDark);
}

/** @param {Span} span @param {Painting} painting */
function noteGaps({ run: { font }, text }, { notes, unknownLetters }) {
  if (font.lacks) notes.add(`The font ${font.lacks} is not loaded, so the system's is drawn.`);
  if (!UNUSUAL.test(text)) return;
  for (const letter of lettersOf(text))
    if (UNUSUAL.test(letter) && font.isUnknown(letter)) unknownLetters.add(letter);
}

/** @param {any} context @param {Span} span @param {number} x @param {Line} line @param {number} stretch Added to each space. @param {Painting} painting */
function paintSpan(context, span, x, line, stretch, painting) {
  const { style, font } = span.run;
  const { isDark, scale } = painting.scene;
  const [ink, background] = [inkOf(style, painting), cssColour(style.backgroundColor, isDark)];
  const width = span.width + stretch * spacesIn(span);
  const y = line.top + line.baseline;
  noteGaps(span, painting);
  context.save();
  context.globalAlpha *= style.opacity ?? 1;
  if (background) {
    context.fillStyle = background;
    context.fillRect(x, line.top, width, line.height);
  }
  if (style.textShadowColor != null) {
    context.shadowColor = cssColour(style.textShadowColor, isDark) ?? 'transparent';
    context.shadowBlur = (style.textShadowRadius ?? 0) * scale;
    context.shadowOffsetX = (style.textShadowOffset?.width ?? 0) * scale;
    context.shadowOffsetY = (style.textShadowOffset?.height ?? 0) * scale;
  }
  font.select(context);
  context.wordSpacing = `${stretch.toFixed(4)}px`;
  context.fillStyle = ink ?? 'transparent';
  let left = x;
  for (const piece of font.piecesOf(span.text)) {
    context.textAlign = piece.isCell ? 'center' : 'left';
    context.fillText(piece.text, left + (piece.isCell ? piece.width / 2 : 0), y);
    left += piece.width + stretch * spacesIn(piece);
  }
  context.fillStyle = cssColour(style.textDecorationColor, isDark) ?? context.fillStyle;
  const thickness = Math.max(1, font.size / 15);
  const decoration = String(style.textDecorationLine);
  if (decoration.includes('underline')) context.fillRect(x, y + font.size / 9, width, thickness);
  if (decoration.includes('line-through')) context.fillRect(x, y - font.size * 0.32, width, thickness);
  context.restore();
}

const spacesIn = (/** @type {{ text: string }} */ { text }) => text.split(' ').length - 1;

/** @param {any} context @param {Line} line @param {number} x @param {number} slack The room that justifying shares out. @param {Painting} painting */
function paintLine(context, line, x, slack, painting) {
  const stretch = slack && slack / (line.spans.reduce((sum, span) => sum + spacesIn(span), 0) || Infinity);
  for (const span of line.spans) {
    if (!span.run.view) paintSpan(context, span, x, line, stretch, painting);
    x += span.width + stretch * spacesIn(span);
  }
}

/** @param {any} context @param {HostView} view @param {Rect} seen The part of the view that is in the picture. @param {Painting} painting */
function paintText(context, view, seen, painting) {
  const { device } = painting.run;
  const { props, state, frame } = view;
  const box = contentBoxOf(view);
  const lines = placedLines(view, device);
  context.save();
  context.beginPath();
  if (isInput(view.name)) context.rect(box.x - CARET_WIDTH, 0, box.width + 2 * CARET_WIDTH, frame?.height);
  // Italics and shadows reach past the sides.
  else context.rect(seen.x, 0, seen.width, frame?.height);
  context.clip();
  for (const line of lines) {
    if (line.top + 2 * line.height < seen.y || line.top - line.height > seen.y + seen.height) continue;
    paintLine(
      context,
      line,
      line.x,
      props.textAlign === 'justify' && line.wraps ? box.width - line.width : 0,
      painting,
    );
  }
  if (state.focused && !props.caretHidden) {
    const last = state.text ? lines[lines.length - 1] : { ...lines[0], width: 0 };
    context.fillStyle = cssColour(
      props.cursorColor ?? props.selectionColor ?? CARET[device.platform],
      painting.scene.isDark,
    );
    context.fillRect(last.x + last.width, last.top, CARET_WIDTH, last.height);
  }
  context.restore();
}

/** @param {string} text @param {Props} style @param {number} width @param {Painting} painting */
function setLabel(text, style, width, { run }) {
  return typeset([runOf(text, style)], style, { width, height: Infinity }, run.device);
}

/** Centred vertically. @param {any} context @param {string} text @param {Props} style @param {Rect} box @param {Painting} painting */
function paintLabel(context, text, style, box, painting) {
  const { lines, height } = setLabel(text, style, box.width, painting);
  for (const line of lines) {
    const top = box.y + (box.height - height) / 2 + line.top;
    paintLine(context, { ...line, top }, box.x + indentOf(line, style.textAlign, box.width), 0, painting);
  }
}

module.exports = { paintText, setLabel, paintLabel };
