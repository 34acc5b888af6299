// Image. A picture is fetched when the app listens for it, or when a screenshot shows it.

/** @import { ImageSource } from '../../drawing' */
/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

const LISTENERS = ['onLoadStart', 'onLoad', 'onError', 'onLoadEnd', 'shouldNotifyLoadEvents'];

/** Of several sizes, the last. @param {Props} props @returns {ImageSource | null} */
function sourceOf({ source, src, headers }) {
  const chosen = [source ?? src].flat().pop();
  return chosen?.uri ? { uri: chosen.uri, scale: chosen.scale, headers: chosen.headers ?? headers } : null;
}

/** @type {StandIn} */
module.exports = ({ device, inert, raise, request }) => {
  /** @param {View} view @param {Props} [previous] */
  function load(view, previous = {}) {
    const source = sourceOf(view.props);
    if (!source || source.uri === sourceOf(previous)?.uri || !LISTENERS.some((name) => view.props[name]))
      return;
    /** @param {string} type @param {Props} payload */
    function end(type, payload) {
      if (sourceOf(view.props)?.uri !== source?.uri) return;
      raise(view, type, payload);
      raise(view, 'topLoadEnd');
    }
    raise(view, 'topLoadStart');
    request('loadImage', source).then(
      (size) => end('topLoad', { source: { ...size, uri: source.uri } }),
      (error) => end('topError', { error: `The image did not load: ${error.message}` }),
    );
  }

  /** @type {ViewStandIn} */
  const image = {
    mounted: load,
    updated: load,
    draw({ props }) {
      const source = sourceOf(props);
      return source
        ? [{ image: source, resizeMode: props.resizeMode, tint: props.tintColor, blur: props.blurRadius }]
        : [];
    },
  };

  const sizeOf = (/** @type {string} */ uri, /** @type {Props} */ headers) =>
    request('loadImage', { uri, headers });
  const prefetch = (/** @type {string} */ uri) => sizeOf(uri, {}).then(() => true);
  return {
    views: { RCTImageView: image, RCTTextInlineImage: image },
    modules: {
      ImageLoader: {
        getSize: (/** @type {string} */ uri) =>
          sizeOf(uri, {}).then((size) => (device.platform === 'ios' ? [size.width, size.height] : size)),
        getSizeWithHeaders: sizeOf,
        prefetchImage: prefetch,
        prefetchImageWithMetadata: prefetch,
        queryCache: () => Promise.resolve({}),
        ...inert('abortRequest'),
      },
    },
  };
};
