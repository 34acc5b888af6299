// What Expo draws: expo-image, expo-font (and so vector icons), gradients, symbols and glass.

/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

/** @type {Record<string, string>} */
const RESIZE_MODES = { fill: 'stretch', none: 'center' };
// Pictures that the native side makes up from their name.
const GENERATED = /^(blurhash|thumbhash|sf):/;

/** @param {Props} props */
function sourceOf({ source }) {
  const chosen = [source].flat().pop();
  return chosen?.uri && !GENERATED.test(chosen.uri)
    ? { uri: chosen.uri, headers: chosen.headers, scale: chosen.scale }
    : null;
}

/** @type {StandIn} */
module.exports = ({ inert, later, raise, request }) => {
  /** @param {View} view @param {Props} [previous] */
  function load(view, previous = {}) {
    const source = sourceOf(view.props);
    if (!source || source.uri === sourceOf(previous)?.uri) return;
    /** @param {string} type @param {Props} [payload] */
    const tell = (type, payload) =>
      void (sourceOf(view.props)?.uri === source.uri && raise(view, type, payload));
    tell('topLoadStart');
    request('loadImage', source).then(
      (size) => {
        tell('topLoad', { cacheType: 'none', source: { ...size, url: source.uri, mediaType: null } });
        tell('topDisplay');
      },
      (error) => tell('topError', { error: `The image did not load: ${error.message}` }),
    );
  }

  /** @type {ViewStandIn} */
  const image = {
    expoProps: [
      'source',
      'contentFit',
      'tintColor',
      'blurRadius',
      'onLoadStart',
      'onLoad',
      'onError',
      'onDisplay',
    ],
    mounted: load,
    updated: load,
    draw({ props }) {
      const source = sourceOf(props);
      const resizeMode = RESIZE_MODES[props.contentFit] ?? props.contentFit;
      return source ? [{ image: source, resizeMode, tint: props.tintColor, blur: props.blurRadius }] : [];
    },
  };

  /** @type {ViewStandIn} */
  const gradient = {
    expoProps: ['colors', 'locations', 'startPoint', 'endPoint'],
    draw({ props, frame }) {
      const { colors, locations, startPoint = [0.5, 0], endPoint = [0.5, 1] } = props;
      const [from, to] = [startPoint, endPoint].map(([x, y]) => ({
        x: x * (frame?.width ?? 0),
        y: y * (frame?.height ?? 0),
      }));
      return [{ fill: { colors, locations, from, to }, radius: props.borderRadius }];
    },
  };

  /** Apple's symbols come only with its systems, so an outline holds the place. @type {ViewStandIn} */
  const symbol = {
    expoProps: ['name', 'tint', 'tintColor'],
    draw({ props, frame }) {
      const side = Math.min(frame?.width ?? 0, frame?.height ?? 0);
      const box = { x: side * 0.15, y: side * 0.15, width: side * 0.7, height: side * 0.7 };
      return [
        { box, stroke: props.tint ?? props.tintColor ?? '#007aff', strokeWidth: side / 12, radius: side / 5 },
      ];
    },
  };

  /** @type {Set<string>} */
  const fonts = new Set();
  const loads = (/** @type {string} */ uri, /** @type {Props} */ headers) =>
    request('loadImage', { uri, headers });
  const done = later(() => {});
  return {
    views: {
      ViewManagerAdapter_ExpoImage: image,
      ViewManagerAdapter_ExpoLinearGradient: gradient,
      ViewManagerAdapter_SymbolModule: symbol,
      ViewManagerAdapter_ExpoBlurView: {},
      ViewManagerAdapter_ExpoBlur_ExpoBlurView: {},
      ViewManagerAdapter_ExpoGlassEffect_GlassView: {},
      ViewManagerAdapter_ExpoGlassEffect_GlassContainer: {},
    },
    modules: {
      ExpoImage: {
        ...inert('configureCache'),
        Image: class {},
        ViewPrototypes: { ExpoImage: { startAnimating: done, stopAnimating: done } },
        prefetch: (
          /** @type {string[]} */ uris,
          /** @type {string} */ _policy,
          /** @type {Props} */ headers,
        ) =>
          Promise.all(uris.map((uri) => loads(uri, headers))).then(
            () => true,
            () => false,
          ),
        clearMemoryCache: later(() => true),
        clearDiskCache: later(() => true),
        getCachePathAsync: later(() => null),
      },
      ExpoFontLoader: {
        getLoadedFonts: () => [...fonts],
        loadAsync: (/** @type {string} */ family, /** @type {string} */ uri) =>
          request('registerFont', family, uri).then(() => void fonts.add(family)),
      },
      ExpoFontUtils: null,
      RNVectorIconsManager: null,
      RNVectorIconsModule: null,
      ExpoGlassEffect: { isLiquidGlassAvailable: false, isGlassEffectAPIAvailable: false },
    },
  };
};
