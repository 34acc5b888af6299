// Expo's modules core: the `expo` global, through which every Expo module and view is found.

/** @import { StandIn } from '../../types' */

const { classes, findExpoModule } = require('../expo-objects');
const { viewStandIns } = require('../registry');

// Expo asks for these to learn what kind of build it is in.
const ABSENT = [
  'NativeModulesProxy',
  'ExpoModulesCoreJSLogger',
  'ExpoGo',
  'ExpoUpdates',
  'ExpoObserve',
  'ExpoAppMetrics',
  'EXDevLauncher',
  'ExpoDevLauncher',
  'ExpoDevMenu',
];

function uuidv4() {
  const digit = (/** @type {number} */ least, /** @type {number} */ range) =>
    (least + Math.floor(Math.random() * range)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    place === 'x' ? digit(0, 16) : digit(8, 4),
  );
}

/** @param {string} module @param {string} [view] */
function getViewConfig(module, view) {
  const names = viewStandIns.get(`ViewManagerAdapter_${module}${view ? `_${view}` : ''}`)?.expoProps ?? [];
  const events = names.filter((name) => /^on[A-Z]/.test(name));
  return {
    validAttributes: Object.fromEntries(
      names.filter((name) => !events.includes(name)).map((name) => [name, true]),
    ),
    directEventTypes: Object.fromEntries(
      events.map((name) => [`top${name.slice(2)}`, { registrationName: name }]),
    ),
  };
}

/** @type {StandIn} */
module.exports = ({ options, post, inert, later, on }) => {
  // Where the entry file threw, Expo renders this notice in place of the app.
  on('committed', ({ added }) => {
    if (options.usesExpo && added.some(({ props }) => props.text === 'App entry not found')) post('crashed');
  });
  const expo = {
    ...classes,
    ...inert('installOnUIRuntime'),
    modules: new Proxy(
      {},
      { get: (_, name) => (typeof name === 'string' ? findExpoModule(name) : undefined) },
    ),
    uuidv4,
    getViewConfig,
    reloadAppAsync: later(() => void post('control', 'reload', {})),
  };
  // Libraries take the global as the sign of an Expo app.
  const globals = options.usesExpo ? { expo } : {};
  return { globals, modules: Object.fromEntries(ABSENT.map((name) => [name, null])) };
};
