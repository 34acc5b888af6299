// Builds files of several projects with one of Metro's Babel transformers, and as Jest does.
// Arguments: a node_modules folder, the transformer in it, the file to write the results to, then the projects.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const [modules, transformerName, output, ...projects] = process.argv.slice(2);
const babel = require(path.join(modules, '@babel/core'));
const generate = require(path.join(modules, '@babel/generator')).default;
const transformerPath = require.resolve(path.join(modules, transformerName));

const SOURCES = {
  app: ['App.js', 'export default function App() { const [n] = useState(0); return <Text>{n}</Text>; }'],
  startUp: ['node_modules/react-native/Libraries/Core/InitializeCore.js', "require('./setUpGlobals');"],
};
// Or the project's path, which is taken out before comparing, would be spelled in escapes.
const UNESCAPED = { jsescOption: { minimal: true } };
const METRO_BUILDS = {
  ios: { platform: 'ios', dev: true, hot: true },
  android: { platform: 'android', dev: true, hot: true },
  web: { platform: 'web', dev: true },
  release: { platform: 'ios', dev: false },
};

function buildAll(projectRoot) {
  // The transformer remembers the first project's config.
  delete require.cache[transformerPath];
  delete require.cache[path.join(transformerPath, '../loadBabelConfig.js')];
  const transformer = require(transformerPath);
  const built = {};
  for (const [source, [name, src]] of Object.entries(SOURCES)) {
    const filename = path.join(projectRoot, name);
    const attempt = (build, run) => {
      try {
        built[`${build} ${source}`] = run().replaceAll(projectRoot, '');
      } catch (error) {
        built[`${build} ${source}`] = `failed: ${error.message.replaceAll(projectRoot, '').split('\n')[0]}`;
      }
    };
    for (const [build, settings] of Object.entries(METRO_BUILDS)) {
      const options = { projectRoot, enableBabelRuntime: false, ...settings };
      attempt(build, () => generate(transformer.transform({ filename, src, options }).ast, UNESCAPED).code);
    }
    const jest = { filename, cwd: projectRoot, envName: 'test', caller: { name: 'babel-jest' } };
    attempt('jest', () => babel.transformSync(src, { ...jest, generatorOpts: UNESCAPED }).code);
  }
  return built;
}

// Fast Refresh's plugin refuses to load otherwise.
process.env.NODE_ENV = 'development';
fs.writeFileSync(output, JSON.stringify(projects.map(buildAll)));
