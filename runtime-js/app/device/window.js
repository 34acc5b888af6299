'use strict';

// What only the app knows about its place on a device, and its part in what the device does to it.

const { DevSettings, Dimensions, TurboModuleRegistry } = require('react-native');
const { abandonAction, beginAction, quiet } = require('../act/settle');
const { after } = require('../clock');
const { named } = require('../react/catalog');
const { rootFibers } = require('../react/commits');
const { descend, hostsOf, shadowNodeOf } = require('../react/fiber');
const { awaitEvent } = require('../record/waiting');
const { measure } = require('../screen/geometry');
const { nodesOf } = require('../screen/hidden');
const { viewNames } = require('../screen/views');
const { isBehind, whileInFront } = require('./foreground');

const FIRST_COMMIT_MS = 10_000;
const FIRST_SCREEN_MS = 2000;

/** @param {string} module */
const constantsOf = (module) => TurboModuleRegistry.get(module)?.getConstants() ?? {};

/** On Android, `measureInWindow` adds an offset to every view that `measure` leaves out. */
function rootOffset() {
  const [view] = rootFibers().flatMap((root) => hostsOf(root, 1));
  const offset = { x: 0, y: 0 };
  if (!view) return offset;
  const inRoot = measure(view);
  nativeFabricUIManager.measureInWindow(shadowNodeOf(view), (x = 0, y = 0) =>
    Object.assign(offset, { x: x - inRoot.x, y: y - inRoot.y }),
  );
  return offset;
}

/** React Native itself does not know them, but nearly every app has react-native-safe-area-context. */
function safeAreaInsets() {
  const [provider] = nodesOf(new Set(named('RNCSafeAreaProvider')), false);
  /** @type {Props | null} */
  let insets = null;
  if (!provider) return insets;
  // The provider's view holds two contexts, one inside the other: its frame, and the insets.
  descend(provider.fiber, (fiber) => {
    const value = fiber.memoizedProps?.value;
    if (typeof value?.top === 'number') insets ??= value;
    return !insets && Boolean(value);
  });
  return insets;
}

/** Fabric measures what is in a modal from the modal's own corner, wherever the system has put that. */
function frontModal() {
  const modals = [...viewNames('modal'), 'RNSModalScreen'].flatMap((name) => Array.from(named(name)));
  const front = nodesOf(new Set(modals), false).pop()?.fiber;
  if (!front) return null;
  const { width, height } = measure(front);
  return { width, height, is_under_status_bar: front.memoizedProps.statusBarTranslucent === true };
}

function describeWindow() {
  const { width, height, scale, fontScale } = Dimensions.get('window');
  const display = Dimensions.get('screen');
  return {
    width,
    height,
    display_width: display.width,
    display_height: display.height,
    scale,
    font_scale: fontScale,
    root: rootOffset(),
    is_edge_to_edge: constantsOf('DeviceInfo').isEdgeToEdge === true,
    status_bar: constantsOf('StatusBarManager').HEIGHT ?? null,
    insets: safeAreaInsets(),
    modal: frontModal(),
  };
}

/**
 * Straight to the system's log, past the console, LogBox and Metro.
 * @param {{mark: string}} params
 */
const markSystemLog = ({ mark }) => void globalThis.nativeLoggingHook(mark, 1);

/** After the answer has left. */
const reload = () => void after(() => DevSettings.reload('rnmcp'), 0);

/** For something that the device is about to do to the app. */
const begin = () => ({ action: beginAction(), preparations: [], native: 'asked', isBehind: isBehind() });

/** @returns {Promise<boolean>} whether anything was drawn */
async function awaitFirstScreen() {
  if (rootFibers().length === 0) await awaitEvent({ kinds: ['commit'], ms: FIRST_COMMIT_MS });
  await whileInFront(quiet(FIRST_SCREEN_MS), true);
  return rootFibers().length > 0;
}

const methods = {
  window: describeWindow,
  abandon: (/** @type {{action: number}} */ { action }) => abandonAction(action),
  awaitFirstScreen,
  begin,
  isBehind,
  markSystemLog,
  reload,
};

module.exports = { methods };
