// react-native-svg: its views are written back into an SVG document, which the painter draws.

/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

/** Each view's element, and the props that are its attributes as they stand. @type {Record<string, string[] | undefined>} */
const ELEMENTS = {
  RNSVGGroup: ['g'],
  RNSVGDefs: ['defs'],
  RNSVGClipPath: ['clipPath'],
  RNSVGMask: ['mask'],
  RNSVGSymbol: ['symbol'],
  RNSVGPath: ['path', 'd'],
  RNSVGRect: ['rect', 'x', 'y', 'width', 'height', 'rx', 'ry'],
  RNSVGCircle: ['circle', 'cx', 'cy', 'r'],
  RNSVGEllipse: ['ellipse', 'cx', 'cy', 'rx', 'ry'],
  RNSVGLine: ['line', 'x1', 'y1', 'x2', 'y2'],
  RNSVGUse: ['use', 'x', 'y', 'width', 'height'],
  RNSVGText: ['text', 'x', 'y', 'dx', 'dy'],
  RNSVGTSpan: ['tspan', 'x', 'y', 'dx', 'dy'],
  RNSVGLinearGradient: ['linearGradient', 'x1', 'y1', 'x2', 'y2'],
  RNSVGRadialGradient: ['radialGradient', 'cx', 'cy', 'fx', 'fy'],
};
const UNDRAWN = [
  'Image',
  'Pattern',
  'Marker',
  'TextPath',
  'ForeignObject',
  'Filter',
  'FeBlend',
  'FeColorMatrix',
  'FeComposite',
  'FeFlood',
  'FeGaussianBlur',
  'FeMerge',
  'FeOffset',
];
/** Values that the library passes as their place in these lists. @type {Record<string, string[] | undefined>} */
const KEYWORDS = {
  fillRule: ['evenodd', 'nonzero'],
  strokeLinecap: ['butt', 'round', 'square'],
  strokeLinejoin: ['miter', 'round', 'bevel'],
};
const FITS = ['meet', 'slice'];

/** @param {unknown} text */
const escaped = (text) => String(text).replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {unknown} colour Processed. */
function cssColour(colour) {
  if (typeof colour !== 'number') return typeof colour === 'string' ? colour : undefined;
  return `rgba(${(colour >> 16) & 255},${(colour >> 8) & 255},${colour & 255},${(colour >>> 24) / 255})`;
}

/** @param {Props | null | undefined} brush */
function paintOf(brush) {
  if (brush == null) return 'none';
  return brush.brushRef ? `url(#${brush.brushRef})` : (cssColour(brush.payload ?? brush) ?? 'currentColor');
}

/** @param {string} tag @param {Props} attributes */
function element(tag, attributes, content = '') {
  const written = Object.entries(attributes)
    .map(([name, value]) => [name, Array.isArray(value) ? value.join(' ') : value])
    .filter(([, value]) => value != null && value !== '')
    .map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${tag}${written.join('')}>${content}</${tag}>`;
}

/** What the app set on this element; the rest is inherited. @param {Props} props */
function presentationOf(props) {
  const entries = (props.propList ?? []).map((/** @type {string} */ name) => [
    name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    name === 'fill' || name === 'stroke'
      ? paintOf(props[name])
      : (KEYWORDS[name]?.[props[name]] ?? props[name]),
  ]);
  const { fontSize, fontFamily, fontWeight, textAnchor } = props.font ?? {};
  const font = {
    'font-size': fontSize,
    'font-family': fontFamily,
    'font-weight': fontWeight,
    'text-anchor': textAnchor,
  };
  return {
    ...Object.fromEntries(entries),
    ...font,
    opacity: props.opacity,
    color: cssColour(props.color),
    display: props.display,
  };
}

/** @param {Props} props */
function viewBoxOf({ minX, minY, vbWidth, vbHeight, align, meetOrSlice }) {
  if (!vbWidth) return {};
  const fit = FITS[meetOrSlice ?? 0];
  return {
    viewBox: [minX ?? 0, minY ?? 0, vbWidth, vbHeight],
    preserveAspectRatio: fit && align !== 'none' ? `${align} ${fit}` : 'none',
  };
}

/** @param {number[]} gradient Offsets and colours by turns. */
const stopsOf = (gradient) =>
  gradient
    .map((offset, at) =>
      at % 2 ? '' : element('stop', { offset, 'stop-color': cssColour(gradient[at + 1]) }),
    )
    .join('');

/** @param {View} view @returns {string} */
function markupOf({ name, props, children }) {
  const [tag, ...own] = ELEMENTS[name] ?? [];
  if (!tag) return '';
  const matrix = props.matrix ?? props.gradientTransform;
  const reference = (/** @type {string} */ id) => id && `url(#${id})`;
  const attributes = {
    ...Object.fromEntries(own.map((each) => [each, props[each]])),
    ...presentationOf(props),
    ...viewBoxOf(props),
    ...(tag === 'radialGradient' && { r: props.rx }),
    id: props.name,
    'xlink:href': props.href && `#${props.href}`,
    'clip-path': reference(props.clipPath),
    mask: reference(props.mask),
    gradientUnits: props.gradientUnits === 1 ? 'userSpaceOnUse' : undefined,
    [props.gradient ? 'gradientTransform' : 'transform']: matrix && `matrix(${matrix.join(' ')})`,
  };
  const content = props.gradient
    ? stopsOf(props.gradient)
    : escaped(props.content ?? '') + children.map(markupOf).join('');
  return element(tag, attributes, content);
}

/** @type {StandIn} */
module.exports = () => {
  /** @type {ViewStandIn} */
  const svg = {
    shownChildren: () => [],
    draw({ props, frame, children }) {
      const attributes = {
        xmlns: 'http://www.w3.org/2000/svg',
        'xmlns:xlink': 'http://www.w3.org/1999/xlink',
        width: frame?.width,
        height: frame?.height,
        color: cssColour(props.color ?? props.tintColor),
        ...viewBoxOf(props),
      };
      return [{ svg: element('svg', attributes, children.map(markupOf).join('')) }];
    },
  };
  // Their widths and heights are in the picture's units, and no business of the layout.
  const part = { style: () => ({ position: 'absolute', width: 0, height: 0 }) };
  const parts = [...Object.keys(ELEMENTS), ...UNDRAWN.map((name) => `RNSVG${name}`)];
  return {
    views: {
      RNSVGSvgView: svg,
      RNSVGSvgViewAndroid: svg,
      ...Object.fromEntries(parts.map((name) => [name, part])),
    },
  };
};
