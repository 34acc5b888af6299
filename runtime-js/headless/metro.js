// Starts the project's own Metro on loopback: node metro.js PORT, in the app's folder.
// `react-native start` would need the community CLI, and asks the internet for a newer release.

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { text } = require('node:stream/consumers');

const appDir = process.cwd();
const port = Number(process.argv[2]);

/** Under pnpm, only the package that depends on Metro can see it. */
function findMetro() {
  let load = createRequire(path.join(appDir, 'package.json'));
  for (const owner of ['react-native', '@react-native/community-cli-plugin']) {
    load = createRequire(load.resolve(`${owner}/package.json`));
  }
  return load('metro');
}

/** Metro's cache is shared by all projects, and does not notice a change in what Babel loads. */
function babelFingerprint() {
  const preset = path.join('.rnmcp', 'babel');
  const presetFiles = fs.existsSync(preset)
    ? fs.readdirSync(preset).map((name) => path.join(preset, name))
    : [];
  const configs = fs.readdirSync('.').filter((name) => /^(babel\.config\.|\.babelrc)/.test(name));
  const hash = createHash('sha1');
  for (const file of [...configs, ...presetFiles])
    if (fs.statSync(file).isFile()) hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** Answers as React Native's CLI does. @param {import('node:http').IncomingMessage} request @param {import('node:http').ServerResponse} response @param {() => void} next */
function status(request, response, next) {
  if (request.url !== '/status') return next();
  response.setHeader('X-React-Native-Project-Root', encodeURI(appDir));
  response.end('packager-status:running');
}

/** Older Metro leaves the reading of this body to the CLI. @type {typeof status} */
function symbolicationBody(request, _response, next) {
  if (request.url === '/symbolicate') Object.assign(request, { rawBody: text(request).catch(() => '') });
  next();
}

/**
 * React Native's config names this module by its absolute path, which goes into the cache key, so that
 * no two copies of an app would share a cache. The copies that rnmcp makes, known by their hard links, use its
 * plain name. Other projects keep their own cache: their Babel plugins may write paths into the code.
 * @param {string} file
 */
function portableAsyncRequire(file) {
  const name = 'metro-runtime/src/modules/asyncRequire';
  return file === path.join(appDir, 'node_modules', `${name}.js`) && fs.statSync(file).nlink > 1
    ? name
    : file;
}

async function main() {
  const Metro = findMetro();
  const config = await Metro.loadConfig({ cwd: appDir, port });
  await Metro.runServer(
    {
      ...config,
      cacheVersion: `${config.cacheVersion}-${babelFingerprint()}`,
      transformer: {
        ...config.transformer,
        asyncRequireModulePath: portableAsyncRequire(config.transformer.asyncRequireModulePath),
      },
      server: { ...config.server, port, forwardClientLogs: false },
    },
    // Metro would stop watching files wherever CI is set.
    { host: '127.0.0.1', watch: true, unstable_extraMiddleware: [status, symbolicationBody] },
  );
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
