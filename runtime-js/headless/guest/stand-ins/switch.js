// Switch. It is the native control, not the responder system, that flips it.

/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ raise, setState }) => {
  const setValue = (/** @type {View} */ view, /** @type {unknown} */ value) =>
    setState(view, { value: !!value });

  /** @param {Props} size @returns {ViewStandIn} */
  const sized = (size) => ({
    style: ({ props }) => ({ width: props.width ?? size.width, height: props.height ?? size.height }),
    mounted: (view) => setValue(view, view.props.value ?? view.props.on),
    updated: (view) => setValue(view, view.props.value ?? view.props.on),
    tapped(view) {
      if (view.props.disabled || view.props.enabled === false) return;
      setValue(view, !view.state.value);
      raise(view, 'topChange', { value: view.state.value });
    },
    commands: { setValue, setNativeValue: setValue },
  });

  const ios = sized({ width: 51, height: 31 });
  return { views: { RCTSwitch: ios, Switch: ios, AndroidSwitch: sized({ width: 47, height: 27 }) } };
};
