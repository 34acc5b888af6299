// Modal: a window of its own, as large as the screen.

/** @import { StandIn, ViewStandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, raise }) => {
  // On iOS a modal that is no longer visible stays mounted until the native side reports its dismissal.
  const isShown = (/** @type {{ visible?: boolean }} */ props) =>
    device.platform !== 'ios' || props.visible !== false;

  /** @type {ViewStandIn} */
  const modal = {
    isWindow: true,
    style: () => ({ position: 'absolute', left: 0, top: 0, width: device.width, height: device.height }),
    mounted: (view) => void (isShown(view.props) && raise(view, 'topShow')),
    updated(view, previous) {
      if (isShown(view.props) !== isShown(previous))
        raise(view, isShown(previous) ? 'topDismiss' : 'topShow');
    },
  };
  return { views: { RCTModalHostView: modal, ModalHostView: modal }, modules: { ModalManager: null } };
};
