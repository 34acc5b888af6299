'use strict';

// Shows one component in place of the app, inside the app's providers. Only a private headless host does this.

const React = require('react');
const { AppRegistry, LogBox, View, processColor } = require('react-native');
const { quiet } = require('../act/settle');
const { bundleUrl } = require('../identity');
const { loadFile } = require('../modules');
const { definedValue, isOwnComponent } = require('../react/authorship');
const { withTestId } = require('../react/catalog');
const { hostsBelow, isHost, providersAbove } = require('../react/fiber');
const { nearest, rootNodes } = require('../react/tree');
const journal = require('../record/journal');
const { refusal } = require('../refusal');
const { isEmpty, measure, union, windowBox } = require('../screen/geometry');
const { nodesOf, walkApp } = require('../screen/hidden');
const { topModal } = require('../screen/scene');
const { styleOf } = require('../screen/style');
const { allStores } = require('../state/stores');
const { instancesOf } = require('./instances');
const { unpack } = require('./packing');

const STAGE = 'rnmcp-preview';
const SETTLE_MS = 3000;
const MAX_SEARCHED = 5000;
// These tie a view to one list or paragraph, which is not there in the preview.
const LOCAL_CONTEXT = /^(VirtualizedList|ScrollView|TextAncestor|RootTag)/;

/** @typedef {import('./packing').Packed} Packed */
/** @typedef {import('./packing').Definition} Definition */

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

/** With no instance to follow, the app's own component that has the most providers around it. */
function bestProvided() {
  /** @type {TreeNode | null} */
  let best = null;
  let most = -1;
  let left = MAX_SEARCHED;
  walkApp(rootNodes(), null, false, (node) => {
    const count = isOwnComponent(node.fiber) ? sharedProviders(node).length : -1;
    if (count > most) [best, most] = [node, count];
    return --left > 0;
  });
  return /** @type {TreeNode | null} */ (best);
}

/** @param {TreeNode} node */
const sharedProviders = (node) =>
  providersAbove(node).filter(({ context }) => !LOCAL_CONTEXT.test(context.displayName ?? ''));

/** @param {TreeNode | null} node */
function backgroundBehind(node) {
  /** @param {TreeNode} each */
  const colourOf = ({ fiber }) => (isHost(fiber) ? styleOf(fiber, 'backgroundColor') : undefined);
  const painted = nearest(node, (each) => processColor(colourOf(each)) >>> 24 === 0xff);
  return painted ? colourOf(painted) : 'white';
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
 * @param {Definition & {isDefault: boolean}} params.component
 * @param {{props?: Packed, contexts: (Definition & {value: Packed})[], stores: {name: string, state: Packed}[]}} [params.sample]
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
  const type = (component.isDefault && exported?.default) || find(component) || exported?.[component.name];
  if (!type) throw refusal(`The preview cannot reach ${component.name} in ${component.file}. Export it.`);
  for (const { name, api } of allStores()) {
    const copied = sample?.stores.find((store) => store.name === name);
    if (copied) api.setState(unpack(copied.state, find));
  }
  await quiet(SETTLE_MS);

  const [instance] = instancesOf(component);
  const model = instance ?? bestProvided();
  const usual = sample?.props ? unpack(sample.props, find) : instance?.fiber.memoizedProps;
  const functions = Object.keys(usual ?? {}).filter((name) => typeof usual[name] === 'function');
  const stubs = Object.fromEntries([...handlers, ...functions].map((name) => [name, () => {}]));
  const screen = nearest(model, ({ fiber }) => fiber.memoizedProps?.navigation && fiber.memoizedProps.route);
  for (const name of borrowed) stubs[name] = screen?.fiber.memoizedProps[name];
  const style = { flex: 1, backgroundColor: backgroundBehind(model) };
  const shown = React.createElement(type, { ...stubs, ...(props ?? usual) });
  let element = React.createElement(View, { testID: STAGE, collapsable: false, style }, shown);
  const providers = model ? sharedProviders(model) : [];
  for (const { value, ...definition } of sample?.contexts ?? []) {
    /** @type {any} */
    const context = find(definition);
    if (context && !providers.some((provider) => provider.context === context))
      element = React.createElement(context.Provider, { value: unpack(value, find) }, element);
  }
  for (const { context, value } of providers)
    element = React.createElement(context.Provider, { value }, element);
  const shownAt = journal.now();
  show(element);
  return { ...(await measurePreview()), since: shownAt, hadProps: usual !== undefined };
}

/** Once it is at rest: the box around all that it draws. */
async function measurePreview() {
  await quiet(SETTLE_MS);
  const [stage] = nodesOf(withTestId(STAGE), false).filter(({ fiber }) => isHost(fiber));
  const boxes = topModal() ? [windowBox()] : stage ? hostsBelow(stage.fiber).map(measure) : [];
  const drawn = boxes.filter((box) => !isEmpty(box));
  return { thrown, box: drawn.length > 0 ? drawn.reduce(union) : null };
}

module.exports = { measurePreview, stagePreview };
