// ScrollView, under FlatList too, and RefreshControl.

/** @import { Drag, StandIn, View, ViewStandIn } from '../../types' */

const { spinnerShapes } = require('../spinner');

// How far past its start a list is pulled before it refreshes.
const PULL = 80;
const SPINNER = { size: 28, top: 30 };

/** @param {View} view */
const isHorizontal = ({ name, props }) =>
  name === 'AndroidHorizontalScrollView' || props.flexDirection === 'row';

/** It is the list's child on iOS, and its parent on Android. @param {View} view */
const refreshControlOf = ({ children, parent }) =>
  [...children, parent].find((each) => each && 'refreshing' in each.state);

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
    report(view, 'topScroll');
    if (animated) report(view, 'topMomentumScrollEnd');
  }

  /** @param {View} view @param {string} type */
  function report(view, type) {
    raise(view, type, {
      contentOffset: view.state.scroll,
      contentInset: insetsOf(view),
      contentSize: contentSizeOf(view),
      layoutMeasurement: { width: view.frame?.width, height: view.frame?.height },
      velocity: { x: 0, y: 0 },
      zoomScale: 1,
    });
  }

  /** Where a list that pages or snaps comes to rest; null for any other. @param {View} view @param {number} offset */
  function restingPlace(view, offset) {
    const { snapToOffsets, snapToInterval, pagingEnabled } = view.props;
    const length = isHorizontal(view) ? 'width' : 'height';
    const page = view.frame?.[length] ?? 0;
    const interval = snapToInterval || (pagingEnabled && page);
    if (!snapToOffsets) return interval ? Math.round(offset / interval) * interval : null;
    return [0, ...snapToOffsets, contentSizeOf(view)[length] - page].reduce((best, place) =>
      Math.abs(place - offset) < Math.abs(best - offset) ? place : best,
    );
  }

  /** @param {View} view @param {'x' | 'y'} axis @returns {Drag | null} */
  function dragged(view, axis) {
    if (view.props.scrollEnabled === false || isHorizontal(view) !== (axis === 'x')) return null;
    const start = view.state.scroll;
    let offset = start[axis];
    const moveTo = (/** @type {number} */ place) =>
      scrollTo(view, axis === 'x' ? place : start.x, axis === 'y' ? place : start.y);
    report(view, 'topScrollBeginDrag');
    return {
      move: (distance) => moveTo((offset = start[axis] - distance[axis])),
      end() {
        report(view, 'topScrollEndDrag');
        const place = restingPlace(view, offset);
        // A carousel learns its page from these, also where the finger has taken it all the way.
        if (place !== null) {
          report(view, 'topMomentumScrollBegin');
          moveTo(place);
          report(view, 'topMomentumScrollEnd');
        }
        const control = axis === 'y' && offset < -PULL && refreshControlOf(view);
        if (!control || control.state.refreshing || control.props.enabled === false) return;
        setState(control, { refreshing: true });
        raise(control, 'topRefresh');
      },
    };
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
    dragged,
    drawOver(view) {
      const control = refreshControlOf(view);
      if (!control?.state.refreshing || !view.frame) return [];
      const centre = { x: view.frame.width / 2, y: SPINNER.top };
      return spinnerShapes(
        device,
        centre,
        SPINNER.size,
        control.props.tintColor ?? control.props.colors?.[0],
      );
    },
    laidOut: keepInRange,
    contentLaidOut: keepInRange,
    commands: {
      scrollTo,
      scrollToEnd(view, animated) {
        const { x, y } = view.state.scroll;
        scrollTo(view, isHorizontal(view) ? Infinity : x, isHorizontal(view) ? y : Infinity, animated);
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
