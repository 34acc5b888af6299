// Paints one window's views.

/** @import { Painting } from '../../drawing' */
/** @import { HostView, Point, Props } from '../../types' */
/** @import { Visit } from './visible' */
/** @typedef {{ context: any, origin: Point }} Layer A canvas, and where its corner lies in the picture. */

const { invert, transformRect } = require('../../guest/transform');
const { skia } = require('../canvas');
const { holdsText } = require('../text');
const { paintBackground, paintBorders } = require('./boxes');
const { paintText } = require('./lettering');
const { borderWidthsOf, outlineOf, inset, pathOf } = require('./outlines');
const { paintShapes } = require('./shapes');
const { visibleViews, clipsChildren } = require('./visible');

/** The `filter` style in CSS. iOS has only two of its functions. @param {Props} props @param {Painting} painting */
function filterOf({ filter }, { run, scene }) {
  if (!Array.isArray(filter)) return '';
  const steps = filter.flatMap(Object.entries).map(([name, amount]) => {
    if (
      name === 'dropShadow' ||
      (run.device.platform === 'ios' && name !== 'brightness' && name !== 'opacity')
    )
      return '';
    if (name === 'blur') return `blur(${amount * scene.scale}px)`;
    return name === 'hueRotate' ? `hue-rotate(${amount}deg)` : `${name}(${amount})`;
  });
  return steps.join(' ').trim();
}

/** Whether the view and its children are first painted together, and then blended as one. @param {Props} props */
const needsLayer = ({ opacity, filter, mixBlendMode }) =>
  opacity < 1 || filter?.length > 0 || Boolean(mixBlendMode);

/** @param {Visit} visit @returns {Layer} */
function openLayer({ whole }) {
  const { x = 0, y = 0, width = 0, height = 0 } = whole ?? {};
  const context = skia.createCanvas(Math.ceil(width) + 1, Math.ceil(height) + 1).getContext('2d');
  return { context, origin: { x: Math.floor(x), y: Math.floor(y) } };
}

/** @param {Layer} layer @param {Layer} below @param {Props} props @param {Painting} painting */
function blendLayer(layer, { context, origin }, props, painting) {
  context.save();
  context.resetTransform();
  context.globalAlpha = Math.min(1, props.opacity ?? 1);
  context.filter = filterOf(props, painting) || 'none';
  if (props.mixBlendMode) context.globalCompositeOperation = props.mixBlendMode;
  context.drawImage(layer.context.canvas, layer.origin.x - origin.x, layer.origin.y - origin.y);
  context.restore();
}

/** All that lies under the view's children. It leaves their clip in force. @param {Layer} layer @param {Visit} visit @param {Painting} painting */
function enter({ context, origin }, { view, matrix, own }, painting) {
  const { props, frame } = view;
  const [a, b, c, d, e, f] = matrix;
  context.save();
  context.setTransform(a, b, c, d, e - origin.x, f - origin.y);
  if (!frame) return;
  const outline = outlineOf(props, frame);
  if (own) {
    paintBackground(context, props, outline, painting);
    paintDrawing(context, view, 0, painting);
    if (holdsText(view.name)) paintText(context, view, transformRect(invert(matrix), own), painting);
    paintBorders(context, props, outline, painting);
  }
  if (clipsChildren(view)) context.clip(pathOf(inset(outline, borderWidthsOf(props))));
}

/** @param {any} context @param {HostView} view @param {0 | 1} level Under the children, or over them. @param {Painting} painting */
function paintDrawing(context, view, level, painting) {
  const shapes = painting.scene.drawings[view.tag]?.[level];
  if (!shapes?.length || !view.frame) return;
  const outline = outlineOf(view.props, view.frame);
  context.save();
  if (outline.radii.some(({ x }) => x > 0)) context.clip(pathOf(outline));
  paintShapes(context, shapes, view.frame, painting);
  context.restore();
}

/** @param {any} context @param {HostView} window @param {Painting} painting */
function paintWindow(context, window, painting) {
  const { width, height } = context.canvas;
  /** @type {Layer[]} */
  const layers = [{ context, origin: { x: 0, y: 0 } }];
  const top = () => layers[layers.length - 1];
  /** @type {Set<Visit>} */
  const open = new Set();
  for (const visit of visibleViews(window, { x: 0, y: 0, width, height }, painting)) {
    const { view } = visit;
    if (!open.delete(visit)) {
      open.add(visit);
      if (needsLayer(view.props)) layers.push(openLayer(visit));
      enter(top(), visit, painting);
      continue;
    }
    const layer = top();
    paintDrawing(layer.context, view, 1, painting);
    layer.context.restore();
    if (!needsLayer(view.props)) continue;
    layers.pop();
    blendLayer(layer, top(), view.props, painting);
  }
}

module.exports = { paintWindow };
