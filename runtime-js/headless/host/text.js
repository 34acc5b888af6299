// Text in views: which views hold it, its styled runs, and how much room it takes.

/** @import { Device, HostView, Point, Props, Rect } from '../types' */
/** @import { TextRun } from './typesetting/lines' */

const { typeset, indentOf } = require('./typesetting/lines');

const INPUTS = new Set(['RCTSinglelineTextInputView', 'RCTMultilineTextInputView', 'AndroidTextInput']);
const EDGE = { left: 0, top: 1, right: 2, bottom: 3 };
// What Unicode has for an object among text.
const INLINE_VIEW = '\uFFFC';

/** @type {Map<string, (text: string) => string>} */
const TRANSFORMS = new Map([
  ['uppercase', (text) => text.toUpperCase()],
  ['lowercase', (text) => text.toLowerCase()],
  ['capitalize', (text) => text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (first) => first.toUpperCase())],
]);

/** @param {string} name */
const isInput = (name) => INPUTS.has(name);

/** A view whose size comes from its text. @param {string} name */
const holdsText = (name) => name === 'RCTText' || name === 'RCTSelectableText' || isInput(name);

/** A part of a paragraph, with no box of its own. @param {string} name */
const isTextPiece = (name) => name === 'RCTRawText' || name === 'RCTVirtualText';

/** @param {HostView} view */
const isOneLine = ({ name, props }) =>
  isInput(name) && !props.multiline && name !== 'RCTMultilineTextInputView';

/** @param {unknown} text @param {Props} style @returns {TextRun} */
function runOf(text, style) {
  const plain = String(text ?? '')
    .normalize()
    .replace(/\r\n?/g, '\n');
  return { text: TRANSFORMS.get(style.textTransform)?.(plain) ?? plain, style };
}

/** The text in reading order, each run with the props that it inherits. @param {HostView} paragraph @returns {TextRun[]} */
function runsOf(paragraph) {
  // The paragraph's own background and opacity belong to its box, and those of a span to its letters.
  const base = { ...paragraph.props, backgroundColor: undefined, opacity: undefined };
  const runs = [];
  /** @type {{ view: HostView, inherited: Props }[]} */
  const pending = paragraph.children.map((view) => ({ view, inherited: base })).reverse();
  for (let next; (next = pending.pop());) {
    const { view, inherited } = next;
    if (view.name === 'RCTRawText') runs.push(runOf(view.props.text, inherited));
    // Android puts a field's children in a Text of their own.
    else if (view.yoga && view.name !== 'RCTText') runs.push({ text: INLINE_VIEW, style: inherited, view });
    else {
      const style = { ...inherited, ...view.props, spanTag: view.tag };
      for (const child of view.children.toReversed()) pending.push({ view: child, inherited: style });
    }
  }
  const written = runs.filter((run) => run.text !== '');
  if (isInput(paragraph.name)) return fieldRuns(paragraph, written, base);
  return written.length > 0 ? written : [runOf('', base)];
}

/** @param {HostView} field @param {TextRun[]} children @param {Props} style */
function fieldRuns(field, children, style) {
  const text = field.state.text || children.map((run) => run.text).join('');
  if (!text) return [runOf(style.placeholder, { ...style, isPlaceholder: true })];
  if (style.secureTextEntry) return [runOf('•'.repeat([...text].length), style)];
  if (children.length > 0) return children;
  return [runOf(isOneLine(field) ? text.replace(/[\r\n]/g, ' ') : text, style)];
}

/** @param {HostView} view @param {{ width: number, height: number }} room @param {Device} device */
function linesOf(view, room, device) {
  if (!isInput(view.name)) return typeset(runsOf(view), view.props, room, device);
  return typeset(runsOf(view), {}, isOneLine(view) ? { ...room, width: Infinity } : room, device);
}

/** @param {HostView} view @param {{ width: number, height: number }} room Infinity where nothing limits it. @param {Device} device */
function measureText(view, room, device) {
  const { width, height, lines } = linesOf(view, room, device);
  const rows = isInput(view.name) && !isOneLine(view) && view.props.numberOfLines;
  const toPixel = (/** @type {number} */ points) => Math.ceil(points * device.scale - 0.001) / device.scale;
  return {
    width: Math.min(room.width, toPixel(width)),
    height: toPixel(rows ? Math.min(height, rows * lines[0].height) : height),
  };
}

