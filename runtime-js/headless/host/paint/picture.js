// A picture of the whole screen.

/** @import { Painting, Scene } from '../../drawing' */
/** @import { Run } from '../../types' */

const { setTimeout: sleep } = require('node:timers/promises');
const { skia } = require('../canvas');
const { alertShapes } = require('./alert');
const { paintShapes } = require('./shapes');
const { keyboardShapes, barShapes } = require('./system');
const { paintWindow } = require('./views');

const IMAGE_WAIT_MS = 3000;
const MOST_PIXELS = 50_000_000;
const SHOWN_NOTES = 5;
const SHOWN_LETTERS = 8;
/** What shows where the app paints nothing: light, then dark. */
const WINDOW_COLOURS = { ios: ['#fff', '#000'], android: ['#fafafa', '#303030'] };

/** @param {Run} run @param {Scene} scene */
function paint(run, scene) {
  const { device, tree } = run;
  /** @type {Painting} */
  const painting = { run, scene, awaited: [], notes: new Set(scene.notes), unknownLetters: new Set() };
  const canvas = skia.createCanvas(
    Math.round(device.width * scene.scale),
    Math.round(device.height * scene.scale),
  );
  const context = canvas.getContext('2d');
  context.fillStyle = WINDOW_COLOURS[device.platform][Number(scene.isDark)];
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const tag of scene.windows) {
    const window = tree.views.get(tag);
    if (window) paintWindow(context, window, painting);
  }
  context.scale(scene.scale, scene.scale);
  if (scene.keyboard) paintShapes(context, keyboardShapes(scene.keyboard, painting), device, painting);
  if (scene.alert) paintShapes(context, alertShapes(scene.alert, painting), device, painting);
  if (scene.systemBars) paintShapes(context, barShapes(context, painting), device, painting);
  return { canvas, painting };
}

/** Where the picture is not what a device would show. @param {Painting} painting */
function notesOf({ notes, unknownLetters, awaited }) {
  const all = [...notes];
  if (awaited.length > 0) all.unshift(`Images that are still loading are left out: ${awaited.length}.`);
  if (unknownLetters.size > 0) {
    all.unshift(
      `This machine has no font for ${[...unknownLetters].slice(0, SHOWN_LETTERS).join(' ')}, so boxes are drawn. ` +
        'On Debian, fonts-noto-cjk has Hangul, Chinese and Japanese, and fonts-noto-color-emoji has emoji.',
    );
  }
  return all.length > SHOWN_NOTES
    ? [...all.slice(0, SHOWN_NOTES), `And ${all.length - SHOWN_NOTES} more.`]
    : all;
}

/** @param {Run} run @param {Scene} scene */
async function takePicture(run, scene) {
  const { width, height } = run.device;
  if (!(scene.scale > 0 && width * height * scene.scale ** 2 <= MOST_PIXELS)) {
    throw new Error(`A picture has at most ${MOST_PIXELS / 1e6} million pixels. Choose a smaller scale.`);
  }
  let { canvas, painting } = paint(run, scene);
  // Only painting tells which images are on screen, and no other is fetched.
  if (painting.awaited.length > 0) {
    await Promise.race([Promise.allSettled(painting.awaited), sleep(IMAGE_WAIT_MS, null, { ref: false })]);
    ({ canvas, painting } = paint(run, scene));
  }
  return { png: (await canvas.encode('png')).toString('base64'), notes: notesOf(painting) };
}

module.exports = { takePicture };
