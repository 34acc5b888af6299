'use strict';

// The modules of the running bundle, by the paths that Metro gives them in development.

/**
 * @typedef {object} Module
 * @property {string} [verboseName]
 * @property {boolean} isInitialized
 * @property {{exports: any}} publicModule
 * @property {Record<string, unknown>} [dependencyMap]
 */
/** @typedef {{id: number, path: string, module: Module}} Listed */

const MAX_LISTED = 8;
const ENDING = /(\.(ios|android|native))?\.([cm]?[jt]sx?|json)$/;
const PACKAGE = /^((?:@[^/]+\/)?[^/]+)(?:\/(.+))?$/;

/** @type {Map<string, {modules: number, found: Module[]}>} */
const searches = new Map();

/** @returns {Map<number, Module>} */
const registry = () => globalThis.__r?.getModules?.() ?? new Map();

/** @param {Module | undefined} module */
const pathOf = (module) => module?.verboseName?.replace(/\\/g, '/') ?? '';

/** @param {number} id */
const pathOfModule = (id) => pathOf(registry().get(id));

/**
 * @param {string} path
 * @param {string} end
 */
const endsWith = (path, end) => path === end || path.endsWith(`/${end}`);

/**
 * Runs nothing, and searches again only when the bundle has grown.
 * @param {string} pathEnd whole names, such as `expo-router/build/index.js`
 * @returns {any} the exports of a module that has been loaded
 */
function findLoaded(pathEnd) {
  const modules = registry();
  let search = searches.get(pathEnd);
  if (search?.modules !== modules.size) {
    const found = Array.from(modules.values()).filter((module) => endsWith(pathOf(module), pathEnd));
    searches.set(pathEnd, (search = { modules: modules.size, found }));
  }
  return search.found.find((module) => module.isInitialized)?.publicModule.exports;
}

/**
 * @param {string} path
 * @param {string} name with or without its extension and `/index`
 */
function isCalled(path, name) {
  const stem = path.replace(ENDING, '');
  return endsWith(path, name) || endsWith(stem, name) || endsWith(stem, `${name}/index`);
}

/**
 * The bundle keeps no package.json. A package's entry is among the files that others import from it.
 * @param {Listed[]} all
 * @param {string} name
 */
function inPackage(all, name) {
  const [, packageName, inner] = PACKAGE.exec(name) ?? [];
  const isInside = (/** @type {Listed} */ { path }) =>
    `/${path}`.split('/node_modules/').slice(1).pop()?.startsWith(`${packageName}/`);
  const imported = new Set();
  for (const each of all)
    if (!isInside(each)) Object.values(each.module.dependencyMap ?? {}).forEach((id) => imported.add(id));
  const inside = all.filter(isInside);
  const entryName = new RegExp(
    `/(index|main|${packageName?.replace(/.*\//, '').replace(/\W/g, '.?')})\\.[^/]+$`,
    'i',
  );
  const found = inner
    ? inside.filter(({ path }) => isCalled(path, inner))
    : inside.filter(({ id, path }) => imported.has(id) && entryName.test(path));
  const entries = found.length > 0 || inner ? found : inside.filter(({ id }) => imported.has(id));
  const depth = (/** @type {Listed} */ { id, path }) => path.split('/').length + (imported.has(id) ? 0 : 100);
  const least = Math.min(...entries.map(depth));
  return entries.filter((each) => depth(each) === least);
}

/** @param {number} id */
function load(id) {
  // Metro reports what a module throws as fatal, instead of throwing it.
  const report = ErrorUtils.reportFatalError;
  /** @type {unknown[]} */
  const thrown = [];
  ErrorUtils.reportFatalError = (/** @type {unknown} */ error) => void thrown.push(error);
  try {
    const exports = __r(id);
    if (thrown.length > 0) throw thrown[0];
    return exports;
  } finally {
    ErrorUtils.reportFatalError = report;
  }
}

/**
 * @param {string} path from the app's folder
 * @returns {any} its exports, or undefined where the bundle does not hold it
 */
function loadFile(path) {
  const found = Array.from(registry()).find(([, module]) => pathOf(module) === path);
  return found && load(found[0]);
}

/** @param {Listed[]} some */
const list = (some) =>
  some
    .slice(0, MAX_LISTED)
    .map(({ path }) => path)
    .join(', ') + (some.length > MAX_LISTED ? ', …' : '');

/**
 * The `require` of evaluated code.
 * @param {unknown} wanted a package, or the end of a file's path
 */
function requireByName(wanted) {
  const name = String(wanted).replace(/^(\.{0,2}\/|[@~]\/)+/, '');
  const all = Array.from(registry(), ([id, module]) => ({ id, path: pathOf(module), module })).filter(
    ({ path }) => !path.includes('.rnmcp/'),
  );
  const own = all.filter(({ path }) => !path.includes('node_modules/'));
  const searchesInTurn = [
    () => all.filter(({ path }) => path === name),
    () => (name === wanted ? inPackage(all, name) : []),
    () => own.filter(({ path }) => isCalled(path, name)),
    () => (name.includes('/') ? all.filter(({ path }) => isCalled(path, name)) : []),
  ];
  for (const search of searchesInTurn) {
    const found = search();
    if (found.length === 1) return load(found[0].id);
    if (found.length > 1)
      throw new Error(`"${name}" names ${found.length} modules: ${list(found)}. Give more of the path.`);
  }
  const word = name.replace(ENDING, '').replace(/.*\//, '').toLowerCase();
  const near = own.filter(({ path }) => path.toLowerCase().includes(word));
  throw new Error(
    `The bundle has no module "${name}"; it holds only what the app imports. ` +
      (near.length > 0 ? `Similar: ${list(near)}` : `The app's files: ${list(own)}`),
  );
}

module.exports = { findLoaded, loadFile, pathOfModule, requireByName };
