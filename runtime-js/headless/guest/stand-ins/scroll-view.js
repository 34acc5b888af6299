// ScrollView, under FlatList too, and RefreshControl.

/** @import { StandIn, View, ViewStandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, inert, defer, raise, setState, boxOf, contentSizeOf }) => {
  /** @param {View} view */
  function insetsOf({ props }) {
    return { top: 0, left: 0, bottom: 0, right: 0, ...(device.platform === 'ios' && props.contentInset) };
  }

  /** @param {View} view @param {number} x @param {number} y @param {boolean} [animated] */
  function scrollTo(view, x, y, animated = false) {
    const box = boxOf(view, { transforms: false });
    if (!box) return;
    const contentSize = contentSizeOf(view);
    const inset = insetsOf(view);
    const scroll = {
      x: Math.max(0 - inset.left, Math.min(x, contentSize.width - box.width + inset.right)),
      y: Math.max(0 - inset.top, Math.min(y, contentSize.height - box.height + inset.bottom)),
    };
    if (scroll.x === view.state.scroll.x && scroll.y === view.state.scroll.y) return;
    setState(view, { scroll });
    const event = {
      contentOffset: scroll,
      contentInset: inset,
      contentSize,
      layoutMeasurement: { width: box.width, height: box.height },
      velocity: { x: 0, y: 0 },
      zoomScale: 1,
    };
    raise(view, 'topScroll', event);
    if (animated) raise(view, 'topMomentumScrollEnd', event);
  }

  /** Content that shrank pulls the offset back. @param {View | null} view */
  function keepInRange(view) {
    const { x = 0, y = 0 } = view?.state.scroll ?? {};
    if (view && (x || y)) defer(() => scrollTo(view, view.state.scroll.x, view.state.scroll.y));
  }

  /** @type {ViewStandIn} */
  const scrollView = {
    mounted: (view) => setState(view, { scroll: { x: 0, y: 0, ...view.props.contentOffset } }),
    updated(view, { contentOffset: before }) {
      const offset = view.props.contentOffset;
      if (offset && (offset.x !== before?.x || offset.y !== before?.y))
        scrollTo(view, offset.x ?? 0, offset.y ?? 0);
    },
    laidOut: keepInRange,
    contentLaidOut: keepInRange,
    commands: {
      scrollTo,
      scrollToEnd(view, animated) {
        const isHorizontal =
          view.name === 'AndroidHorizontalScrollView' || view.props.flexDirection === 'row';
        const { x, y } = view.state.scroll;
        scrollTo(view, isHorizontal ? Infinity : x, isHorizontal ? y : Infinity, animated);
      },
      ...inert('flashScrollIndicators'),
    },
  };

  /** @type {ViewStandIn} */
  const refreshControl = {
    mounted: (view) => setState(view, { refreshing: view.props.refreshing === true }),
    updated: (view) => refreshControl.mounted?.(view),
    commands: { setNativeRefreshing: (view, refreshing) => setState(view, { refreshing }) },
  };

  return {
    views: {
      RCTScrollView: scrollView,
      AndroidHorizontalScrollView: scrollView,
      RCTRefreshControl: refreshControl,
      PullToRefreshView: refreshControl,
      AndroidSwipeRefreshLayout: refreshControl,
    },
  };
};
