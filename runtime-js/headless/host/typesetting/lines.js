// Breaks styled runs into lines. Layout takes their size, and the painter draws the same lines.

/** @import { Device, HostView, Props } from '../../types' */
/** @import { Font } from './fonts' */
/** @typedef {{ text: string, style: Props, view?: HostView }} TextRun A run with a view stands for that view. */
/** @typedef {TextRun & { font: Font, start: number }} SetRun */
/** @typedef {{ run: SetRun, text: string, width: number }} Span */
/** @typedef {{ spans: Span[], width: number, top: number, height: number, baseline: number, wraps: boolean }} Line */

const { importPackage } = require('../options');
const { fontOf, lettersOf } = require('./fonts');

const ELLIPSIS = '…';
// Yoga counts in 32-bit floats.
const TOLERANCE = 0.01;
// A longer paragraph is not first tried on one line.
const LONGEST_LINE = 1000;
// Android's includeFontPadding above a text's first line, in ems of Roboto.
const FONT_PADDING = 0.15;
const SMALLEST_SHRINK = 0.2;
const SHRINK_STEP = 0.95;
const BETWEEN_SYLLABLES = /^[\uAC00-\uD7A3]{2}$/;

/** @type {any} */
let LineBreaker;

/** Unicode's rules for where a line may end. */
async function loadLineBreaker() {
  ({ LineBreaker } = await importPackage('linebreak'));
}

/** The runs as one string, of which any stretch can be measured. @param {TextRun[]} given @param {Device} device @param {number} shrink */
function joinRuns(given, device, shrink) {
  let text = '';
  /** @type {SetRun[]} */
  const runs = given.map((run) => {
    const start = text.length;
    text += run.text;
    return {
      text: run.text,
      style: run.style,
      view: run.view,
      start,
      font: fontOf(run.style, device, shrink),
    };
  });
  let cursor = 0;

  /** Callers move through the text in order, so the search starts at the last answer. @param {number} at */
  function runAt(at) {
    while (cursor > 0 && runs[cursor].start > at) cursor--;
    while (cursor < runs.length - 1 && runs[cursor + 1].start <= at) cursor++;
    return runs[cursor];
  }

  /** @param {number} from @param {number} to */
  function spansOf(from, to) {
    /** @type {Span[]} */
    const spans = [];
    for (let at = from; at < to;) {
      const run = runAt(at);
      const part = run.text.slice(at - run.start, to - run.start);
      spans.push({
        run,
        text: part,
        width: run.view ? run.view.yoga.getComputedWidth() : run.font.widthOf(part),
      });
      at += part.length;
    }
    return spans;
  }

  return {
    text,
    runAt,
    spansOf,
    widthOf: (/** @type {number} */ from, /** @type {number} */ to) => totalWidth(spansOf(from, to)),
  };
}
/** @typedef {ReturnType<typeof joinRuns>} Joined */

const totalWidth = (/** @type {Span[]} */ spans) => spans.reduce((sum, span) => sum + span.width, 0);

/** Spaces at the end of a wrapped line take no room. @param {string} text @param {number} from @param {number} to */
function trimmedEnd(text, from, to) {
  while (to > from && text[to - 1] === ' ') to--;
  return to;
}

/** Where each line of one paragraph ends. @param {Joined} joined @param {number} from @param {number} to @param {number} room @param {Props} props @returns {Generator<number, void, void>} */
function* lineEnds({ text, widthOf }, from, to, room, props) {
  if (room === Infinity || (to - from < LONGEST_LINE && widthOf(from, to) <= room)) return yield to;
  const keepsWords = ['hangul-word', 'standard'].includes(props.lineBreakStrategyIOS);
  const breaker = new LineBreaker(text.slice(from, to));
  let used = 0;
  for (let start = from, next; (next = breaker.nextBreak());) {
    const end = from + next.position;
    if (keepsWords && end < to && BETWEEN_SYLLABLES.test(text.slice(end - 1, end + 1))) continue;
    const inked = trimmedEnd(text, start, end);
    const width = widthOf(start, inked);
    if (used > 0 && used + width > room) {
      yield start;
      used = 0;
    }
    if (width <= room) used += width;
    else {
      for (const letter of lettersOf(text.slice(start, inked))) {
        const advance = widthOf(start, start + letter.length);
        if (used > 0 && used + advance > room) {
          yield start;
          used = 0;
        }
        used += advance;
        start += letter.length;
      }
    }
    used += widthOf(inked, end);
    start = end;
  }
  yield to;
}

