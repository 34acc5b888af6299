// The screen, and what is needed to paint it: images, fonts and lines of text.

/** @import { Service } from '../../types' */

const { download, loadImage, forgetImages } = require('../images');
const { screenOf } = require('../screens');
const { contentSizeOf, placedLines, spanAt } = require('../text');
const { registerFont } = require('../typesetting/families');
const { forgetFonts } = require('../typesetting/fonts');

/** @type {Service} */
module.exports = (run) => {
  const { device, tree } = run;
  run.signal.addEventListener('abort', forgetImages);
  return {
    methods: {
      changeDevice({
        orientation = device.orientation,
        upright = device.upright,
        colorScheme = device.colorScheme,
      }) {
        return Object.assign(device, screenOf(device.platform, orientation, upright), { colorScheme });
      },
      takePicture: (scene) => require('../paint/picture').takePicture(run, scene),
      loadImage: (source) => loadImage(run, source).then(({ width, height }) => ({ width, height })),
      async registerFont(family, uri) {
        registerFont(family, await download(run, { uri }));
        forgetFonts();
        if (!run.signal.aborted) run.send('frames', tree.remeasureText());
      },
      textContentSize(tag) {
        const view = tree.views.get(tag);
        return view && contentSizeOf(view, device);
      },
      spanAt(tag, point) {
        const view = tree.views.get(tag);
        return view && spanAt(view, point, device);
      },
      /** As onTextLayout reports them. */
      textLines(tag) {
        const view = tree.views.get(tag);
        return (view ? placedLines(view, device) : []).map(({ spans, x, top, width, height, baseline }) => ({
          text: spans.map((span) => span.text).join(''),
          x,
          y: top,
          width,
          height,
          ascender: baseline,
          descender: height - baseline,
        }));
      },
    },
  };
};
