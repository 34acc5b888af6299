// Image. No picture is decoded for layout, so it never reports that it has loaded.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ inert, reportMissing }) => {
  const refuse = (/** @type {string} */ method) => () => {
    reportMissing(`ImageLoader.${method}`);
    return Promise.reject(new Error(`rnmcp headless has no stand-in for ImageLoader.${method}.`));
  };
  const cacheNothing = () => Promise.resolve(false);
  return {
    modules: {
      ImageLoader: {
        getSize: refuse('getSize'),
        getSizeWithHeaders: refuse('getSizeWithHeaders'),
        prefetchImage: cacheNothing,
        prefetchImageWithMetadata: cacheNothing,
        queryCache: () => Promise.resolve({}),
        ...inert('abortRequest'),
      },
    },
  };
};
