// ActivityIndicator.

/** @import { StandIn, ViewStandIn } from '../../types' */

const { spinnerShapes } = require('../spinner');

/** @type {StandIn} */
module.exports = ({ device }) => {
  /** @type {ViewStandIn} */
  const indicator = {
    draw({ props, frame }) {
      const isHidden =
        props.animating === false && (device.platform === 'android' || props.hidesWhenStopped !== false);
      if (isHidden || !frame) return [];
      const { width, height } = frame;
      return spinnerShapes(device, { x: width / 2, y: height / 2 }, Math.min(width, height), props.color);
    },
  };
  return {
    views: {
      RCTActivityIndicatorView: indicator,
      ActivityIndicatorView: indicator,
      AndroidProgressBar: indicator,
    },
  };
};