/** Inside the view's border and padding. @param {HostView} view @returns {Rect} */
function contentBoxOf({ yoga }) {
  const [left, top, right, bottom] = Object.values(EDGE).map(
    (edge) => yoga.getComputedPadding(edge) + yoga.getComputedBorder(edge),
  );
  return {
    x: left,
    y: top,
    width: Math.max(0, yoga.getComputedWidth() - left - right),
    height: Math.max(0, yoga.getComputedHeight() - top - bottom),
  };
}

/** The size that a field would need for all of its text, at the width that it has. @param {HostView} view @param {Device} device */
function contentSizeOf(view, device) {
  const box = contentBoxOf(view);
  const { height } = measureText(view, { width: box.width, height: Infinity }, device);
  const padding = view.yoga.getComputedPadding(EDGE.top) + view.yoga.getComputedPadding(EDGE.bottom);
  return { width: view.yoga.getComputedWidth(), height: height + padding };
}

/** The lines of a view that has been laid out, each with its place in the view. @param {HostView} view @param {Device} device */
function placedLines(view, device) {
  const { name, props } = view;
  const box = contentBoxOf(view);
  const { lines, height } = linesOf(view, box, device);
  const isAndroid = device.platform === 'android';
  const upright =
    (isAndroid && props.textAlignVertical) ||
    (isOneLine(view) || name === 'AndroidTextInput' ? 'center' : 'top');
  const spare = isOneLine(view) ? box.height - height : Math.max(0, box.height - height);
  // A field that is being typed in shows the end of its text.
  const scrolled = view.state.focused && !isOneLine(view) ? Math.min(0, box.height - height) : 0;
  const y = box.y + scrolled + spare * (upright === 'center' ? 0.5 : upright === 'bottom' ? 1 : 0);
  return lines.map((line) => {
    const overflow = view.state.focused ? box.width - line.width : 0;
    const indent = line.width > box.width ? overflow : indentOf(line, props.textAlign, box.width);
    return { ...line, x: box.x + indent, top: y + line.top };
  });
}

/** The tag of the innermost span whose letters lie at a point of the paragraph. @param {HostView} paragraph @param {Point} point @param {Device} device */
function spanAt(paragraph, { x, y }, device) {
  const line = placedLines(paragraph, device).find(({ top, height }) => y >= top && y < top + height);
  if (!line || x < line.x) return undefined;
  let right = line.x;
  return line.spans.find(({ width }) => x < (right += width))?.run.style.spanTag;
}

/** Where a paragraph puts the views among its text. @param {HostView} paragraph @param {Device} device */
function inlinePlaces(paragraph, device) {
  /** @type {Map<HostView, { x: number, y: number }>} */
  const places = new Map();
  for (const { spans, x, top, baseline } of placedLines(paragraph, device)) {
    let left = x;
    for (const { run, width } of spans) {
      if (run.view) places.set(run.view, { x: left, y: top + baseline - run.view.yoga.getComputedHeight() });
      left += width;
    }
  }
  return places;
}

/**
 * Yoga's WebAssembly build takes the bottom of a text for its baseline. This corrects a row that aligns by it.
 * @param {HostView} row @param {Device} device @returns {[HostView, { y: number }][]}
 */
function baselinePlaces({ style, children }, device) {
  const isOneRow = style.flexDirection?.startsWith('row') && !style.flexWrap?.startsWith('wrap');
  if (style.alignItems !== 'baseline' || !isOneRow) return [];
  const items = children
    .filter(
      (child) =>
        child.yoga &&
        !child.style.alignSelf &&
        child.style.position !== 'absolute' &&
        child.style.display !== 'none',
    )
    .map((view) => {
      const [line] = holdsText(view.name) ? placedLines(view, device) : [];
      return {
        view,
        top: view.yoga.getComputedTop(),
        rise: line ? line.top + line.baseline : view.yoga.getComputedHeight(),
      };
    });
  const baseline = Math.min(...items.map(({ top }) => top)) + Math.max(...items.map(({ rise }) => rise));
  return items.map(({ view, rise }) => [
    view,
    { y: Math.round((baseline - rise) * device.scale) / device.scale },
  ]);
}

module.exports = {
  baselinePlaces,
  holdsText,
  isInput,
  isTextPiece,
  runOf,
  measureText,
  contentBoxOf,
  contentSizeOf,
  placedLines,
  spanAt,
  inlinePlaces,
};
