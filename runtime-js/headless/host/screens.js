// The size of the screen, and what the system's bars cover of it.

/** @import { Device } from '../types' */

/** Upright. */
const SIZES = { ios: { width: 390, height: 844 }, android: { width: 412, height: 915 } };
const TABLET_WIDTH = 600;

/** Those of the Apple device that has such a shape. @param {number} width @param {number} height Both upright. @param {boolean} isOnSide */
function iosInsets(width, height, isOnSide) {
  if (width >= TABLET_WIDTH) return { top: 24, right: 0, bottom: 20, left: 0 };
  const hasNotch = height >= 2 * width;
  if (!hasNotch) return { top: isOnSide ? 0 : 20, right: 0, bottom: 0, left: 0 };
  return isOnSide ? { top: 0, right: 47, bottom: 21, left: 47 } : { top: 47, right: 0, bottom: 34, left: 0 };
}

/** @param {Device['platform']} platform @param {Device['orientation']} orientation @param {Device['upright']} upright */
function screenOf(platform, orientation = 'portrait', upright = SIZES[platform]) {
  const { width, height } = upright;
  const isOnSide = orientation.startsWith('landscape');
  return {
    orientation,
    upright,
    ...(isOnSide ? { width: height, height: width } : upright),
    insets:
      platform === 'ios' ? iosInsets(width, height, isOnSide) : { top: 24, right: 0, bottom: 24, left: 0 },
  };
}

module.exports = { screenOf };
