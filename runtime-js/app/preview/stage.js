'use strict';

// Shows one component in place of the app, inside the app's providers. Only a private headless host does this.

const React = require('react');
const { AppRegistry, LogBox, View } = require('react-native');
const { abandonAction, beginAction, quiet } = require('../act/settle');
const { bundleUrl } = require('../identity');
const { loadFile } = require('../modules');
const { definedValue } = require('../react/authorship');
const { withTestId } = require('../react/catalog');
const { hostsBelow, isHost } = require('../react/fiber');
const journal = require('../record/journal');
const { refusal } = require('../refusal');
const { isEmpty, measure, union, windowBox } = require('../screen/geometry');
const { nodesOf } = require('../screen/hidden');
const { topModal } = require('../screen/scene');
const { allStores } = require('../state/stores');
const { instancesOf } = require('./instances');
const { createElement, unpack, withData } = require('./packing');
const { backgroundBehind, bestProvided, screenAround, sharedProviders } = require('./surroundings');

const STAGE = 'rnmcp-preview';
const SETTLE_MS = 3000;

/** @typedef {import('./packing').Packed} Packed */
/** @typedef {import('./packing').Definition} Definition */
/**
 * @typedef {object} Sample what `packSample` read in the running app
 * @property {Packed} [props]
 * @property {Packed} [route]
 * @property {(Definition & {value: Packed, data: Packed})[]} contexts
 * @property {{name: string, data: Packed}[]} stores
 */

/** @type {string | null} */
let thrown = null;

/** @param {Definition} definition */
function find({ file, name }) {
  loadFile(file);
  return definedValue(file, name);
}

/**
 * A file that the app does not import yet is not in its bundle, so Metro builds it apart.
 * @param {string} file
 */
async function exportsOf(file) {
  const loaded = loadFile(file);
  if (loaded) return loaded;
  const path = file
    .replace(/\.\w+$/, '')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  const url = bundleUrl().replace(/^(\w+:\/\/[^/]+)[^?]*/, (_, origin) => `${origin}/${path}.bundle`);
  const reply = await fetch(`${url}&modulesOnly=true&runModule=false`);
  const source = await reply.text();
  if (!reply.ok)
    throw refusal(`Metro cannot build ${file}: ${source[0] === '{' ? JSON.parse(source).message : source}`);
  (0, eval)(source);
  return loadFile(file);
}

/**
 * @param {unknown} element
 * @param {{context: any, value: any}[]} providers those of this run, the innermost first
 * @param {Sample['contexts']} copies
 */
function provide(element, providers, copies) {
  const copied = copies.flatMap(({ value, data, ...definition }) => {
    const context = find(definition);
    if (!context) return [];
    const own = providers.find((provider) => provider.context === context)?.value;
    return { context, value: withData(own ?? unpack(value, find), unpack(data, find)) };
  });
  return [...copied, ...providers].reduce(
    (inner, { context, value }) => React.createElement(context.Provider, { value }, inner),
    element,
  );
}

/** @param {unknown} element */
function show(element) {
  class Boundary extends React.Component {
    state = { hasFailed: false };
    /** @param {unknown} error */
    static getDerivedStateFromError(error) {
      thrown = String(error);
      return { hasFailed: true };
    }
    render() {
      return this.state.hasFailed ? null : element;
    }
  }
  const { rootTag } = /** @type {HeadlessHost} */ (globalThis.__rnmcpHeadless);
  AppRegistry.registerComponent(STAGE, () => Boundary);
  AppRegistry.runApplication(STAGE, { rootTag, initialProps: {}, fabric: true });
}

/**
 * @param {object} params
 * @param {import('./instances').Named} params.component
 * @param {Sample} [params.sample]
 * @param {Props} [params.props]
 * @param {string[]} params.borrowed props to take from the screen that is there, where they are not given
 * @param {string[]} params.handlers props that need a function, which JSON cannot give
 */
async function stagePreview({ component, sample, props, borrowed, handlers }) {
  if (!globalThis.__rnmcpHeadless?.private) throw refusal('Only a private headless host shows a preview.');
  LogBox.ignoreAllLogs();
  const since = journal.now();
  /** @type {any} */
  let exported;
  try {
    exported = await exportsOf(component.file);
  } catch (/** @type {any} */ error) {
    if (error?.isRefusal) throw error;
    console.error(error);
    return { since, thrown: String(error) };
  }
  const type = (component.isNameless && exported?.default) || find(component) || exported?.[component.name];
  if (!type) throw refusal(`The preview cannot reach ${component.name} in ${component.file}. Export it.`);
  for (const { name, api } of allStores()) {
    const copied = sample?.stores.find((store) => store.name === name);
    if (copied) api.setState(withData(api.getState(), unpack(copied.data, find)), true);
  }
  await quiet(SETTLE_MS);

  const [instance] = instancesOf(component);
  const model = instance ?? bestProvided();
  const screen = screenAround(model);
  const usual = sample?.props ? unpack(sample.props, find) : instance?.fiber.memoizedProps;
  const functions = Object.keys(usual ?? {}).filter((name) => typeof usual[name] === 'function');
  const stubs = Object.fromEntries([...handlers, ...functions].map((name) => [name, () => {}]));
  const wanted = props?.route?.params ? props.route : sample?.route && unpack(sample.route, find);
  const route = screen && { ...screen.route, ...wanted };
  /** @type {Props} */
  const navigator = screen ? { navigation: screen.navigation, route } : {};
  const lent = Object.fromEntries(borrowed.map((name) => [name, navigator[name]]));
  // A copy of `navigation` has only methods that return nothing.
  const given =
    props ?? (screen && usual?.navigation?.navigate ? { ...usual, navigation: screen.navigation } : usual);
  const style = { flex: 1, backgroundColor: backgroundBehind(model) };
  const shown = createElement(type, { ...stubs, ...lent, ...given });
  const stage = React.createElement(View, { testID: STAGE, collapsable: false, style }, shown);
  // `useRoute` reads the route from a context.
  const providers = sharedProviders(model).map((each) =>
    screen && each.value === screen.route ? { ...each, value: route } : each,
  );

  const shownAt = journal.now();
  // Requests, timers and animations are waited for only during an action.
  const action = beginAction();
  show(provide(stage, providers, sample?.contexts ?? []));
  const isAtRest = await quiet(SETTLE_MS);
  abandonAction(action);
  return {
    thrown,
    box: drawnBox(),
    since: shownAt,
    isAtRest,
    hasSample: Object.keys(usual ?? {}).length > 0,
  };
}

/** Around all that it draws. */
function drawnBox() {
  const [stage] = nodesOf(withTestId(STAGE), false).filter(({ fiber }) => isHost(fiber));
  const boxes = topModal() ? [windowBox()] : stage ? hostsBelow(stage.fiber).map(measure) : [];
  const drawn = boxes.filter((box) => !isEmpty(box));
  return drawn.length > 0 ? drawn.reduce(union) : null;
}

/** For after the screen has been made taller. */
const measurePreview = () => quiet(SETTLE_MS).then(drawnBox);

module.exports = { measurePreview, stagePreview };
