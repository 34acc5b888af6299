// react-native-screens: the native stack, its transitions' events, and the room that a header takes.

/** @import { StandIn, View, ViewStandIn } from '../../types' */

const BAR_HEIGHT = { ios: 44, android: 56 };
const HEADER = 'RNSScreenStackHeaderConfig';

/** @type {StandIn} */
module.exports = ({ device, raise, invalidate }) => {
  const barHeight = BAR_HEIGHT[device.platform];

  /** @param {View | null} screen */
  function headerRoom(screen) {
    const header = screen?.children.find((child) => child.name === HEADER);
    return !header || header.props.hidden || header.props.translucent ? 0 : device.insets.top + barHeight;
  }

  /** A screen whose activityState is 0 is only preloaded. @param {View[]} screens */
  const topOf = (screens) => screens.filter((screen) => screen.props.activityState !== 0).pop();

  /** @type {ViewStandIn} */
  const screen = {
    // A border, unlike padding, also moves children that are positioned absolutely.
    style: (view) => ({ borderTopWidth: headerRoom(view) }),
    childrenChanged: invalidate,
  };

  return {
    modules: { RNSModule: {}, RNEdgeToEdge: null },
    views: {
      RNSScreen: screen,
      RNSModalScreen: screen,
      RNSScreenStack: {
        childrenChanged(stack, previous) {
          const [leaving, coming] = [topOf(previous), topOf(stack.children)];
          if (leaving === coming) return;
          if (leaving) raise(leaving, 'topWillDisappear');
          if (coming) raise(coming, 'topWillAppear');
          if (leaving) raise(leaving, 'topDisappear');
          if (coming) raise(coming, 'topAppear');
          raise(stack, 'topFinishTransitioning');
        },
      },
      [HEADER]: {
        style: ({ props, parent }) => ({
          display: props.hidden ? 'none' : 'flex',
          position: 'absolute',
          top: device.insets.top - headerRoom(parent),
          height: barHeight,
          width: '100%',
          paddingHorizontal: 16,
          alignItems: 'center',
        }),
        updated: ({ parent }) => void (parent && invalidate(parent)),
      },
    },
  };
};
