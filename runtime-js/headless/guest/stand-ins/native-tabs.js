// react-native-screens' native tabs: one tab shows at a time, over a bar that the system draws.

/** @import { Shape } from '../../drawing' */
/** @import { Props, Rect, StandIn, View, ViewStandIn } from '../../types' */

const HOSTS = ['RNSTabsHostIOS', 'RNSTabsHostAndroid', 'RNSTabsHost', 'RNSBottomTabs'];
const TABS = ['RNSTabsScreenIOS', 'RNSTabsScreenAndroid', 'RNSTabsScreen', 'RNSBottomTabsScreen'];
const LOOKS = {
  ios: {
    height: 49,
    iconTop: 6,
    titleTop: 32,
    fontSize: 10,
    tint: '#007aff',
    light: '#f9f9f9',
    dark: '#161616',
  },
  android: {
    height: 80,
    iconTop: 16,
    titleTop: 48,
    fontSize: 12,
    tint: '#6750a4',
    light: '#f3edf7',
    dark: '#211f26',
  },
};
const ICON = 24;

/** @param {View} host */
const tabsOf = ({ children }) => children.filter(({ name }) => TABS.includes(name));

/** @param {View} host */
function selectedOf(host) {
  const key = (host.props.navStateRequest ?? host.props.navState)?.selectedScreenKey;
  return tabsOf(host).find(({ props }) => props.isFocused || (key !== undefined && props.screenKey === key));
}

/** @type {StandIn} */
module.exports = ({ device, raise, invalidate, mounted, colorScheme }) => {
  const look = LOOKS[device.platform];
  /** @type {WeakMap<View, View | undefined>} */
  const appeared = new WeakMap();

  /** @param {View} host @param {Props} [previous] */
  function follow(host, previous) {
    if (previous && previous.tabBarHidden !== host.props.tabBarHidden)
      mounted.forEach((view) => view.name === 'RNSSafeAreaView' && invalidate(view));
    const [leaving, coming] = [appeared.get(host), selectedOf(host)];
    if (leaving === coming) return;
    appeared.set(host, coming);
    for (const when of ['Will', 'Did']) {
      if (leaving) raise(leaving, `top${when}Disappear`);
      if (coming) raise(coming, `top${when}Appear`);
    }
  }

  /** @param {View} host @param {View} tab @param {Rect} cell @returns {Shape[]} */
  function drawItem(host, tab, { x, y, width }) {
    const { props } = tab;
    const isSelected = tab === selectedOf(host);
    const appearance = props.standardAppearance ?? {};
    const state = (appearance.stacked ?? appearance)[isSelected ? 'selected' : 'normal'] ?? {};
    const usual = isSelected ? (host.props.tabBarTintColor ?? look.tint) : '#8e8e93';
    const tint = state.tabBarItemIconColor ?? usual;
    const box = { x: x + (width - ICON) / 2, y: y + look.iconTop, width: ICON, height: ICON };
    const image = props.iconImageSource ?? props.imageIconResource;
    const style = {
      color: state.tabBarItemTitleFontColor ?? usual,
      fontSize: look.fontSize,
      textAlign: 'center',
      numberOfLines: 1,
    };
    /** @type {Shape[]} */
    const shapes = [{ box: { x, y: y + look.titleTop, width, height: 16 }, text: props.title ?? '', style }];
    if (isSelected && device.platform === 'android') {
      const pill = { x: box.x - 20, y: box.y - 4, width: 64, height: 32 };
      shapes.push({ box: pill, fill: appearance.tabBarItemActiveIndicatorColor ?? '#6750a433', radius: 16 });
    }
    if (image?.uri)
      shapes.push({ box, image, resizeMode: 'contain', tint: props.iconType === 'image' ? null : tint });
    else if (props.iconResourceName || props.drawableIconResourceName)
      shapes.push({ box, stroke: tint, strokeWidth: 2, radius: 6 });
    if (props.badgeValue) {
      const badge = { x: box.x + 16, y: box.y - 4, width: 10 + 7 * props.badgeValue.length, height: 17 };
      const lettering = { color: '#ffffff', fontSize: 11, textAlign: 'center' };
      shapes.push(
        { box: badge, fill: '#ff3b30', radius: 8.5 },
        { box: badge, text: props.badgeValue, style: lettering },
      );
    }
    return shapes;
  }

  /** @type {ViewStandIn} */
  const host = {
    mounted: follow,
    updated: follow,
    shownChildren: (view) =>
      view.children.filter((child) => !TABS.includes(child.name) || child === selectedOf(view)),
    drawOver(view) {
      if (view.props.tabBarHidden || !view.frame) return [];
      const tabs = tabsOf(view);
      const height = look.height + device.insets.bottom;
      const bar = { x: 0, y: view.frame.height - height, width: view.frame.width, height };
      const width = bar.width / tabs.length;
      const fill = selectedOf(view)?.props.standardAppearance?.tabBarBackgroundColor ?? look[colorScheme()];
      return [
        { box: bar, fill },
        { box: { ...bar, height: 0.5 }, fill: '#8e8e9366' },
        ...tabs.flatMap((tab, place) => drawItem(view, tab, { ...bar, x: place * width, width })),
      ];
    },
  };

  /** @param {View} view */
  function safeMargins({ props: { edges = {} }, parent }) {
    let outer = parent;
    while (outer && outer.standIn !== host) outer = outer.parent;
    const bar = outer && !outer.props.tabBarHidden ? look.height : 0;
    const { top, right, bottom, left } = device.insets;
    return {
      ...(edges.top && { marginTop: top }),
      ...(edges.right && { marginRight: right }),
      ...(edges.bottom && { marginBottom: bottom + bar }),
      ...(edges.left && { marginLeft: left }),
    };
  }

  /** Older releases mark the selected tab on the tab itself. @type {ViewStandIn} */
  const tab = { updated: ({ parent }) => void (parent && follow(parent)) };
  return {
    views: {
      ...Object.fromEntries([...HOSTS.map((name) => [name, host]), ...TABS.map((name) => [name, tab])]),
      RNSSafeAreaView: { style: safeMargins },
    },
  };
};
