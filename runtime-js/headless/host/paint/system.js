// What the system draws over an app: the keyboard, the status bar and the home indicator.

/** @import { Painting, Shape } from '../../drawing' */
/** @import { Rect } from '../../types' */

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const KEYS_ACROSS = 10;
const BATTERY = 'M2 0h17a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H2a2 2 0 0 1-2-2V2a2 2 0 0 1 2-2zM22 3.5h1.5v4H22z';

/** @param {Rect} area @param {Painting} painting @returns {Shape[]} */
function keyboardShapes(area, { run, scene: { isDark } }) {
  const { insets } = run.device;
  const pitch = (area.width - insets.left - insets.right) / KEYS_ACROSS;
  // One row is for suggestions, and one for the space bar.
  const rowHeight = (area.height - insets.bottom) / (KEY_ROWS.length + 2);
  const style = {
    color: isDark ? '#fff' : '#000',
    fontSize: Math.min(20, rowHeight / 2),
    textAlign: 'center',
  };

  /** @param {string} text @param {number} row @param {number} column @param {number} span @returns {Shape[]} */
  function key(text, row, column, span) {
    const x = insets.left + column * pitch + 3;
    const box = { x, y: area.y + (row + 0.8) * rowHeight, width: span * pitch - 6, height: rowHeight * 0.78 };
    return [
      { box, radius: 5, fill: isDark ? '#6b6b6d' : '#fff' },
      { box, text, style },
    ];
  }

  const letters = KEY_ROWS.flatMap((row, index) =>
    [...row].flatMap((letter, at) => key(letter, index, at + (KEYS_ACROSS - row.length) / 2, 1)),
  );
  return [
    { box: area, fill: isDark ? '#2b2b2d' : '#d1d4da' },
    ...letters,
    ...key('', KEY_ROWS.length, 2.5, 5),
  ];
}

/** Black or white, whichever shows on what is painted at a point. @param {any} context @param {number} x @param {number} y @param {number} scale */
function contrastAt(context, x, y, scale) {
  const [red, green, blue] = context.getImageData(Math.floor(x * scale), Math.floor(y * scale), 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? '#000' : '#fff';
}

/** The clock stands still, so that two pictures of one screen are equal. @param {any} context @param {Painting} painting @returns {Shape[]} */
function barShapes(context, { run, scene }) {
  const { width, height, insets, platform } = run.device;
  /** @type {Shape[]} */
  const shapes = [];
  if (insets.top > 0 && !scene.statusBar?.hidden) {
    const chosen = { 'light-content': '#fff', 'dark-content': '#000' }[scene.statusBar?.style ?? ''];
    const color = chosen ?? contrastAt(context, width / 2, insets.top / 2, scene.scale);
    const isTall = platform === 'ios' && insets.top > 40;
    const [margin, fontSize] = isTall ? [36, 16] : [16, 13];
    shapes.push(
      {
        box: { x: margin, y: 0, width: 60, height: insets.top },
        text: '9:41',
        style: { color, fontSize, fontWeight: 600 },
      },
      {
        box: { x: width - margin - 23, y: insets.top / 2 - 5.5, width: 23, height: 11 },
        path: BATTERY,
        fill: color,
      },
    );
  }
  if (insets.bottom > 0) {
    const box = { x: width / 2 - 60, y: height - 13, width: 120, height: 5 };
    shapes.push({ box, radius: 2.5, fill: contrastAt(context, width / 2, box.y, scene.scale) });
  }
  return shapes;
}

module.exports = { keyboardShapes, barShapes };
