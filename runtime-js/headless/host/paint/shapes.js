// Draws the shapes with which a stand-in describes its view.

/** @import { Gradient, Painting, Shape } from '../../drawing' */
/** @import { Rect } from '../../types' */

const { skia } = require('../canvas');
const { imageNow } = require('../images');
const { cssColour, withStops } = require('./colours');
const { paintLabel } = require('./lettering');
const { outlineOf, pathOf } = require('./outlines');

// Of a picture that is made only to be drawn into another.
const LONGEST_SIDE = 4096;

/** Pixels to a point, where the context draws now. @param {any} context */
function densityOf(context) {
  const { a, b } = context.getTransform();
  return Math.hypot(a, b);
}

/** @param {number} points @param {number} density */
const pixels = (points, density) => Math.min(LONGEST_SIDE, Math.max(1, Math.ceil(points * density)));

/** The image's size in points. @param {string} mode @param {{ width: number, height: number }} own @param {Rect} box */
function fitted(mode, own, box) {
  if (mode === 'stretch') return box;
  const ratios = [box.width / own.width, box.height / own.height];
  const factors = { cover: Math.max(...ratios), contain: Math.min(...ratios), none: 1 };
  const factor = mode in factors ? factors[/** @type {'cover'} */ (mode)] : Math.min(1, ...ratios);
  return { width: own.width * factor, height: own.height * factor };
}

/** @param {any} image @param {string} colour */
function tinted(image, colour) {
  const canvas = skia.createCanvas(pixels(image.width, 1), pixels(image.height, 1));
  const context = canvas.getContext('2d');
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: colour });
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {any} context @param {Shape} shape @param {Rect} box @param {Painting} painting */
function paintImage(context, { image: source, resizeMode = 'cover', tint, blur }, box, painting) {
  const decoded = source && imageNow(source, painting);
  if (!decoded) return;
  const scale = source.scale ?? 1;
  const { width, height } = fitted(
    resizeMode,
    { width: decoded.width / scale, height: decoded.height / scale },
    box,
  );
  const colour = cssColour(tint, painting.scene.isDark);
  const image = colour ? tinted(decoded, colour) : decoded;
  context.beginPath();
  context.rect(0, 0, box.width, box.height);
  context.clip();
  context.imageSmoothingQuality = 'high';
  if (blur) context.filter = `blur(${(blur * densityOf(context)) / 2}px)`;
  if (resizeMode === 'repeat') {
    context.fillStyle = context.createPattern(image, 'repeat');
    context.scale(width / image.width, height / image.height);
    context.fillRect(0, 0, (box.width * image.width) / width, (box.height * image.height) / height);
  } else {
    const share = resizeMode === 'none' ? 0 : 0.5;
    context.drawImage(image, (box.width - width) * share, (box.height - height) * share, width, height);
  }
}

/** Skia makes pixels of a document as it reads it, so the document is told how many. @param {any} context @param {string} svg @param {Rect} box @param {Painting} painting */
function paintSvg(context, svg, { width, height }, painting) {
  const density = densityOf(context);
  const size = `width="${pixels(width, density)}" height="${pixels(height, density)}"`;
  const sized = svg.replace(/<svg\b[^>]*/, (tag) => {
    const viewBox = tag.includes('viewBox') ? '' : ` viewBox="0 0 ${width} ${height}"`;
    return tag.replace(/\s(width|height)=("[^"]*"|'[^']*')/g, '').replace('<svg', `<svg ${size}${viewBox}`);
  });
  const uri = `data:image/svg+xml;base64,${Buffer.from(sized).toString('base64')}`;
  const image = imageNow({ uri }, painting);
  if (image) context.drawImage(image, 0, 0, width, height);
}

/** @param {any} context @param {Shape} shape @param {Rect} box @param {boolean} isDark */
function paintFigure(context, { path, radius, fill, stroke, strokeWidth = 1 }, box, isDark) {
  const figure =
    path === undefined ? pathOf(outlineOf({ borderRadius: radius }, box)) : new skia.Path2D(path);
  const gradient = /** @type {Gradient} */ (fill);
  const inside = gradient?.colors
    ? withStops(
        context.createLinearGradient(gradient.from.x, gradient.from.y, gradient.to.x, gradient.to.y),
        gradient,
        isDark,
      )
    : cssColour(fill, isDark);
  if (inside) Object.assign(context, { fillStyle: inside }).fill(figure);
  const strokeStyle = cssColour(stroke, isDark);
  if (!strokeStyle) return;
  Object.assign(context, { strokeStyle, lineWidth: strokeWidth, lineCap: 'round', lineJoin: 'round' }).stroke(
    figure,
  );
}

/** @param {any} context @param {Shape[]} shapes @param {{ width: number, height: number }} size The view's. @param {Painting} painting */
function paintShapes(context, shapes, size, painting) {
  for (const shape of shapes) {
    const { width, height } = shape.box ?? size;
    const box = { x: 0, y: 0, width, height };
    context.save();
    context.translate(shape.box?.x ?? 0, shape.box?.y ?? 0);
    context.globalAlpha *= shape.opacity ?? 1;
    if (shape.text != null) paintLabel(context, shape.text, shape.style ?? {}, box, painting);
    else if (shape.image) paintImage(context, shape, box, painting);
    else if (shape.svg) paintSvg(context, shape.svg, box, painting);
    else paintFigure(context, shape, box, painting.scene.isDark);
    context.restore();
  }
}

module.exports = { paintShapes };
