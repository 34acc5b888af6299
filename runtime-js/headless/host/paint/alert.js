// Alert's dialog, in the look of each platform.

/** @import { AlertLook, Painting, Shape } from '../../drawing' */
/** @import { Props } from '../../types' */

const { setLabel } = require('./lettering');

const IOS = { width: 270, padding: 16, row: 44, radius: 14 };
const ANDROID = { widest: 340, padding: 24, row: 52, radius: 4 };

/** A dialog that grows downwards, from its own corner. @param {number} width @param {number} padding @param {Painting} painting */
function column(width, padding, painting) {
  /** @type {Shape[]} */
  const shapes = [];
  const dialog = {
    shapes,
    width,
    height: 0,
    /** @param {string | undefined} text @param {Props} style @param {number} gap Above it. */
    write(text, style, gap) {
      if (!text) return;
      const inner = width - 2 * padding;
      const { height } = setLabel(text, style, inner, painting);
      shapes.push({ text, style, box: { x: padding, y: dialog.height + gap, width: inner, height } });
      dialog.height += gap + height;
    },
  };
  return dialog;
}

/** @param {AlertLook} alert @param {Painting} painting */
function iosDialog({ title, message, input, buttons }, painting) {
  const { width, padding, row } = IOS;
  const named = (/** @type {string} */ name) => ({ semantic: [name] });
  const dialog = column(width, padding, painting);
  const { shapes } = dialog;
  const centred = { color: named('label'), textAlign: 'center', numberOfLines: 16 };
  dialog.height = padding;
  dialog.write(title, { ...centred, fontSize: 17, fontWeight: 600 }, 3);
  dialog.write(message, { ...centred, fontSize: 13 }, 4);
  if (input !== undefined) {
    const box = { x: padding, y: dialog.height + 14, width: width - 2 * padding, height: 30 };
    shapes.push({
      box,
      radius: 7,
      fill: named('systemBackground'),
      stroke: named('separator'),
      strokeWidth: 0.5,
    });
    dialog.write(
      input || ' ',
      { color: named('label'), fontSize: 13, lineHeight: 30, numberOfLines: 1, textAlign: 'center' },
      14,
    );
  }
  dialog.height += 20;
  const isRow = buttons.length === 2;
  // UIKit puts the cancel button on the left of two, and under more.
  const rank = (/** @type {{ style?: string }} */ { style }) => (style === 'cancel' ? (isRow ? -1 : 1) : 0);
  buttons
    .toSorted((one, other) => rank(one) - rank(other))
    .forEach(({ text, style }, index) => {
      const isBeside = isRow && index === 1;
      if (!isBeside) dialog.height += row;
      const box = {
        x: isBeside ? width / 2 : 0,
        y: dialog.height - row,
        width: isRow ? width / 2 : width,
        height: row,
      };
      const color = named(style === 'destructive' ? 'systemRed' : 'systemBlue');
      shapes.push(
        { box: isBeside ? { ...box, width: 0.5 } : { ...box, width, height: 0.5 }, fill: named('separator') },
        {
          box,
          text,
          style: {
            ...centred,
            color,
            fontSize: 17,
            fontWeight: style === 'cancel' ? 600 : 400,
            numberOfLines: 1,
          },
        },
      );
    });
  return {
    ...dialog,
    radius: IOS.radius,
    fill: painting.scene.isDark ? '#2c2c2e' : '#f2f2f2',
    shade: '#0003',
  };
}

/** @param {AlertLook} alert @param {Painting} painting */
function androidDialog({ title, message, buttons }, painting) {
  const { padding, row } = ANDROID;
  const { isDark } = painting.scene;
  const width = Math.min(ANDROID.widest, painting.run.device.width - 2 * padding);
  const dialog = column(width, padding, painting);
  const color = isDark ? '#fff' : '#000000de';
  dialog.height = 12;
  dialog.write(title, { color, fontSize: 20, fontWeight: 500, numberOfLines: 2 }, 10);
  dialog.write(message, { color, fontSize: 16, numberOfLines: 16 }, 10);
  dialog.height += 14 + row;
  const style = {
    color: isDark ? '#80cbc4' : '#008577',
    fontWeight: 500,
    textAlign: 'center',
    textTransform: 'uppercase',
    numberOfLines: 1,
  };
  let right = width - 12;
  for (const { text } of buttons.toReversed()) {
    const wanted = Math.max(64, setLabel(text, style, Infinity, painting).width + 24);
    const room = Math.min(wanted, (width - 24) / buttons.length);
    right -= room;
    dialog.shapes.push({
      text,
      style,
      box: { x: right, y: dialog.height - row - 4, width: room, height: row },
    });
  }
  return { ...dialog, radius: ANDROID.radius, fill: isDark ? '#424242' : '#fff', shade: '#0009' };
}

/** In the screen's points. @param {AlertLook} alert @param {Painting} painting @returns {Shape[]} */
function alertShapes(alert, painting) {
  const { device } = painting.run;
  const { shapes, width, height, radius, fill, shade } = (
    device.platform === 'ios' ? iosDialog : androidDialog
  )(alert, painting);
  const [x, y] = [Math.round((device.width - width) / 2), Math.round((device.height - height) / 2)];
  return [
    { fill: shade },
    { box: { x, y, width, height }, radius, fill },
    ...shapes.map((shape) => ({
      ...shape,
      box: shape.box && { ...shape.box, x: shape.box.x + x, y: shape.box.y + y },
    })),
  ];
}

module.exports = { alertShapes };
