// Starts the project's own Metro, or Expo's dev server, on loopback: node metro.js PORT, in the app's folder.
// `react-native start` would need the community CLI, and asks the internet for a newer release.

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');
const { createRequire } = require('node:module');
const os = require('node:os');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { usesExpo } = require('./expo-project');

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
  // Only on demand: newer Metro reads the stream itself.
  const get = () => text(request).catch(() => '');
  if (request.url === '/symbolicate') Object.defineProperty(request, 'rawBody', { get });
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

/** `expo start`, kept off the network and out of the app's files. */
async function startExpo() {
  Object.assign(process.env, {
    EXPO_OFFLINE: '1',
    EXPO_NO_TELEMETRY: '1',
    EXPO_NO_TYPESCRIPT_SETUP: '1',
    // Otherwise it announces itself on the LAN, and downloads the debugger's window.
    EXPO_UNSTABLE_HEADLESS: '1',
  });
  // Expo would stop watching files.
  delete process.env.CI;

  // Its command line takes no cache version, but its cache lies in the folder for temporary files.
  const cache = path.join(os.tmpdir(), `rnmcp-expo-${babelFingerprint().slice(0, 16)}`);
  fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
  os.tmpdir = () => cache;

  // Before SDK 55, --localhost changes only the address that is printed.
  const { listen } = http.Server.prototype;
  /** @this {any} @param {any[]} args */
  http.Server.prototype.listen = function (...args) {
    const onReady = args.find((arg) => typeof arg === 'function');
    return Reflect.apply(listen, this, args[0] === port ? [port, '127.0.0.1', onReady] : args);
  };

  const cli = createRequire(path.join(appDir, 'package.json')).resolve('expo/bin/cli');
  process.argv = [process.execPath, cli, 'start', '--localhost', '--port', String(port)];
  require(cli);
}

async function startMetro() {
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

(usesExpo(appDir) ? startExpo() : startMetro()).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
