// Switch. It is the native control, not the responder system, that flips it.

/** @import { Shape } from '../../drawing' */
/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

/** @param {View} view @returns {Shape[]} */
function iosLook({ props, state: { value } }) {
  const opacity = props.disabled ? 0.5 : 1;
  const fill = value
    ? (props.onTintColor ?? { semantic: ['systemGreen'] })
    : (props.tintColor ?? { semantic: ['systemFill'] });
  const thumb = { x: value ? 22 : 2, y: 2, width: 27, height: 27 };
  return [
    { box: { x: 0, y: 0, width: 51, height: 31 }, radius: 16, fill, opacity },
    { box: thumb, radius: 14, fill: props.thumbTintColor ?? '#fff', stroke: '#0000001a', opacity },
  ];
}

/** @param {View} view @returns {Shape[]} */
function androidLook({ props, state: { value } }) {
  const opacity = props.enabled === false ? 0.5 : 1;
  const track = (value ? props.trackColorForTrue : props.trackColorForFalse) ?? props.trackTintColor;
  const fill = props.thumbTintColor ?? (value ? '#008577' : '#ececec');
  return [
    {
      box: { x: 6.5, y: 6.5, width: 34, height: 14 },
      radius: 7,
      fill: track ?? (value ? '#00857766' : '#8888'),
      opacity,
    },
    {
      box: { x: value ? 23.5 : 3.5, y: 3.5, width: 20, height: 20 },
      radius: 10,
      fill,
      stroke: '#0003',
      opacity,
    },
  ];
}

/** @type {StandIn} */
module.exports = ({ device, raise, setState }) => {
  const setValue = (/** @type {View} */ view, /** @type {unknown} */ value) =>
    setState(view, { value: !!value });

  /** @param {Props} size @returns {ViewStandIn} */
  const sized = (size) => ({
    style: ({ props }) => ({ width: props.width ?? size.width, height: props.height ?? size.height }),
    draw: device.platform === 'ios' ? iosLook : androidLook,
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