/** How many characters fit, from one end of a stretch. @param {Joined} joined @param {number} from @param {number} to @param {number} room @param {boolean} fromEnd */
function lengthWithin({ text, widthOf }, from, to, room, fromEnd) {
  const [first, last] = fromEnd
    ? [Math.max(from, to - LONGEST_LINE), to]
    : [from, Math.min(to, from + LONGEST_LINE)];
  const letters = lettersOf(text.slice(first, last));
  let length = 0;
  for (const letter of fromEnd ? letters.reverse() : letters) {
    const at = fromEnd ? to - length - letter.length : from + length;
    if ((room -= widthOf(at, at + letter.length)) < 0) break;
    length += letter.length;
  }
  return length;
}

/** The last line shown, when more text follows it. @param {Joined} joined @param {number} from @param {number} to @param {number} room @param {string} mode */
function ellipsized(joined, from, to, room, mode) {
  const { text, runAt, spansOf } = joined;
  if (mode === 'clip') return spansOf(from, from + lengthWithin(joined, from, to, room, false));
  const { font } = runAt(from);
  const rest = room - font.widthOf(ELLIPSIS);
  const headRoom = mode === 'head' ? 0 : mode === 'middle' ? rest / 2 : rest;
  const headEnd = trimmedEnd(text, from, from + lengthWithin(joined, from, to, headRoom, false));
  const tail =
    headRoom === rest || rest === Infinity ? 0 : lengthWithin(joined, headEnd, to, rest - headRoom, true);
  const run = { ...runAt(Math.max(from, headEnd - 1)), view: undefined };
  return [
    ...spansOf(from, headEnd),
    { run, text: ELLIPSIS, width: run.font.widthOf(ELLIPSIS) },
    ...spansOf(to - tail, to),
  ];
}

/** @param {SetRun[]} runs Those on the line. @param {number} padding In ems. */
function heightOf(runs, padding) {
  let [ascent, descent, fixed] = [0, 0, 0];
  for (const { font, style, view } of runs) {
    ascent = Math.max(
      ascent,
      view ? view.yoga.getComputedHeight() : font.ascent + (style.lineHeight ? 0 : padding * font.size),
    );
    descent = Math.max(descent, font.descent);
    fixed = Math.max(fixed, Number(style.lineHeight) || 0);
  }
  const height = fixed || ascent + descent;
  return { height, baseline: ascent + (height - ascent - descent) / 2 };
}

/** @param {Joined} joined @param {Props} props @param {number} room @param {Device} device */
function setLines(joined, props, room, device) {
  const { text, runAt, spansOf } = joined;
  const most = props.numberOfLines > 0 ? props.numberOfLines : Infinity;
  /** @type {Line[]} */
  const lines = [];
  const block = { lines, width: 0, height: 0, isCut: false };
  let start = 0;
  for (const paragraph of text.split('\n')) {
    const last = start + paragraph.length;
    for (const end of lineEnds(joined, start, last, room + TOLERANCE, props)) {
      const wraps = end < last;
      block.isCut = lines.length + 1 >= most && end < text.length;
      const spans = block.isCut
        ? ellipsized(joined, start, last, room, props.ellipsizeMode ?? 'tail')
        : spansOf(start, wraps ? trimmedEnd(text, start, end) : end);
      const isPadded =
        device.platform === 'android' && lines.length === 0 && props.includeFontPadding !== false;
      const size = heightOf(
        spans.length > 0 ? spans.map((span) => span.run) : [runAt(start)],
        isPadded ? FONT_PADDING : 0,
      );
      const width = totalWidth(spans);
      lines.push({ spans, width, top: block.height, ...size, wraps: wraps && !block.isCut });
      // On both platforms, text that wraps takes all the width that it was offered.
      block.width = Math.min(room, Math.max(block.width, wraps ? room : width));
      block.height += size.height;
      if (block.isCut) return block;
      start = end;
    }
    start = last + 1;
  }
  return block;
}

/** @param {TextRun[]} runs At least one. @param {Props} props The paragraph's. @param {{ width: number, height: number }} room @param {Device} device */
function typeset(runs, props, room, device) {
  const smallest = props.adjustsFontSizeToFit ? props.minimumFontScale || SMALLEST_SHRINK : 1;
  for (let shrink = 1; ; shrink = Math.max(smallest, shrink * SHRINK_STEP)) {
    const block = setLines(joinRuns(runs, device, shrink), props, room.width, device);
    if (shrink <= smallest || (!block.isCut && block.height <= room.height + TOLERANCE)) return block;
  }
}

/** How far from the left a line starts. @param {Line} line @param {string | undefined} textAlign @param {number} width */
function indentOf(line, textAlign, width) {
  return (width - line.width) * (textAlign === 'center' ? 0.5 : textAlign === 'right' ? 1 : 0);
}

module.exports = { loadLineBreaker, typeset, indentOf };
