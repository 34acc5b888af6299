// Reanimated: its own worklets compute each frame, and this puts the result on the views.

/** @import { Functions, Props, ShadowNode, StandIn, View } from '../../types' */

const { modules } = require('../registry');
const { unpack } = require('../serializables');
const { ui, runOnUi } = require('../ui-runtime');

const ENTERING = 1;
const EXITING = 2;
const LAYOUT = 3;
// Where a layout animation puts the view. Here it is at its place from the start.
const PLACE = /^(origin[XY]|globalOrigin[XY]|width|height)$/;

/** @type {StandIn} */
module.exports = (native) => {
  const { realm, device, mounted, boxOf, defer, guard, inert, now, on, setAnimatedProps } = native;
  /** @type {Map<number, { handler: Function, event: string, tag: number }>} */
  const handlers = new Map();
  let lastHandler = 0;
  /** By type and tag; an entering view has only its nativeID yet. @type {Map<string, object>} */
  const layoutAnimations = new Map();
  /** @type {Map<View, string>} */
  const watchedFrames = new Map();

  /** @param {View | undefined} view @param {Props} props */
  function animate(view, props) {
    if (view?.node) setAnimatedProps(view, { ...view.animatedProps, ...props });
  }

  native.eventObservers.push((view, type, payload) => {
    const eventName = type.replace(/^top/, 'on');
    for (const { handler, event, tag } of [...handlers.values()]) {
      if (event === eventName && (tag === -1 || tag === view.tag))
        guard(() => runOnUi(() => handler(now(), { target: view.tag, ...payload, eventName })));
    }
  });

  /** @param {View} view @param {number} type @param {unknown} id */
  function startLayoutAnimation(view, type, id) {
    const config = layoutAnimations.get(`${type} ${id}`);
    if (type !== LAYOUT) layoutAnimations.delete(`${type} ${id}`);
    if (!config) return;
    defer(() => {
      const { x = 0, y = 0, width = 0, height = 0 } = view.frame ?? {};
      const box = boxOf(view) ?? { x, y };
      const place = {
        OriginX: x,
        OriginY: y,
        GlobalOriginX: box.x,
        GlobalOriginY: box.y,
        Width: width,
        Height: height,
      };
      /** @type {Props} */
      const values = { windowWidth: device.width, windowHeight: device.height };
      for (const [name, value] of Object.entries(place))
        values[`current${name}`] = values[`target${name}`] = value;
      runOnUi(() => ui.LayoutAnimationsManager.start(view.tag, type, values, unpack(config, 'ui')));
    });
  }

  function animateMovedViews() {
    for (const [view, before] of watchedFrames) {
      const frame = JSON.stringify(view.frame);
      watchedFrames.set(view, frame);
      if (before !== frame && before !== 'null') startLayoutAnimation(view, LAYOUT, view.tag);
    }
  }

  on('committed', ({ added, gone }) => {
    if (layoutAnimations.size === 0) return;
    for (const view of added)
      if (view.props.nativeID) startLayoutAnimation(view, ENTERING, view.props.nativeID);
    for (const view of gone) {
      watchedFrames.delete(view);
      layoutAnimations.delete(`${LAYOUT} ${view.tag}`);
      startLayoutAnimation(view, EXITING, view.tag);
    }
    if (watchedFrames.size > 0) defer(animateMovedViews);
  });

  /** @param {ShadowNode} node @param {string} name */
  const propOf = ({ view }, name) => String({ opacity: 1, ...view.props, ...view.frame }[name]);

  /** @type {Functions} */
  const forWorklets = {
    _updateProps(operations) {
      for (const { shadowNodeWrapper, updates } of operations) animate(shadowNodeWrapper.view, updates);
    },
    _notifyAboutProgress(tag, style) {
      animate(
        mounted.get(tag),
        Object.fromEntries(Object.entries(style).filter(([name]) => !PLACE.test(name))),
      );
    },
    _measure({ view }) {
      const box = boxOf(view);
      return box && { ...box, x: view.frame.x, y: view.frame.y, pageX: box.x, pageY: box.y };
    },
    _dispatchCommand: (node, name, args) =>
      realm.nativeFabricUIManager.dispatchCommand(node, name, args ?? []),
    _obtainProp: propOf,
    ...inert('_notifyAboutEnd', '_maybeFlushUIUpdatesQueue', '_removeFromPropsRegistry'),
  };

  /** @type {Functions} */
  const proxy = {
    ...inert(
      'setShouldAnimateExitingForTag',
      'setDynamicFeatureFlag',
      'markNodeAsRemovable',
      'unmarkNodeAsRemovable',
    ),
    // React itself commits the style at which a CSS transition ends.
    ...inert(
      'setViewStyle',
      'runCSSTransition',
      'registerCSSTransition',
      'updateCSSTransition',
      'unregisterCSSTransition',
    ),
    ...inert(
      'registerCSSKeyframes',
      'unregisterCSSKeyframes',
      'applyCSSAnimations',
      'unregisterCSSAnimations',
    ),
    ...inert(
      'registerPseudoStyles',
      'unregisterPseudoStyles',
      'unregisterSensor',
      'unsubscribeFromKeyboardEvents',
    ),
    getStaticFeatureFlag: (name) => name === 'USE_SYNCHRONIZABLE_FOR_MUTABLES',
    ...inert('setCSSEventHandler', 'configureProps', 'enableLayoutAnimations'),
    createDetachedShadowNodeWrapper: (node) => node,
    hasPendingSettledUpdates: () => false,
    getSettledUpdates: () => [],
    isSensorAvailable: () => false,
    // As for a sensor that the device does not have.
    registerSensor: () => (native.reportMissing('Reanimated.useAnimatedSensor'), -1),
    subscribeForKeyboardEvents: () => (native.reportMissing('Reanimated.useAnimatedKeyboard'), -1),
    getViewProp: (node, name, done) => defer(() => done(propOf(node, name))),
    registerEventHandler(handler, event, tag) {
      handlers.set(++lastHandler, { handler: unpack(handler, 'ui'), event, tag });
      return lastHandler;
    },
    unregisterEventHandler: (id) => void handlers.delete(id),
    configureLayoutAnimationBatch(batch) {
      for (const { viewTag, type, config } of batch) {
        if (config) layoutAnimations.set(`${type} ${viewTag}`, config);
        else layoutAnimations.delete(`${type} ${viewTag}`);
        const view = type === LAYOUT && mounted.get(viewTag);
        if (view && !watchedFrames.has(view)) watchedFrames.set(view, JSON.stringify(view.frame));
      }
    },
  };

  function installTurboModule() {
    // Reanimated 3 runs worklets through its own proxy, and before 3.17 has no other module.
    if (!realm.__workletsModuleProxy)
      /** @type {Functions} */ (modules.get('WorkletsModule')).installTurboModule();
    Object.assign(realm, {
      __reanimatedModuleProxy: Object.setPrototypeOf(proxy, realm.__workletsModuleProxy),
      _REANIMATED_IS_REDUCED_MOTION: false,
      _IS_FABRIC: true,
    });
    Object.defineProperty(realm, '_REANIMATED_VERSION_CPP', {
      get: () => realm._REANIMATED_VERSION_JS,
      configurable: true,
    });
    for (const [name, method] of Object.entries(forWorklets)) ui[name] = ui[`${name}Fabric`] = method;
    return true;
  }

  return { modules: { ReanimatedModule: { installTurboModule } } };
};
