// Skia, through @napi-rs/canvas. Layout measures with the library that paints.

const { requirePackage } = require('./options');

/** @type {any} */
const skia = requirePackage('@napi-rs/canvas');

module.exports = { skia };
