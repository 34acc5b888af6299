// react-native-screens: the native stack, its transitions' events, and its headers.

/** @import { Shape } from '../../drawing' */
/** @import { Props, StandIn, View, ViewStandIn } from '../../types' */

const BAR_HEIGHT = { ios: 44, android: 56 };
const HEADER = 'RNSScreenStackHeaderConfig';
const BACK_ARROWS = { ios: 'M19 13 L10 22 L19 31', android: 'M36 28 H21 M28 21 L21 28 L28 35' };
const SEE_THROUGH = /transparent|formSheet/i;
const PLAIN = ['RNSScreenContentWrapper', 'RNSScreenFooter', 'RNSFullWindowOverlay', 'RNSScrollViewMarker'];

/** @param {View | null | undefined} screen */
const headerOf = (screen) => screen?.children.find((child) => child.name === HEADER);

/** A screen whose activityState is 0 is only preloaded. @param {View[]} screens */
const activeOf = (screens) => screens.filter((screen) => screen.props.activityState !== 0);

/** @param {View} header @param {string} type */
const subviewOf = (header, type) => header.children.find(({ props }) => (props.type ?? 'left') === type);

/** @type {StandIn} */
module.exports = ({ device, raise, invalidate, colorScheme }) => {
  const isIos = device.platform === 'ios';
  const barHeight = BAR_HEIGHT[device.platform];

  /** Only the outermost header lies under the status bar. @param {View | null} screen */
  function insetOf(screen) {
    for (let outer = screen?.parent; outer; outer = outer.parent) if (takesRoom(outer)) return 0;
    return device.insets.top;
  }

  /** @param {View | null} screen */
  function takesRoom(screen) {
    const header = screen?.standIn === stackScreen && headerOf(screen);
    return header && !header.props.hidden && !header.props.translucent;
  }

  /** @param {View | null} screen */
  const headerRoom = (screen) => (takesRoom(screen) ? insetOf(screen) + barHeight : 0);

  /** The screen that the header's back button leads to, if it has one. @param {View} header */
  function screenBehind(header) {
    const { parent: screen, props } = header;
    if (!screen || props.hideBackButton || (subviewOf(header, 'left') && !props.backButtonInCustomView))
      return undefined;
    const screens = activeOf(screen.parent?.children ?? []);
    return screens[screens.indexOf(screen) - 1];
  }

  /** @param {View} header @param {Props} tint @param {number} width @returns {Shape[]} */
  function backButton(header, tint, width) {
    const behind = screenBehind(header);
    if (!behind) return [];
    const arrow = { path: BACK_ARROWS[device.platform], stroke: tint, strokeWidth: isIos ? 2.5 : 2 };
    const { backTitle, backTitleVisible, backButtonDisplayMode } = header.props;
    if (!isIos || backTitleVisible === false || backButtonDisplayMode === 'minimal') return [arrow];
    const text = backTitle || headerOf(behind)?.props.title || 'Back';
    const box = { x: 26, y: 0, width: width / 4 - 26, height: barHeight };
    return [arrow, { box, text, style: { color: tint, fontSize: 17, numberOfLines: 1 } }];
  }

  /** @param {View} header @returns {Shape[]} */
  function drawHeader(header) {
    const { props, parent, frame } = header;
    if (props.hidden) return [];
    const width = frame?.width ?? 0;
    const inset = insetOf(parent);
    const [ink, paper] = colorScheme() === 'dark' ? ['#ffffff', '#121212'] : ['#000000', '#ffffff'];
    const left = subviewOf(header, 'left')?.frame;
    const start = isIos ? width / 4 : left ? left.x + left.width + 16 : screenBehind(header) ? 72 : 16;
    const style = {
      color: props.titleColor ?? ink,
      fontSize: props.titleFontSize || (isIos ? 17 : 20),
      fontFamily: props.titleFontFamily,
      fontWeight: props.titleFontWeight ?? (isIos ? '600' : '500'),
      textAlign: isIos ? 'center' : 'left',
      numberOfLines: 1,
    };
    const title = {
      box: { x: start, y: 0, width: isIos ? width / 2 : width - start - 16, height: barHeight },
      style,
    };
    return [
      { box: { x: 0, y: -inset, width, height: inset + barHeight }, fill: props.backgroundColor ?? paper },
      ...(props.hideShadow
        ? []
        : [{ box: { x: 0, y: barHeight - 0.5, width, height: 0.5 }, fill: '#8e8e9366' }]),
      ...backButton(header, props.color ?? (isIos ? '#007aff' : ink), width),
      ...(props.title && !subviewOf(header, 'center') ? [{ ...title, text: props.title }] : []),
    ];
  }

  /** @type {ViewStandIn} */
  const stackScreen = {
    // A border, unlike padding, also moves children that are positioned absolutely.
    style: (view) => ({ borderTopWidth: headerRoom(view) }),
    childrenChanged: invalidate,
  };
  /** @type {ViewStandIn} */
  const container = { shownChildren: ({ children }) => activeOf(children) };

  return {
    modules: { RNSModule: {}, RNEdgeToEdge: null },
    views: {
      ...Object.fromEntries(PLAIN.map((name) => [name, {}])),
      RNSScreen: stackScreen,
      RNSModalScreen: stackScreen,
      RNSScreenContainer: container,
      RNSScreenNavigationContainer: container,
      RNSScreenStack: {
        shownChildren({ children }) {
          const screens = activeOf(children);
          let lowest = screens.length - 1;
          while (lowest > 0 && SEE_THROUGH.test(screens[lowest].props.stackPresentation)) lowest--;
          return screens.slice(lowest);
        },
        childrenChanged(stack, previous) {
          const [leaving, coming] = [activeOf(previous).pop(), activeOf(stack.children).pop()];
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
          top: insetOf(parent) - headerRoom(parent),
          height: barHeight,
          width: '100%',
          paddingHorizontal: 16,
          alignItems: 'center',
        }),
        updated: ({ parent }) => void (parent && invalidate(parent)),
        draw: drawHeader,
      },
      RNSScreenStackHeaderSubview: {
        style: ({ props: { type } }) => ({
          ...(type === 'back' && { display: 'none' }),
          ...((type === 'right' || type === 'center') && { marginLeft: 'auto' }),
          ...(type === 'center' && { marginRight: 'auto' }),
        }),
      },
    },
  };
};
