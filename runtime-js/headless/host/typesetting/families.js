// Which font file stands behind a fontFamily.

/** @import { Device } from '../../types' */

const fs = require('node:fs');
const path = require('node:path');
const { skia } = require('../canvas');
const { options, requirePackage } = require('../options');

// Both come with the host, so that a layout is the same on every machine. Apple's own font is not free.
const SYSTEM_FONTS = { ios: 'Inter', android: 'Roboto' };
const WEIGHTS = [
  'Thin',
  'ExtraLight',
  'Light',
  'Regular',
  'Medium',
  'SemiBold',
  'Bold',
  'ExtraBold',
  'Black',
];
const ANDROID_WEIGHTS = new Map(Object.entries({ thin: 100, light: 300, medium: 500, black: 900 }));
const SYSTEM_NAMES = /^(system(-ui)?|normal|sans-serif.*|roboto|ui-(sans-serif|rounded)|\.?sf.?(pro|ui).*)$/i;
const MONOSPACE_NAMES = /^((ui-)?monospace|menlo|monaco|courier.*|sf.?mono.*)$/i;
const SERIF_NAMES = /^((ui-)?serif|georgia|times.*)$/i;
// Where an app that is not Expo's keeps the fonts that its native projects link.
const FONT_FOLDERS = [
  'android/app/src/main/assets/fonts',
  'assets/fonts',
  'src/assets/fonts',
  'node_modules/react-native-vector-icons/Fonts',
];

/** The names of fonts that came from files. @type {Set<string>} */
const registered = new Set();
/** @type {Set<string> | undefined} */
let installed;

/** @param {string} family @param {Buffer} bytes */
function registerFont(family, bytes) {
  if (!skia.GlobalFonts.register(bytes, `app ${family}`)) throw new Error(`${family} is not a font file.`);
  registered.add(`app ${family}`);
}

/** Each face is loaded when text first needs it. @param {Device['platform']} platform @param {number} weight @param {boolean} isItalic */
function systemFace(platform, weight, isItalic) {
  const name = SYSTEM_FONTS[platform];
  const face = `${weight}${WEIGHTS[weight / 100 - 1]}${isItalic ? '_Italic' : ''}`;
  const family = `${name}_${face}`;
  if (!registered.has(family)) {
    const file = requirePackage.resolve(`@expo-google-fonts/${name.toLowerCase()}/${face}/${family}.ttf`);
    skia.GlobalFonts.registerFromPath(file, family, {
      weight: `${weight}`,
      style: isItalic ? 'italic' : 'normal',
    });
    registered.add(family);
  }
  return family;
}

/** @param {string} family */
function isAppFont(family) {
  if (registered.has(`app ${family}`)) return true;
  const files = FONT_FOLDERS.flatMap((folder) =>
    ['ttf', 'otf'].map((ending) => path.join(options.appDir, folder, `${path.basename(family)}.${ending}`)),
  );
  const file = files.find((each) => fs.existsSync(each));
  if (file && skia.GlobalFonts.registerFromPath(file, `app ${family}`)) registered.add(`app ${family}`);
  return registered.has(`app ${family}`);
}

/** @param {string} family */
function isInstalled(family) {
  installed ??= new Set(skia.GlobalFonts.families.map((/** @type {any} */ each) => each.family));
  return installed.has(family);
}

/**
 * `list` is a CSS font list. `lacks` names a font that was asked for and is not there.
 * @param {Device['platform']} platform @param {string} family @param {number} weight @param {boolean} isItalic
 * @returns {{ list: string, weight: number, isSystem: boolean, lacks?: string }}
 */
function findFamily(platform, family, weight, isItalic) {
  const isDefault = family === '' || SYSTEM_NAMES.test(family);
  const shown = (isDefault && weight === 400 && ANDROID_WEIGHTS.get(family.split('-')[2])) || weight;
  const fallback = `"${systemFace(platform, shown, isItalic)}"`;
  const other = (/** @type {string} */ name) => ({ list: `${name}, ${fallback}`, weight, isSystem: false });
  if (family !== '' && isAppFont(family)) return other(JSON.stringify(`app ${family}`));
  if (isDefault) return { list: fallback, weight: shown, isSystem: true };
  if (MONOSPACE_NAMES.test(family)) return other('Menlo, "Liberation Mono", monospace');
  if (SERIF_NAMES.test(family)) return other('Georgia, "Liberation Serif", serif');
  if (isInstalled(family)) return other(JSON.stringify(family));
  return { list: fallback, weight, isSystem: true, lacks: family };
}

module.exports = { registerFont, findFamily };
